package dev.halite.stores.sources;

import static java.util.Objects.requireNonNull;

import dev.halite.config.columns.Field;
import dev.halite.config.sources.Source;
import dev.halite.plan.mutations.ArrivalOrder;
import dev.halite.plan.mutations.Mutation;
import dev.halite.plan.mutations.Origin;
import dev.halite.plan.mutations.SourceMutation;
import dev.halite.plan.mutations.SourceMutation.ChangeEvent;
import dev.halite.plan.mutations.SourceMutation.ReviewWaiting;
import dev.halite.plan.mutations.SourceMutation.RowWrite;
import dev.halite.plan.mutations.SourceRowId;
import dev.halite.plan.mutations.Transfer;
import dev.halite.serdes.rows.Provenance;
import dev.halite.stores.cells.Row;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Applies the mutations of sources to one partition. A record that it refuses goes to the rejects.
 */
public final class SourceApplier {
  private final SourceState state;
  private final PartitionRows rows;
  private final RowWrites writes;
  private final ChangeEventApplier events;
  private final RefusedRecords refusals;

  /**
   * The record of the last refused row. A reject holds a whole record, so one serves all its rows.
   */
  private @Nullable Origin lastRefused;

  public SourceApplier(SourceState state, PartitionRows rows) {
    this.state = state;
    this.rows = rows;
    writes = new RowWrites(state, rows);
    events = new ChangeEventApplier(state, rows, writes);
    refusals = new RefusedRecords(state, rows);
  }

  /** Applies a mutation. {@code row} is the row that it names, which a {@link RowWrite} needs. */
  public void apply(SourceMutation mutation, @Nullable Row row) {
    Origin origin = mutation.origin();
    if (mutation instanceof RowWrite write) {
      try {
        writes.apply(write, requireNonNull(row));
      } catch (RefusedException refused) {
        if (!origin.equals(lastRefused)) {
          refusals.refuse(origin, write.arrival(), write.write(), refused.reason());
        }
        lastRefused = origin;
      }
    } else if (mutation instanceof ChangeEvent event) {
      try {
        events.arrive(event, row);
      } catch (RefusedException refused) {
        refusals.refuse(origin, event.arrival(), event.write(), refused.reason());
      }
    } else if (mutation instanceof SourceMutation.AskHandover ask) {
      events.arrive(ask, null);
    } else if (mutation instanceof SourceMutation.Handover handover) {
      events.receive(handover);
    } else if (mutation instanceof SourceMutation.Link link) {
      new OwnKeyRow(origin.source(), link.identity(), state, rows).link(link);
    } else if (mutation instanceof SourceMutation.Unlink unlink) {
      new OwnKeyRow(origin.source(), unlink.identity(), state, rows).unlink(origin);
    } else if (mutation instanceof SourceMutation.LinkRows link) {
      state.startLinking(origin.source(), link.recordKey());
    } else if (mutation instanceof ReviewWaiting review) {
      review(review);
    } else {
      state.truncate(origin);
      state.waiting().queuesOf(origin.source()).forEach(this::retry);
    }
  }

  /** Takes over a part of the sources' state from the table's former layout. */
  public void takeOver(Transfer transfer) {
    if (transfer instanceof Transfer.CopiedNote note) {
      state.notes().put(note.key().bytes(), note.value() == null ? null : note.value().bytes());
    } else if (transfer instanceof Transfer.TruncateFloor floor) {
      state.raiseFloor(floor.origin());
    } else if (transfer instanceof Transfer.RefusalCounts counts) {
      state.addRefusalCounts(counts);
    } else if (transfer instanceof Transfer.StrayRecord stray) {
      Mutation.Put unknown =
          new Mutation.Put(
              List.of(),
              List.of(),
              Mutation.Mode.MERGE,
              new Mutation.Stamp(stray.origin().time(), false));
      refusals.refuse(stray.origin(), ArrivalOrder.IN_ORDER, unknown, stray.reason());
    }
  }

  /** Processes one row of a TRUNCATE scan. */
  public void truncate(long source, Row row) {
    writes.withoutTruncated(source, row);
  }

  /**
   * Processes one row of a LINK scan, which links rows older than the source's first event or than
   * the table's key.
   */
  public void link(long source, Row row) {
    List<Field> recordKey = state.recordKeyOf(source);
    Provenance own = row.head().provenanceOf(source);
    boolean isUnlinked = own != null && isOfMirror(own) && own.owner() == null;
    if ((!isUnlinked && row.head().provenances().stream().anyMatch(this::isOfMirror))
        || !rows.view().exists(row)
        || !recordKey.stream().allMatch(rows.table()::has)) {
      return;
    }
    List<Object> values =
        recordKey.stream()
            .flatMap(field -> Stream.ofNullable(rows.view().readerOf(field).read(row)))
            .toList();
    if (values.size() == recordKey.size()) {
      restored(
          rows.mark(
              row,
              new Provenance(
                  isUnlinked
                      ? requireNonNull(own).origin()
                      : RowWrites.unknownRecordOf(source, row),
                  isUnlinked || wasWrittenForIt(source, row),
                  false,
                  SourceRowId.textOf(values)),
              false));
    }
  }

  private boolean isOfMirror(Provenance provenance) {
    return provenance.written()
        && rows.table()
            .findSourceByLineage(provenance.source())
            .filter(Source::isMirror)
            .isPresent();
  }

  /** Whether the source wrote the row under release 0.1, or a source that has been dropped did. */
  private boolean wasWrittenForIt(long source, Row row) {
    return writes.isUnmarkedRowOf(source, row)
        || row.head().provenances().stream().anyMatch(each -> each.owner() != null);
  }

  /** Sends a link for a restored or newly linked row to each partition that follows it. */
  public void restored(Row row) {
    for (Provenance provenance : row.head().provenances()) {
      if (provenance.owner() != null) {
        rows.effects()
            .forward(
                new SourceMutation.Link(
                    provenance.origin(),
                    SourceRowId.ofRecordKey(provenance.owner()),
                    row.keyValues(),
                    ChangeEventApplier.portable(rows.view().cellsOf(row), rows.limits())));
      }
    }
  }

  private void review(ReviewWaiting review) {
    WaitingRecords waiting = state.waiting();
    for (WaitingRecords.WaitQueue queue : waiting.queuesOf(review.origin().source())) {
      retry(queue);
      for (WaitingRecords.Waiter waiter : waiting.blockedIn(queue)) {
        if (isChosen(waiter, review)) {
          reject(waiting.read(waiter));
          if (!queue.forKey()) {
            retry(queue);
          }
        }
      }
    }
  }

  private static boolean isChosen(WaitingRecords.Waiter waiter, ReviewWaiting review) {
    return switch (review.rejecting()) {
      case NONE -> false;
      case THAT_RECORD -> waiter.origin().isSameRecordAs(review.origin());
      case ALL_UP_TO_ITS_TIME -> waiter.since() <= review.origin().time();
    };
  }

  private void reject(WaitingRecords.Entry entry) {
    Mutation.Write write =
        entry.record() instanceof RowWrite row
            ? row.write()
            : ((ChangeEvent) entry.record()).write();
    state.waiting().remove(entry.waiter());
    refusals.reject(entry.waiter().origin(), write, entry.reason(), false);
  }

  private void retry(WaitingRecords.WaitQueue queue) {
    if (queue.forKey()) {
      writes.retry(queue);
    } else {
      events.retry(queue);
    }
  }
}
