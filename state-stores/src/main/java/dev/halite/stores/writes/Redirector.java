package dev.halite.stores.writes;

import static java.util.Objects.requireNonNull;

import dev.halite.config.errors.ErrorCode;
import dev.halite.config.errors.HaliteException;
import dev.halite.plan.mutations.Mutation;
import dev.halite.plan.mutations.SourceMutation;
import dev.halite.plan.mutations.Transfer;
import dev.halite.plan.mutations.WriteOutcome;
import dev.halite.stores.cells.Row;
import dev.halite.stores.conversion.ImageMapper;
import dev.halite.stores.conversion.LayoutMapping;
import dev.halite.stores.conversion.MutationTranslator;
import dev.halite.stores.sources.RefusedException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Passes one batch that has reached a retired table on to its successor, row by row and in order.
 * The retired table's own rows no longer change.
 */
final class Redirector {
  private final RowApplier rows;
  private final MutationTranslator translator;
  private final @Nullable String requestId;
  private final BiConsumer<Mutation, WriteOutcome.Refusal> refusals;

  /** The update or delete whose keys are being gathered, so that its expressions are sent once. */
  private @Nullable Mutation gathering;

  private final List<List<Object>> oldKeys = new ArrayList<>();
  private final List<List<Object>> newKeys = new ArrayList<>();

  Redirector(
      RowWriter writer,
      RowApplier rows,
      @Nullable String requestId,
      BiConsumer<Mutation, WriteOutcome.Refusal> refusals) {
    this.rows = rows;
    this.requestId = requestId;
    this.refusals = refusals;
    LayoutMapping mapping = new LayoutMapping(rows.table());
    translator =
        new MutationTranslator(
            mapping, new ImageMapper(mapping, writer.schema(), writer.definition().history()));
  }

  /** {@code row} is one of the rows that the mutation names, if it names any. */
  @SuppressWarnings("ReferenceEquality") // The rows of one mutation come with the same instance.
  void add(Mutation mutation, @Nullable Row row) {
    if (mutation != gathering) {
      flush();
    }
    if (mutation instanceof Mutation.Update || mutation instanceof Mutation.Delete) {
      Row stored = requireNonNull(row);
      gathering = mutation;
      send(mutation, List.of(stored.keyValues()), () -> gather(stored));
    } else {
      send(
          mutation,
          List.of(row == null ? List.of() : row.keyValues()),
          () -> translated(mutation, row));
    }
  }

  /** Sends what has been gathered. Call it after the last row. */
  void flush() {
    Mutation mutation = gathering;
    if (mutation != null && !newKeys.isEmpty()) {
      send(mutation, oldKeys, () -> translator.forKeys(mutation, List.copyOf(newKeys)));
    }
    gathering = null;
    oldKeys.clear();
    newKeys.clear();
  }

  private @Nullable Mutation gather(Row row) {
    List<Object> key = translator.keyOf(row);
    if (key != null) {
      oldKeys.add(row.keyValues());
      newKeys.add(key);
    }
    return null;
  }

  private @Nullable Mutation translated(Mutation mutation, @Nullable Row row) {
    if (mutation instanceof SourceMutation ofSource) {
      return translator.ofSource(ofSource, row);
    } else if (mutation instanceof Mutation.Put put) {
      return translator.put(put, requireNonNull(row));
    } else if (mutation instanceof Mutation.InsertOrUpdate insert) {
      return new Mutation.InsertOrUpdate(
          List.of(translator.put(insert.rows().get(0), requireNonNull(row))),
          translator.onConflict(insert.onConflict()));
    } else if (mutation instanceof Transfer.StrayRecord
        || mutation instanceof Transfer.RefusalCounts) {
      return mutation;
    }
    throw ErrorCode.INVALID_VALUE.error(
        "Table %s has changed its layout. Send the write again.", rows.table().name());
  }

  private void send(
      Mutation original, List<List<Object>> keys, Supplier<@Nullable Mutation> translation) {
    Mutation translated;
    try {
      translated = translation.get();
    } catch (RuntimeException e) {
      refuse(original, keys, rows.refusalFor(e));
      return;
    }
    try {
      if (translated != null) {
        rows.effects().transfer(rows.table(), requestId, translated);
      }
    } catch (HaliteException tooLarge) {
      refuse(original, keys, rows.refusalFor(tooLarge));
    }
  }

  private void refuse(Mutation mutation, List<List<Object>> keys, RefusedException refused) {
    if (mutation instanceof SourceMutation ofSource) {
      rows.effects()
          .transfer(
              rows.table(), null, new Transfer.StrayRecord(ofSource.origin(), refused.reason()));
    } else {
      keys.forEach(
          key ->
              refusals.accept(
                  mutation, new WriteOutcome.Refusal(key, refused.code(), refused.reason())));
    }
  }
}
