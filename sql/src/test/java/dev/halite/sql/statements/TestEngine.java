package dev.halite.sql.statements;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.halite.config.catalog.Catalog;
import dev.halite.config.catalog.Table;
import dev.halite.config.errors.ErrorCode;
import dev.halite.config.errors.HaliteException;
import dev.halite.config.limits.Deadline;
import dev.halite.plan.backend.Backend;
import dev.halite.plan.backend.Writes;
import dev.halite.plan.mutations.Mutation;
import dev.halite.plan.mutations.WriteOutcome;
import dev.halite.sql.execution.ModelCluster;
import dev.halite.sql.requests.Permissions;
import dev.halite.sql.requests.StatementRequest;
import dev.halite.sql.requests.StatementResult;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * An engine that reads the table {@code t} of a model, and records its writes without applying
 * them.
 */
public final class TestEngine implements Writes, Writes.Writer {
  public static final long NOW = Instant.parse("2024-03-01T00:00:00Z").toEpochMilli();

  public final MemoryCatalog catalog = new MemoryCatalog();
  public final ModelCluster model =
      new ModelCluster(() -> catalog.current().table(Catalog.DEFAULT_DATABASE, "t"));
  public final List<Mutation> sent = new ArrayList<>();
  public int mostMutations = Integer.MAX_VALUE;
  public boolean spannedAllPartitions;
  public WriteOutcome outcome = WriteOutcome.NOTHING;
  public long now = NOW;

  public String database = Catalog.DEFAULT_DATABASE;
  public Permissions permissions = Permissions.EVERYTHING;
  public StatementRequest.Scope scope = StatementRequest.Scope.GLOBAL;
  public boolean fresh;
  public int pageSize = 10_000;
  public String cursor;
  public long maxBytes = 64 << 20;
  public Duration timeLimit = Duration.ofMinutes(2);

  private final InstantSource clock = () -> Instant.ofEpochMilli(now);
  private final Engine engine =
      new Engine(new Backend(catalog, model, this, catalog), clock.withZone(ZoneOffset.UTC));

  public TestEngine(String... definitions) {
    Arrays.stream(definitions).forEach(this::run);
  }

  public StatementResult run(String sql, Object... parameters) {
    return page(sql, pageSize, cursor, parameters);
  }

  public StatementResult page(String sql, int pageSize, String cursor, Object... parameters) {
    model.rowsOnly = !fresh && (sql.startsWith("SELECT") || sql.startsWith("EXPLAIN"));
    return engine.execute(
        new StatementRequest(
            sql,
            Arrays.asList(parameters),
            database,
            fresh,
            Writes.Ack.VISIBLE,
            "request",
            pageSize,
            cursor,
            scope,
            false,
            Deadline.after(timeLimit),
            maxBytes,
            permissions));
  }

  /** The rows of all pages. */
  public List<List<Object>> rows(String sql, int pageSize) {
    List<List<Object>> all = new ArrayList<>();
    String next = null;
    do {
      StatementResult page = page(sql, pageSize, next);
      assertThat(page.rows().size()).isLessThanOrEqualTo(pageSize);
      all.addAll(page.rows());
      next = page.cursor();
    } while (next != null);
    return all;
  }

  /** The first column of all pages. */
  public List<Object> column(String sql, int pageSize) {
    return rows(sql, pageSize).stream().map(row -> row.get(0)).toList();
  }

  /** Each row as its values with commas between. */
  public List<String> lines(String sql) {
    return run(sql).rows().stream()
        .map(row -> row.stream().map(String::valueOf).collect(joining(", ")))
        .toList();
  }

  /** The message of a refusal, which must have changed nothing. */
  public String refusal(ErrorCode code, String sql, Object... parameters) {
    Catalog before = catalog.current();
    sent.clear();
    HaliteException error = catchThrowableOfType(HaliteException.class, () -> run(sql, parameters));
    assertThat(error).as(sql).isNotNull();
    assertThat(error.code()).as(error.getMessage()).isEqualTo(code);
    assertThat(catalog.current()).isEqualTo(before);
    assertThat(sent).isEmpty();
    return error.getMessage();
  }

  public Table table(String name) {
    return catalog.current().table(database, name);
  }

  @Override
  public Writer open(Table table, String requestId, Deadline deadline) {
    return this;
  }

  @Override
  public void add(Mutation mutation) {
    if (sent.size() == mostMutations) {
      throw ErrorCode.LIMIT_EXCEEDED.error("Too large.");
    }
    sent.add(mutation);
  }

  @Override
  public void spanAllPartitions() {
    spannedAllPartitions = true;
  }

  @Override
  public WriteOutcome finish(Writes.Ack ack) {
    return outcome;
  }
}
