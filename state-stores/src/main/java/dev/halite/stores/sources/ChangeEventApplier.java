package dev.halite.stores.sources;

import static java.util.Objects.requireNonNull;

import dev.halite.config.catalog.Table;
import dev.halite.config.errors.ErrorCode;
import dev.halite.plan.mutations.ArrivalOrder;
import dev.halite.plan.mutations.Mutation;
import dev.halite.plan.mutations.Origin;
import dev.halite.plan.mutations.SourceMutation.AskHandover;
import dev.halite.plan.mutations.SourceMutation.ChangeEvent;
import dev.halite.plan.mutations.SourceMutation.Evidence;
import dev.halite.plan.mutations.SourceMutation.Handover;
import dev.halite.plan.mutations.SourceMutation.OfIdentity;
import dev.halite.plan.mutations.SourceRowId;
import dev.halite.serdes.bytes.ByteReader;
import dev.halite.serdes.mutations.MutationCodec;
import dev.halite.serdes.mutations.RecordLimits;
import dev.halite.serdes.mutations.RowSize;
import dev.halite.serdes.rows.Provenance;
import dev.halite.stores.cells.Row;
import dev.halite.stores.layout.Keyspace;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Applies the change events of each database row in their order. If the put of a key change lacks
 * values, it waits for their handover, and the row's later events wait behind it.
 *
 * <p>A connector that restarts sends its last events again. Applying them again gives the same
 * result, except that the values handed over in a key change arrive only once. So events from
 * before a row moved to its key are ignored: they are about earlier rows with that key.
 */
final class ChangeEventApplier {
  static final int MOVE_IN_NOTE = 2;

  private final SourceState state;
  private final PartitionRows rows;
  private final RowWrites writes;
  private final RefusedRecords refusals;

  ChangeEventApplier(SourceState state, PartitionRows rows, RowWrites writes) {
    this.state = state;
    this.rows = rows;
    this.writes = writes;
    this.refusals = new RefusedRecords(state, rows);
  }

  /**
   * Applies or queues a change event or a request for a handover, or throws {@link
   * RefusedException}.
   *
   * @param row the identity's row in the table, if that has been read
   */
  void arrive(OfIdentity record, @Nullable Row row) {
    WaitingRecords waiting = state.waiting();
    ArrivalOrder arrival =
        record instanceof ChangeEvent event ? event.arrival() : ArrivalOrder.IN_ORDER;
    if (!waiting.isEmpty() && !waiting.waitersIn(queueOf(record)).isEmpty()) {
      String reason = waiting.read(waiting.blockedIn(queueOf(record)).get(0)).reason();
      if (record instanceof ChangeEvent) {
        refusals.hold(queueOf(record), null, record, arrival, reason);
      } else {
        waiting.put(queueOf(record), null, record, reason);
      }
    } else if (!tryToApply(record, row)) {
      refusals.hold(queueOf(record), null, record, arrival, lackOfHandover((ChangeEvent) record));
    }
  }

  void receive(Handover handover) {
    handoversFor(handover, handover.from()).receive(handover);
    retry(queueOf(handover));
  }

  /** Applies the events of a queue in order, up to the first that must still wait. */
  void retry(WaitingRecords.WaitQueue queue) {
    WaitingRecords waiting = state.waiting();
    for (WaitingRecords.Waiter waiter : List.copyOf(waiting.waitersIn(queue))) {
      OfIdentity record = (OfIdentity) waiting.read(waiter).record();
      try {
        if (!tryToApply(record, null)) {
          waiting.put(queue, waiter.name(), record, lackOfHandover((ChangeEvent) record));
          return;
        }
      } catch (RefusedException refused) {
        ChangeEvent event = (ChangeEvent) record;
        refusals.refuse(event.origin(), event.arrival(), event.write(), refused.reason());
      }
      waiting.remove(waiter);
    }
  }

  /** Returns as many of a row's cells as fit one mutation. */
  static List<Mutation.Cell> portable(List<Mutation.Cell> cells, RecordLimits limits) {
    long bytes = 0;
    int count = 0;
    while (count < cells.size() && (bytes += RowSize.of(cells.get(count))) <= limits.cellsBytes()) {
      count++;
    }
    return cells.subList(0, count);
  }

