package dev.halite.sql.writing;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Iterables;
import dev.halite.config.catalog.Table;
import dev.halite.config.columns.Field;
import dev.halite.config.errors.HaliteException;
import dev.halite.config.values.Coercion;
import dev.halite.plan.backend.Writes;
import dev.halite.plan.expressions.Expression;
import dev.halite.plan.expressions.Expression.Literal;
import dev.halite.plan.expressions.Expression.Match;
import dev.halite.plan.expressions.Expression.Subquery;
import dev.halite.plan.expressions.ExpressionText;
import dev.halite.plan.expressions.Expressions;
import dev.halite.plan.mutations.Mutation;
import dev.halite.plan.partition.MemoryReservation;
import dev.halite.plan.partition.SizeEstimator;
import dev.halite.sql.reading.ReadRunner;
import dev.halite.sql.relational.BoundQuery;
import dev.halite.sql.relational.PlanNode.Filter;
import dev.halite.sql.relational.PlanNode.Scan;
import dev.halite.sql.relational.RowSources;
import dev.halite.sql.relational.Variables;
import dev.halite.sql.requests.StatementRequest;
import dev.halite.sql.requests.StatementResult;
import dev.halite.sql.select.Select;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Finds the rows of an UPDATE or a DELETE, and sends each one's key once. A row's task checks the
 * WHERE again, with the results that its subqueries had when the row was found.
 *
 * <p>Nothing is sent until every row has been read and its new values checked. If the keys outgrow
 * the request's memory meanwhile, they are read a second time from the table itself, where a change
 * cannot move a row ahead of the scan as it can in an index.
 */
final class MatchingRows {
  private static final int KEYS_PER_MUTATION = 2_000;

  private final ReadRunner reads;
  private final Scan target;
  private final Table table;
  private final RowSources sources;
  private final RowAction action;
  private final List<Mutation.Assignment> computed;
  private final StatementRequest request;

  /** The subqueries whose results a row's task needs. */
  private final List<Expression> subqueries = new ArrayList<>();

  /** For each key, the results of those subqueries. */
  private final Map<List<Object>, List<@Nullable Object>> found = new LinkedHashMap<>();

  private final MemoryReservation memory;
  private long foundBytes;

  MatchingRows(
      ReadRunner reads,
      Scan target,
      RowSources sources,
      RowAction action,
      StatementRequest request) {
    this.reads = reads;
    this.target = target;
    this.table = target.table();
    this.sources = sources;
    this.action = action;
    this.computed = action.computed();
    this.request = request;
    // The other half of the request's memory is for the page that is being read.
    this.memory = new MemoryReservation(request.maxBytes() / 2, request.deadline().memory());
    recheck()
        .rewritten(
            value ->
                Expressions.substitute(
                    value, part -> part instanceof Subquery && subqueries.add(part) ? part : null));
  }

  /**
   * Adds the mutations to the writer, and returns the statistics of the read that found the rows.
   */
  StatementResult.Stats send(Writes.Writer writer) {
    FixedKeys fixed =
        sources.hasSubqueries()
            ? null
            : FixedKeys.of(table, Variables.unwrapped(action.where())).orElse(null);
    if (fixed != null && (fixed.keys().size() == 1 || (fixed.keysOnly() && computed.isEmpty()))) {
      FixedKeys.checkScope(table, fixed.keys(), request);
      send(fixed.keys(), action.rewritten(Variables::unwrapped), fixed.keysOnly(), writer);
      return StatementResult.Stats.NONE;
    }
    writer.spanAllPartitions();
    StatementResult.Stats stats =
        reads.forEachRow(
            query(computed, mayHideRows()),
            sources,
            request,
            () -> {
              found.clear();
              foundBytes = 0;
            },
            this::checkAndKeep);
    if (!memory.fits(foundBytes)) {
      sendWhileScanning(writer);
    }
    sendFound(writer);
    return stats;
  }

