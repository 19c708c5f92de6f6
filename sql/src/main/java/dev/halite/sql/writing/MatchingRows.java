package dev.halite.sql.writing;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Iterables;
import dev.halite.config.catalog.Table;
import dev.halite.config.columns.Field;
import dev.halite.config.errors.ErrorCode;
import dev.halite.config.errors.HaliteException;
import dev.halite.config.values.Coercion;
import dev.halite.plan.backend.Writes;
import dev.halite.plan.expressions.Expression;
import dev.halite.plan.expressions.ExpressionText;
import dev.halite.plan.expressions.Expressions;
import dev.halite.plan.mutations.Mutation;
import dev.halite.plan.partition.MemoryReservation;
import dev.halite.plan.partition.SizeEstimator;
import dev.halite.sql.reading.ReadRunner;
import dev.halite.sql.requests.StatementRequest;
import dev.halite.sql.requests.StatementResult;
import dev.halite.sql.select.Select;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds the rows of an UPDATE or a DELETE, and sends each one's key once.
 *
 * <p>Nothing is sent until every row has been read and its new values checked. If the keys outgrow
 * the request's memory meanwhile, they are read a second time from the table itself, where a change
 * cannot move a row ahead of the scan as it can in an index.
 */
final class MatchingRows {
  private static final int KEYS_PER_MUTATION = 2_000;

  private final ReadRunner reads;
  private final Table table;
  private final RowAction action;
  private final List<Mutation.Assignment> computed;
  private final StatementRequest request;
  private final Set<List<Object>> found = new LinkedHashSet<>();
  private final MemoryReservation memory;
  private long foundBytes;

  MatchingRows(ReadRunner reads, Table table, RowAction action, StatementRequest request) {
    this.reads = reads;
    this.table = table;
    this.action = action;
    this.computed = action.computed();
    this.request = request;
    // The other half of the request's memory is for the page that is being read.
    this.memory = new MemoryReservation(request.maxBytes() / 2, request.deadline().memory());
  }

  /**
   * Adds the mutations to the writer, and returns the statistics of the read that found the rows.
   */
  StatementResult.Stats send(Writes.Writer writer) {
    FixedKeys fixed = FixedKeys.of(table, action.where()).orElse(null);
    if (fixed != null && (fixed.keys().size() == 1 || (fixed.keysOnly() && computed.isEmpty()))) {
      FixedKeys.checkScope(table, fixed.keys(), request);
      send(fixed.keys(), fixed.keysOnly(), writer);
      return StatementResult.Stats.NONE;
    }
    writer.spanAllPartitions();
    Select everyRow = select(computed, mayHideRows() ? Select.Forced.TABLE : null);
    StatementResult.Stats stats = reads.forEachRow(everyRow, request, this::checkAndKeep);
    if (!memory.fits(foundBytes)) {
      sendWhileScanning(writer);
    }
    send(found, false, writer);
    return stats;
  }

  /** Any failure from here on is a TIMEOUT, the one code that says a write may have applied. */
  private void sendWhileScanning(Writes.Writer writer) {
    try {
      reads.forEachRow(
          select(List.of(), Select.Forced.TABLE),
          request,
          row -> {
            found.add(keyOf(row));
            if (found.size() == KEYS_PER_MUTATION) {
              send(found, false, writer);
              found.clear();
            }
          });
    } catch (HaliteException failure) {
      throw ErrorCode.TIMEOUT.error(
          "The statement stopped part way, and some rows of %s may have changed. %s",
          table.name(), failure.getMessage());
    }
  }

  private void send(Iterable<List<Object>> keys, boolean byKeyAlone, Writes.Writer writer) {
    for (List<List<Object>> some : Iterables.partition(keys, KEYS_PER_MUTATION)) {
      writer.add(action.forKeys(some, byKeyAlone));
    }
  }

  private void checkAndKeep(List<@Nullable Object> row) {
    List<Object> key = keyOf(row);
    for (int i = 0; i < computed.size(); i++) {
      Field field = computed.get(i).field();
      try {
        Coercion.toType(row.get(key.size() + i), table.typeOf(field));
      } catch (HaliteException invalidValue) {
        throw invalidValue.about(
            "Nothing was written. Column %s of row (%s)"
                .formatted(
                    table.nameOf(field),
                    key.stream().map(ExpressionText::literal).collect(joining(", "))));
      }
    }
    foundBytes += SizeEstimator.SET_ENTRY + SizeEstimator.ofRow(key);
    if (memory.fits(foundBytes)) {
      found.add(key);
    } else {
      found.clear();
    }
  }

  private List<Object> keyOf(List<@Nullable Object> row) {
    return List.copyOf(row.subList(0, table.key().parts().size()));
  }

  /** Whether the planner may read an index whose TTL omits old rows, which only MATCH causes. */
  private boolean mayHideRows() {
    return !Expressions.searches(action.where()).isEmpty()
        && table.indexes().stream()
            .map(index -> index.layout().time())
            .anyMatch(time -> time != null && time.ttlMillis() != null);
  }

  private Select select(List<Mutation.Assignment> values, Select.@Nullable Forced path) {
    List<Select.Selected> columns = new ArrayList<>();
    for (Field field : table.key().fields()) {
      columns.add(new Select.Selected(table.nameOf(field), Expression.Reference.to(field, table)));
    }
    values.forEach(
        value -> columns.add(new Select.Selected(table.nameOf(value.field()), value.value())));
    return Select.of(table, path, columns, action.where(), /* grouping= */ null);
  }
}