  private boolean tryToApply(OfIdentity record, @Nullable Row stored) {
    FollowedRow row = follow(record, stored);
    if (record instanceof AskHandover ask) {
      handOver(ask, row.cells(), ask.to());
      return true;
    }
    ChangeEvent event = (ChangeEvent) record;
    if (event.write() instanceof Mutation.Put put) {
      return put(event, put, row);
    }
    Provenance last = row.last();
    if (event.evidence() == Evidence.DOUBTFUL_KEY) {
      requireRow(event, last);
    }
    if (!(event.evidence() == Evidence.TOMBSTONE
        && last != null
        && last.afterDelete()
        && last.origin().run() == event.origin().run())) {
      List<Mutation.Cell> cells = event.counterpart() == null ? List.of() : row.cells();
      if (predatesRow(event, last)) {
        row.noteIgnoredDelete();
      } else {
        row.apply(event, event.write());
      }
      if (event.counterpart() != null && event.evidence() == Evidence.FILTERED_OUT) {
        // Otherwise the handover for this move would be taken by a later one.
        handoversFor(event, event.counterpart()).recordPut(event.origin());
      } else if (event.counterpart() != null) {
        handOver(event, cells, event.counterpart());
      }
    }
    return true;
  }

  private boolean put(ChangeEvent event, Mutation.Put put, FollowedRow row) {
    Origin origin = event.origin();
    Provenance last = row.last();
    boolean ignored = predatesRow(event, last) || state.isTruncated(origin);
    if (event.counterpart() == null) {
      if (!ignored && (row.exists() || mayCreateRow(event, last))) {
        row.apply(event, put);
      }
      return true;
    }
    KeyHandovers handovers = handoversFor(event, event.counterpart());
    if (!ignored && (event.unavailable().isEmpty() || isRepeat(event, last))) {
      row.apply(event, put);
    } else if (!ignored) {
      boolean inOrder =
          last != null
              && last.origin().run() == origin.run()
              && event.arrival() == ArrivalOrder.IN_ORDER;
      List<Mutation.Cell> handed =
          handovers.cellsFor(origin, inOrder ? requireNonNull(last).origin() : null);
      if (handed == null) {
        return false;
      } else if (handed.isEmpty() && isMapped(origin) && !wasMovedInBefore(event)) {
        throw lackOfOldValues(event);
      }
      List<Mutation.Cell> missing =
          handed.stream()
              .filter(cell -> event.unavailable().stream().anyMatch(cell::isWithin))
              .toList();
      row.apply(
          event, put.withCells(Stream.concat(put.cells().stream(), missing.stream()).toList()));
      Handover received = new Handover(origin, event.identity(), event.counterpart(), missing);
      moveInOf(event)
          .replace(
              rows.now() + KeyHandovers.LIFE_MILLIS, out -> MutationCodec.write(out, received));
    }
    handovers.recordPut(origin);
    return true;
  }

  /**
   * Checks a put whose row is absent. Under a mapping the row may have been filtered out until now,
   * so the values that the event leaves out were never stored, and the put is refused. Returns
   * false for such a put that a restarted connector has sent again, after its row was deleted.
   */
  private boolean mayCreateRow(ChangeEvent event, @Nullable Provenance last) {
    if (event.unavailable().isEmpty() || !isMapped(event.origin())) {
      return true;
    } else if (last != null && RecordOrder.isSurelyEarlier(event.origin(), last.origin())) {
      return false;
    }
    throw lackOfOldValues(event);
  }

  private boolean isMapped(Origin origin) {
    return rows.table()
        .findSourceByLineage(origin.source())
        .filter(source -> source.options().mapping() != null)
        .isPresent();
  }

  private RefusedException lackOfOldValues(ChangeEvent event) {
    return new RefusedException(
        ErrorCode.INVALID_VALUE.error(
            "The database's row %.200s is new to table %s, and its event leaves out the unchanged"
                + " values for %s. Set REPLICA IDENTITY FULL on the database's table. Then skip the"
                + " record, and have Debezium take an incremental snapshot.",
            event.identity().text(), rows.table().name(), unavailableColumns(event)));
  }