  private void sendWhileScanning(Writes.Writer writer) {
    PartialWrites.refuseIfRead(
        table, sources.scans().stream().filter(scan -> scan.source() != target.source()));
    PartialWrites.run(
        table,
        restart ->
            reads.forEachRow(
                query(List.of(), true),
                sources,
                request,
                restart,
                row -> {
                  found.put(keyOf(row), resultsOf(row));
                  if (found.size() == KEYS_PER_MUTATION) {
                    sendFound(writer);
                  }
                }));
  }

  /** Rows whose subqueries gave the same results share mutations. */
  private void sendFound(Writes.Writer writer) {
    Map<List<@Nullable Object>, List<List<Object>>> byResults = new LinkedHashMap<>();
    found.forEach(
        (key, results) -> byResults.computeIfAbsent(results, same -> new ArrayList<>()).add(key));
    found.clear();
    RowAction recheck = recheck();
    byResults.forEach(
        (results, keys) ->
            send(
                keys,
                recheck.rewritten(
                    value ->
                        Variables.unwrapped(
                            Expressions.substitute(
                                value,
                                part ->
                                    part instanceof Subquery
                                        ? new Literal(
                                            results.get(subqueries.indexOf(part)), part.type())
                                        : null))),
                false,
                writer));
  }

  private static void send(
      List<List<Object>> keys, RowAction action, boolean byKeyAlone, Writes.Writer writer) {
    for (List<List<Object>> some : Iterables.partition(keys, KEYS_PER_MUTATION)) {
      writer.add(action.forKeys(some, byKeyAlone));
    }
  }

  /**
   * The action without the terms of its WHERE that are just a subquery, since those are true for
   * every row that is found.
   */
  private RowAction recheck() {
    return action.where(
        Expressions.and(
            Expressions.conjuncts(action.where()).stream()
                .filter(
                    term ->
                        !(term instanceof Subquery || Expressions.not(term) instanceof Subquery))
                .toList()));
  }

  private void checkAndKeep(List<@Nullable Object> row) {
    List<Object> key = keyOf(row);
    for (int i = 0; i < computed.size(); i++) {
      Field field = computed.get(i).field();
      try {
        Coercion.toType(row.get(key.size() + subqueries.size() + i), table.typeOf(field));
      } catch (HaliteException invalidValue) {
        throw invalidValue.about(
            "Nothing was written. Column %s of row (%s)"
                .formatted(
                    table.nameOf(field),
                    key.stream().map(ExpressionText::literal).collect(joining(", "))));
      }
    }
    foundBytes +=
        SizeEstimator.SET_ENTRY
            + SizeEstimator.ofRow(row.subList(0, key.size() + subqueries.size()));
    if (memory.fits(foundBytes)) {
      found.put(key, resultsOf(row));
    } else {
      found.clear();
    }
  }

  private List<Object> keyOf(List<@Nullable Object> row) {
    return List.copyOf(row.subList(0, table.key().parts().size()));
  }

  private List<@Nullable Object> resultsOf(List<@Nullable Object> row) {
    int start = table.key().parts().size();
    return subqueries.isEmpty()
        ? List.of()
        : new ArrayList<>(row.subList(start, start + subqueries.size()));
  }

  /** Whether the planner may read an index whose TTL omits old rows, which only MATCH causes. */
  private boolean mayHideRows() {
    return Variables.in(List.of(action.where())).stream()
            .anyMatch(variable -> variable.value() instanceof Match)
        && table.indexes().stream()
            .map(index -> index.layout().time())
            .anyMatch(time -> time != null && time.ttlMillis() != null);
  }

  /** The key, the results of the subqueries, and some new values of each matching row. */
  private BoundQuery query(List<Mutation.Assignment> values, boolean withoutIndexes) {
    List<Expression> columns = new ArrayList<>();
    table.key().fields().forEach(field -> columns.add(target.variable(field)));
    columns.addAll(subqueries);
    values.forEach(value -> columns.add(value.value()));
    Scan scan =
        new Scan(
            target.source(),
            target.name(),
            table,
            false,
            withoutIndexes ? Select.Forced.TABLE : null,
            null);
    return BoundQuery.of(Filter.of(scan, List.of(action.where())), columns);
  }
}
