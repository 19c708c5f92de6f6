package dev.halite.sql.reading;

import static java.util.Objects.requireNonNull;

import com.google.common.cache.CacheBuilder;
import com.google.common.cache.CacheLoader;
import com.google.common.cache.LoadingCache;
import dev.halite.config.catalog.Table;
import dev.halite.config.columns.Field;
import dev.halite.config.errors.ErrorCode;
import dev.halite.config.errors.HaliteException;
import dev.halite.config.limits.Deadline;
import dev.halite.config.values.Coercion;
import dev.halite.plan.backend.Backend;
import dev.halite.plan.backend.Definitions;
import dev.halite.plan.backend.Partitions;
import dev.halite.plan.expressions.Expression;
import dev.halite.plan.partition.Access;
import dev.halite.plan.partition.Output;
import dev.halite.plan.partition.PartitionQuery;
import dev.halite.plan.predicates.Condition;
import dev.halite.sql.binding.Binder;
import dev.halite.sql.requests.StatementResult;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads one row by its key, as {@code SELECT *} would give it, with nothing to parse or plan. */
public final class RowReader {
  private final Backend backend;
  private final Clock clock;

  /** For each definition that the catalog still holds, what a read asks for. */
  private final LoadingCache<Table, WholeRow> wholeRows =
      CacheBuilder.newBuilder().weakKeys().build(CacheLoader.from(WholeRow::of));

  private record WholeRow(List<StatementResult.Heading> headings, Output.Rows output) {
    static WholeRow of(Table table) {
      List<StatementResult.Heading> headings = new ArrayList<>();
      List<Expression> columns = new ArrayList<>();
      for (Field field : Binder.allFields(table)) {
        headings.add(new StatementResult.Heading(table.nameOf(field), table.typeOf(field)));
        columns.add(Expression.Reference.to(field, table));
      }
      return new WholeRow(
          headings, new Output.Rows(columns, List.of(), /* after= */ null, /* limit= */ 1));
    }
  }

  public RowReader(Backend backend, Clock clock) {
    this.backend = backend;
    this.clock = clock;
  }

  /**
   * The row to read, and the options of the read.
   *
   * @param key the text of each key column's value
   */
  public record Request(
      String database,
      String table,
      List<String> key,
      boolean fresh,
      boolean allowStale,
      Deadline deadline,
      long maxBytes) {}

  /** Returns one row, or throws NOT_FOUND. The caller must have checked the permissions. */
  public StatementResult read(Request request) {
    Table table = tableOf(request);
    List<Object> key = keyOf(table, request.key());
    if (request.fresh()) {
      backend.partitions().awaitFresh(table, request.deadline());
      // The table's sources may have added columns during the wait.
      table = tableOf(request);
      key = keyOf(table, request.key());
    }
    WholeRow whole = wholeRows.getUnchecked(table);
    PartitionQuery query =
        PartitionQuery.of(
            new Access.KeyLookup(List.of(key)),
            Condition.ALL,
            whole.output(),
            clock.millis(),
            request.maxBytes());
    int partition = table.router().applyAsInt(key);
    Partitions.Answers answers =
        backend
            .partitions()
            .query(table, null, Map.of(partition, query), request.allowStale(), request.deadline());
    List<List<@Nullable Object>> rows = requireNonNull(answers.results().get(partition)).rows();
    if (rows.isEmpty()) {
      throw ErrorCode.NOT_FOUND.error(
          "Table %s has no row with the key %s.", table.name(), request.key());
    }
    return new StatementResult(
        whole.headings(),
        rows,
        null,
        null,
        StatementResult.Warning.ofStaleness(answers.recordsBehind()),
        StatementResult.Stats.NONE);
  }

  private Table tableOf(Request request) {
    Definitions definitions = backend.definitions();
    return request.allowStale()
        ? definitions.lastKnown().table(request.database(), request.table())
        : definitions.open(request.database(), request.table(), request.deadline());
  }

  private static List<Object> keyOf(Table table, List<String> texts) {
    List<Field> fields = table.key().fields();
    if (texts.size() != fields.size()) {
      throw ErrorCode.BAD_REQUEST.error(
          "The path needs a segment for each of %s, the key of table %s, but it has %d. Write a"
              + " slash in a value as %%2F.",
          fields.stream().map(table::nameOf).toList(), table.name(), texts.size());
    }
    List<Object> key = new ArrayList<>();
    for (Field field : fields) {
      try {
        key.add(requireNonNull(Coercion.toType(texts.get(key.size()), table.typeOf(field))));
      } catch (HaliteException invalidValue) {
        throw invalidValue.about("Column " + table.nameOf(field));
      }
    }
    return key;
  }
}