  /**
   * Refuses a delete whose key may be a placeholder (zeros or empty texts), unless a row has that
   * key, or had it at the delete's position in the database's log.
   */
  private void requireRow(ChangeEvent delete, @Nullable Provenance last) {
    boolean real =
        last != null
            && (last.written()
                || (RecordOrder.areInLog(last.origin(), delete.origin())
                    && !RecordOrder.isSurelyEarlier(last.origin(), delete.origin())));
    if (!real && !state.isTruncated(delete.origin())) {
      throw new RefusedException(
          ErrorCode.INVALID_VALUE.error(
              "A delete has a key of zeros or empty texts, which no row has, so the database's"
                  + " replica identity seems to lack its primary key. Set REPLICA IDENTITY DEFAULT"
                  + " or FULL there, and DELETE the row from table %s yourself.",
              rows.table().name()));
    }
  }

  /** Whether an event precedes the key change that gave the current row this key. */
  private boolean predatesRow(ChangeEvent event, @Nullable Provenance last) {
    if (last == null
        || !last.written()
        || !RecordOrder.isSurelyEarlier(event.origin(), last.origin())) {
      return false;
    }
    Origin moveIn = lastMoveIn(event);
    return moveIn != null && RecordOrder.isSurelyEarlier(event.origin(), moveIn);
  }

  /** Whether this key change, or a later one to the same key, has been applied already. */
  private boolean wasMovedInBefore(ChangeEvent put) {
    Origin moveIn = lastMoveIn(put);
    return moveIn != null
        && moveIn.run() == put.origin().run()
        && RecordOrder.areInLog(moveIn, put.origin())
        && !RecordOrder.isSurelyEarlier(moveIn, put.origin());
  }

  private @Nullable Origin lastMoveIn(ChangeEvent event) {
    ByteReader moveIn = moveInOf(event).content();
    return moveIn == null ? null : ((Handover) MutationCodec.read(moveIn)).origin();
  }

  /** The note that stores the last handover applied to the event's key, with its put's origin. */
  private SourceNotes.Handle moveInOf(ChangeEvent event) {
    return state
        .notes()
        .at(Keyspace.note(event.origin().source(), MOVE_IN_NOTE, event.identity().text()));
  }

  /**
   * Whether the put of a key change has been applied before, so that the row has its values or
   * needs none.
   */
  private static boolean isRepeat(ChangeEvent put, @Nullable Provenance last) {
    if (last == null
        || put.arrival().isFromRejects()
        || (put.identity().isTableKey() && put.formerKey() != null)) {
      return false;
    }
    return last.written()
        ? !RecordOrder.isSurelyEarlier(last.origin(), put.origin())
        : last.origin().run() == put.origin().run()
            && RecordOrder.isSurelyEarlier(put.origin(), last.origin());
  }

  private KeyHandovers handoversFor(OfIdentity record, SourceRowId from) {
    return new KeyHandovers(
        state.notes(),
        record.origin().source(),
        from,
        record.identity(),
        rows.now(),
        rows.limits());
  }

  private void handOver(OfIdentity record, List<Mutation.Cell> cells, SourceRowId to) {
    rows.effects()
        .forward(
            new Handover(record.origin(), to, record.identity(), portable(cells, rows.limits())));
  }

  private FollowedRow follow(OfIdentity record, @Nullable Row stored) {
    long source = record.origin().source();
    SourceRowId identity = record.identity();
    if (!identity.isTableKey()) {
      return new OwnKeyRow(source, identity, state, rows);
    }
    Row row =
        writes.withoutTruncated(source, stored != null ? stored : rows.read(identity.values()));
    return new SameKeyRow(source, row, rows, writes);
  }

  private static WaitingRecords.WaitQueue queueOf(OfIdentity record) {
    return new WaitingRecords.WaitQueue(record.origin().source(), false, record.identity().text());
  }

  private String unavailableColumns(ChangeEvent event) {
    Table table = rows.table();
    return event.unavailable().stream()
        .filter(table::has)
        .map(table::nameOf)
        .collect(Collectors.joining(", "));
  }

  private String lackOfHandover(ChangeEvent event) {
    return "The database's row %.200s was %.200s before, and its event leaves out the unchanged values of %s. The delete of the old key, which would bring them, is not in the topic. Skip the record, and have Debezium take an incremental snapshot of the row."
        .formatted(
            event.identity().text(),
            requireNonNull(event.counterpart()).text(),
            unavailableColumns(event));
  }
}
