package dev.halite.sql.requests;

import dev.halite.config.values.Type;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The reply to a statement.
 *
 * @param cursor set if there are more rows
 * @param affected set for writes
 * @param total set if the request asked for it
 * @param facets one for each that the request named
 */
public record StatementResult(
    List<Heading> columns,
    List<List<@Nullable Object>> rows,
    @Nullable String cursor,
    @Nullable Long affected,
    List<Warning> warnings,
    Stats stats,
    @Nullable Long total,
    List<Facet> facets) {
  public static final List<Heading> PLAN_COLUMNS = List.of(new Heading("PLAN", Type.VARCHAR));

  /** The reply to a statement that returns no rows and no count. */
  public static final StatementResult DONE = of(List.of(), List.of());

  public StatementResult(
      List<Heading> columns,
      List<List<@Nullable Object>> rows,
      @Nullable String cursor,
      @Nullable Long affected,
      List<Warning> warnings,
      Stats stats) {
    this(columns, rows, cursor, affected, warnings, stats, /* total= */ null, List.of());
  }

  public static StatementResult of(List<Heading> columns, List<List<@Nullable Object>> rows) {
    return new StatementResult(columns, rows, null, null, List.of(), Stats.NONE);
  }

  /** The reply to EXPLAIN. */
  public static StatementResult ofPlan(List<String> lines, List<Warning> warnings, Stats stats) {
    List<List<@Nullable Object>> rows = new ArrayList<>();
    lines.forEach(line -> rows.add(Arrays.<@Nullable Object>asList(line)));
    return new StatementResult(PLAN_COLUMNS, rows, null, null, warnings, stats);
  }

  /** A column of the reply. */
  public record Heading(String name, Type type) {}

  /**
   * The most frequent values of an expression.
   *
   * @param values pairs of a value and the number of rows that have it
   */
  public record Facet(String expression, Type type, List<List<Object>> values) {}

  /** Something that the user should know about a correct answer. */
  public record Warning(String code, String message) {
    /** The warning that a standby copy answered; empty if {@code recordsBehind} is null. */
    public static List<Warning> ofStaleness(@Nullable Long recordsBehind) {
      return recordsBehind == null
          ? List.of()
          : List.of(
              new Warning(
                  "STALE",
                  "A standby or restoring copy answered, up to "
                      + recordsBehind
                      + " records behind its log. Leave out allowStale to wait for the owner."));
    }
  }

  /**
   * Statistics of the read.
   *
   * @param index null if the table itself was read
   * @param reach null if no query was planned
   */
  public record Stats(
      @Nullable String index,
      int partitionsRead,
      int partitionsTotal,
      long timePartitionsRead,
      long timePartitionsTotal,
      long rowsRead,
      @Nullable Reach reach) {
    public static final Stats NONE = new Stats(null, 0, 0, 0, 0, 0, null);

    public Stats withRowsRead(long rows) {
      return new Stats(
          index,
          partitionsRead,
          partitionsTotal,
          timePartitionsRead,
          timePartitionsTotal,
          rows,
          reach);
    }

    /** For the log. */
    @Override
    public String toString() {
      return "%d of %d partitions of %s, %d examined"
          .formatted(
              partitionsRead, partitionsTotal, index == null ? "the table" : index, rowsRead);
    }
  }

  /**
   * Which partitions of the table, or of its index, were read.
   *
   * @param period null without time partitioning
   */
  public record Reach(
      String database, String table, Set<Integer> partitions, @Nullable Period period) {}

  /**
   * The time partitions between two boundaries, which may be equal, and whether the catch-all
   * partition was read.
   */
  public record Period(Instant from, Instant to, boolean catchAll) {}
}
