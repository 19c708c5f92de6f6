package dev.halite.sql.writing;

import com.google.common.collect.Lists;
import dev.halite.config.catalog.Table;
import dev.halite.config.errors.ErrorCode;
import dev.halite.config.errors.HaliteException;
import dev.halite.plan.backend.Writes;
import dev.halite.plan.mutations.Mutation;
import dev.halite.plan.partition.MemoryReservation;
import dev.halite.plan.partition.SizeEstimator;
import dev.halite.sql.binding.Binder;
import dev.halite.sql.reading.ReadRunner;
import dev.halite.sql.relational.BoundQuery;
import dev.halite.sql.relational.PlanNode.Limit;
import dev.halite.sql.requests.StatementRequest;
import dev.halite.sql.requests.StatementResult;
import dev.halite.sql.tree.Query;
import dev.halite.sql.tree.Query.ValuesList;
import dev.halite.sql.tree.WriteStatement.Insert;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Sends the rows of an INSERT or an UPSERT. Nothing is sent until every row has been checked. If
 * the rows of a query outgrow the request's memory meanwhile, the query runs a second time, and
 * they are sent as they come.
 */
final class InsertedRows {
  private static final int ROWS_PER_ROUND = 2_000;

  private final ReadRunner reads;
  private final Binder binder;
  private final Table table;
  private final Upserts upserts;
  private final Mutation.@Nullable OnConflict update;
  private final StatementRequest request;
  private final Writes.Writer writer;
  private final List<Mutation.Put> puts = new ArrayList<>();
  private long count;
  private long bytes;

  InsertedRows(
      Insert insert,
      Upserts upserts,
      ReadRunner reads,
      Binder binder,
      Table table,
      StatementRequest request,
      Writes.Writer writer) {
    this.reads = reads;
    this.binder = binder;
    this.table = table;
    this.upserts = upserts;
    this.request = request;
    this.writer = writer;
    this.update = ConflictClause.bind(insert, binder, table).orElse(null);
  }

  /** How many rows have been sent. */
  long count() {
    return count;
  }

  /**
   * Adds the mutations to the writer, and returns the statistics of the query that gave the rows.
   */
  StatementResult.Stats send(Query source) {
    if (source instanceof ValuesList list) {
      puts.addAll(upserts.putsOf(list, value -> reads.valueOf(value, binder.sources(), request)));
      count = puts.size();
      flush();
      return StatementResult.Stats.NONE;
    }
    BoundQuery query = inFixedOrder(upserts.rowsOf(source));
    writer.spanAllPartitions();
    MemoryReservation memory =
        new MemoryReservation(request.maxBytes() / 2, request.deadline().memory());
    StatementResult.Stats stats =
        reads.forEachRow(
            query,
            binder.sources(),
            request,
            this::reset,
            row -> {
              add(row, source);
              if (!memory.fits(bytes)) {
                puts.clear();
              }
            });
    if (!memory.fits(bytes)) {
      sendWhileReading(query, source);
    }
    flush();
    return stats;
  }

  /**
   * Rows that share a key apply in the query's order, and a retry must give each row of a table
   * without a key the same id.
   */
  private static BoundQuery inFixedOrder(BoundQuery query) {
    return BoundQuery.of(
        new Limit(
            query.rows(),
            query.sorted() ? query.order() : List.of(),
            query.limit(),
            query.offset()),
        query.expressions());
  }

  private void sendWhileReading(BoundQuery query, Query source) {
    PartialWrites.refuseIfRead(table, binder.sources().scans().stream());
    if (request.scope() == StatementRequest.Scope.PARTITION) {
      throw ErrorCode.LIMIT_EXCEEDED.error(
          "The query gives more rows than a write with scope=partition can hold. Split it, or leave"
              + " out scope.");
    }
    reset();
    PartialWrites.run(
        table,
        restart ->
            reads.forEachRow(
                query,
                binder.sources(),
                request,
                restart,
                row -> {
                  add(row, source);
                  if (puts.size() == ROWS_PER_ROUND || bytes > request.maxBytes() / 8) {
                    flush();
                    bytes = 0;
                  }
                }));
  }

  private void add(List<@Nullable Object> row, Query source) {
    Mutation.Put put = upserts.put(count++, row::get, column -> source);
    puts.add(put);
    bytes += SizeEstimator.ofRow(row) + (long) SizeEstimator.SET_ENTRY * (1 + put.cells().size());
  }

  private void reset() {
    puts.clear();
    count = 0;
    bytes = 0;
  }

  private void flush() {
    FixedKeys.checkScope(table, Lists.transform(puts, Mutation.Put::key), request);
    if (update == null) {
      sendEach();
    } else if (!puts.isEmpty()) {
      sendTogether(new Mutation.InsertOrUpdate(List.copyOf(puts), update));
    }
    puts.clear();
  }

  /** The writer may refuse a row for its encoded size, after it has sent earlier rows. */
  private void sendEach() {
    long before = count - puts.size();
    for (int row = 0; row < puts.size(); row++) {
      try {
        writer.add(puts.get(row));
      } catch (HaliteException error) {
        throw before + row == 0
            ? error
            : error.about(
                "Stopped at row " + (before + row + 1) + "; earlier rows may have been written");
      }
    }
  }

  private void sendTogether(Mutation.InsertOrUpdate insert) {
    try {
      writer.add(insert);
    } catch (HaliteException error) {
      throw count == 1 ? error : error.about("Stopped part way; other rows may have been written");
    }
  }
}
