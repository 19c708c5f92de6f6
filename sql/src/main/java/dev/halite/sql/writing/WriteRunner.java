package dev.halite.sql.writing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.google.common.collect.Lists;
import dev.halite.config.catalog.Table;
import dev.halite.config.errors.ErrorCode;
import dev.halite.config.errors.HaliteException;
import dev.halite.config.errors.SqlState;
import dev.halite.config.keys.RowIds;
import dev.halite.config.values.Coercion;
import dev.halite.config.values.Type;
import dev.halite.plan.backend.Writes;
import dev.halite.plan.expressions.ExpressionText;
import dev.halite.plan.mutations.Mutation;
import dev.halite.plan.mutations.WriteOutcome;
import dev.halite.sql.binding.Binder;
import dev.halite.sql.reading.ReadRunner;
import dev.halite.sql.relational.PlanNode.Scan;
import dev.halite.sql.requests.StatementRequest;
import dev.halite.sql.requests.StatementResult;
import dev.halite.sql.tree.ExpressionNode;
import dev.halite.sql.tree.WriteStatement;
import dev.halite.sql.tree.WriteStatement.Insert;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs INSERT, UPSERT, UPDATE and DELETE. */
public final class WriteRunner {
  private static final Duration FURTHEST_AHEAD = Duration.ofHours(1);

  private final Writes writes;
  private final ReadRunner reads;
  private final Clock clock;

  public WriteRunner(Writes writes, ReadRunner reads, Clock clock) {
    this.writes = writes;
    this.reads = reads;
    this.clock = clock;
  }

  public StatementResult run(
      WriteStatement statement, Binder binder, Table table, StatementRequest request) {
    return run(statement, binder, table, request, /* rowsStay= */ true);
  }

  /** Fills a table that the caller drops if this fails. */
  public StatementResult fill(Insert insert, Binder binder, Table table, StatementRequest request) {
    return run(insert, binder, table, request, /* rowsStay= */ false);
  }

  private StatementResult run(
      WriteStatement statement,
      Binder binder,
      Table table,
      StatementRequest request,
      boolean rowsStay) {
    Mutation.Stamp stamp = stamp(statement.timestamp(), binder, request);
    Writes.Writer writer =
        request.session().writes(writes).open(table, request.requestId(), request.deadline());
    StatementResult.Stats stats;
    long inserts = 0;
    if (statement instanceof Insert upsert) {
      Upserts upserts = new Upserts(upsert, binder, table, stamp, () -> rowIdsOf(request));
      InsertedRows rows = new InsertedRows(upsert, upserts, reads, binder, table, request, writer);
      stats = rows.send(upsert.source());
      inserts = upserts.mode() == Mutation.Mode.INSERT ? rows.count() : 0;
    } else {
      Scan target = binder.target(table, statement.alias());
      RowAction action =
          statement instanceof WriteStatement.Update update
              ? RowAction.Update.bind(update, binder, target, stamp)
              : RowAction.Delete.bind((WriteStatement.Delete) statement, binder, target, stamp);
      stats = new MatchingRows(reads, target, binder.sources(), action, request).send(writer);
    }
    WriteOutcome outcome = writer.finish(request.ack());
    if (!outcome.refusals().isEmpty()) {
      // The outcome's list of refusals is capped, and an INSERT can have one for each row.
      throw refusal(
          table,
          outcome,
          Math.max(outcome.refusals().size(), inserts - outcome.affected()),
          rowsStay ? outcome.affected() : 0);
    }
    return new StatementResult(List.of(), List.of(), null, outcome.affected(), List.of(), stats);
  }

  /**
   * Binds every part of a statement, which gives its parameters their types, and writes nothing.
   */
  public static void bind(WriteStatement statement, Binder binder, Table table) {
    Mutation.Stamp stamp = new Mutation.Stamp(0, false);
    if (statement.timestamp() != null) {
      binder.written(statement.timestamp(), Type.BIGINT);
    }
    if (statement instanceof Insert insert) {
      new Upserts(insert, binder, table, stamp, () -> RowIds.ofRequest(null, () -> new byte[0], 0))
          .bind(insert.source());
      ConflictClause.bind(insert, binder, table);
    } else if (statement instanceof WriteStatement.Update update) {
      RowAction.Update.bind(update, binder, binder.target(table, update.alias()), stamp);
    } else {
      RowAction.Delete.bind(
          (WriteStatement.Delete) statement,
          binder,
          binder.target(table, statement.alias()),
          stamp);
    }
  }

  private RowIds rowIdsOf(StatementRequest request) {
    return RowIds.ofRequest(
        request.requestId(),
        () ->
            (request.sql() + Lists.transform(request.params(), ExpressionText::literal))
                .getBytes(UTF_8),
        clock.millis());
  }

  private Mutation.Stamp stamp(
      @Nullable ExpressionNode using, Binder binder, StatementRequest request) {
    Instant now = clock.instant();
    if (using == null) {
      return new Mutation.Stamp(now.toEpochMilli(), false);
    }
    Object given =
        binder.constant(
            using, Type.TIMESTAMP, value -> reads.valueOf(value, binder.sources(), request));
    Instant time = timeOf(given);
    if (time == null || time.isBefore(Instant.EPOCH) || time.isAfter(now.plus(FURTHEST_AHEAD))) {
      throw using.locate(
          ErrorCode.INVALID_VALUE.error(
              "USING TIMESTAMP takes epoch milliseconds from 0 to an hour ahead, and it is now %d."
                  + " %s is not such a time; check its unit.",
              now.toEpochMilli(), ExpressionText.literal(given)));
    }
    return new Mutation.Stamp(time.toEpochMilli(), true);
  }

  private static @Nullable Instant timeOf(@Nullable Object value) {
    try {
      return (Instant) Coercion.toType(value, Type.TIMESTAMP);
    } catch (HaliteException notATime) {
      return null;
    }
  }

  /** The error for an outcome with refusals, of which there were {@code refused}. */
  public static HaliteException refusal(
      Table table, WriteOutcome outcome, long refused, long written) {
    WriteOutcome.Refusal first = outcome.refusals().get(0);
    long others = refused - 1;
    HaliteException error =
        first
            .code()
            .error(
                "Row (%s) of %s was left unchanged: %s%s %s",
                first.key().stream().map(ExpressionText::literal).collect(joining(", ")),
                table.name(),
                first.message(),
                others == 0 ? "" : " Other rows that were refused: " + others + ".",
                written == 0
                    ? "Nothing was written."
                    : "Other rows that were written, and stay so: " + written + ".");
    return first.code() == ErrorCode.ALREADY_EXISTS ? error.as(SqlState.UNIQUE_VIOLATION) : error;
  }
}
