package dev.halite.stores.maintenance;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.halite.config.catalog.LayoutChange;
import dev.halite.config.catalog.Table;
import dev.halite.config.indexes.Index;
import dev.halite.config.limits.Deadline;
import dev.halite.config.sources.Source;
import dev.halite.config.values.Binary;
import dev.halite.plan.mutations.Transfer;
import dev.halite.stores.cells.Row;
import dev.halite.stores.layout.BackgroundScan;
import dev.halite.stores.layout.Keyspace;
import dev.halite.stores.layout.PartitionDefinition;
import dev.halite.stores.logged.KeyValueChange;
import dev.halite.stores.logged.WriteBuffer;
import dev.halite.stores.partition.TableStore;
import dev.halite.stores.sources.SourceApplier;
import dev.halite.stores.writes.RowApplier;
import dev.halite.stores.writes.RowWriter;
import dev.halite.stores.writes.WriteContext;
import java.util.List;

/**
 * Plans the {@link BackgroundScan}s that a new definition needs, and runs them one after another. A
 * scan of rows ends at the last row that existed when it started, since later rows were written
 * under the new definition.
 */
public final class BackgroundScanner {
  private static final int KEYS_A_STEP = 1024;

  private final WriteContext context;
  private final WriteBuffer buffer;
  private final List<BackgroundScan> scans;

  public BackgroundScanner(WriteContext context) {
    this.context = context;
    buffer = context.buffer();
    scans = context.scans();
  }

  /** Adds the scans that a change of definition needs, and drops those that it makes obsolete. */
  public void plan(PartitionDefinition old, PartitionDefinition next) {
    scans.removeIf(scan -> scan.isUnfinishedFill() && !next.maintains(scan.subject()));
    if (next.history().number() != old.history().number()) {
      scans.removeIf(scan -> scan.purpose() == BackgroundScan.Purpose.SETTLE);
      scans.add(0, BackgroundScan.waiting(BackgroundScan.Purpose.SETTLE, 0));
    }
    for (Index index : next.table().storedIndexes()) {
      // If an index is enabled again during its purge, the purge removes its new entries too.
      boolean lacksEntries =
          context.rows() > 0 || scans.stream().anyMatch(scan -> scan.subject() == index.id());
      if (index.isMaintained() && !old.maintains(index.id()) && lacksEntries) {
        scans.add(BackgroundScan.waiting(BackgroundScan.Purpose.FILL, index.id()));
      }
    }
    for (Source source : old.table().sources()) {
      long lineage = source.lineage().id();
      Source now = next.table().findSourceByLineage(lineage).orElse(null);
      if (now == null) {
        scans.add(BackgroundScan.waiting(BackgroundScan.Purpose.FORGET_SOURCE, lineage));
      } else if (!now.options().topic().equals(source.options().topic())) {
        context.sources().forgetTruncate(lineage);
      }
    }
    for (Index index : old.table().storedIndexes()) {
      if (index.isMaintained() && !index.isRepartitioned() && !next.maintains(index.id())) {
        scans.add(BackgroundScan.waiting(BackgroundScan.Purpose.PURGE, index.id()));
      }
      if (index.code() != null && !next.maintains(index.id())) {
        scans.add(BackgroundScan.waiting(BackgroundScan.Purpose.FORGET, index.id()));
      }
    }
    planCopy(old, next);
  }

  private void planCopy(PartitionDefinition old, PartitionDefinition next) {
    Table table = next.table();
    LayoutChange change = table.change();
    if (old.table().isShadow() && !table.isShadow()) {
      scans.add(BackgroundScan.waiting(BackgroundScan.Purpose.FORGET_COPY, 0));
    }
    if (change != null
        && next.maintains(change.targetId())
        && (table.isRetired()
            ? !old.table().isRetired() && !change.keepsKeysOf(table)
            : !old.maintains(change.targetId()))) {
      scans.add(BackgroundScan.waiting(BackgroundScan.Purpose.COPY, change.targetId()));
    }
  }

  public boolean hasWork() {
    return scans.stream().anyMatch(BackgroundScanner::isWork);
  }

  public boolean isSettling() {
    return scans.stream().anyMatch(scan -> scan.purpose() == BackgroundScan.Purpose.SETTLE);
  }

  /** Advances the first scan by at least one key. */
  public void step(RowWriter writer, long now, TableStore.Effects effects, Deadline deadline) {
    advance(
        Iterables.indexOf(scans, BackgroundScanner::isWork),
        Long.MAX_VALUE,
        writer,
        now,
        effects,
        deadline);
  }

  /**
   * Advances the scan of a change of layout, if there is one, by the step's bytes or until the
   * deadline.
   */
  public void step(
      Transfer.Step step,
      RowWriter writer,
      long now,
      TableStore.Effects effects,
      Deadline deadline) {
    long left = step.bytes();
    do {
      int place =
          Iterables.indexOf(scans, scan -> scan.isPaced() && scan.subject() == step.subject());
      if (place < 0) {
        return;
      }
      left -= advance(place, left, writer, now, effects, deadline);
      writer.flush(effects);
    } while (left > 0 && !deadline.hasPassed());
  }

  /** Returns about how many bytes it has read. */
  @CanIgnoreReturnValue
  private long advance(
      int place,
      long mostBytes,
      RowWriter writer,
      long now,
      TableStore.Effects effects,
      Deadline deadline) {
    SourceApplier sources =
        new SourceApplier(context.sources(), new RowApplier(writer, now, effects));
    BackgroundScan scan = scans.get(place);
    BackgroundScan.KeyRange remaining =
        scan.remaining() != null ? scan.remaining() : wholeRangeOf(scan);
    long expected = scan.remaining() != null ? scan.expected() : context.rows();
    WriteBuffer.Slice slice =
        buffer.slice(remaining.from().bytes(), remaining.to().bytes(), KEYS_A_STEP);
    List<KeyValueChange> records = slice.changes();
    int visited = 0;
    long bytes = 0;
    while (visited < records.size()
        && (visited == 0 || (bytes < mostBytes && !deadline.hasPassed()))) {
      KeyValueChange record = records.get(visited++);
      bytes += record.key().length + requireNonNull(record.value()).length;
      switch (scan.purpose()) {
        case FILL -> {
          if (!writer.backfill(scan.subject(), rowOf(record, writer), now, effects)) {
            scans.set(
                place, BackgroundScan.waiting(BackgroundScan.Purpose.GIVEN_UP, scan.subject()));
            return bytes;
          }
        }
        case COPY -> {
          Row row = rowOf(record, writer);
          writer.backfill(scan.subject(), row, now, effects);
          bytes += row.separateBytes();
        }
        case COPY_NOTES -> context.sources().notes().touch(record.key(), record.value());
        case SETTLE -> writer.refresh(rowOf(record, writer), now, effects);
        case TRUNCATE -> sources.truncate(scan.subject(), rowOf(record, writer));
        case LINK -> sources.link(scan.subject(), rowOf(record, writer));
        case PURGE, FORGET, FORGET_COPY -> buffer.put(record.key(), null);
        case FORGET_SOURCE -> context.sources().notes().remove(record.key());
        case GIVEN_UP -> throw new IllegalStateException("This scan has no steps.");
      }
    }
    if (visited == records.size() && !slice.hasMore()) {
      scans.remove(place);
      if (scan.purpose() == BackgroundScan.Purpose.FORGET_SOURCE) {
        context.sources().forget(scan.subject());
      } else if (scan.purpose() == BackgroundScan.Purpose.COPY
          && writer.definition().table().isChanging(LayoutChange.Phase::isCopying)) {
        scans.add(BackgroundScan.waiting(BackgroundScan.Purpose.COPY_NOTES, scan.subject()));
      }
    } else {
      Binary from = new Binary(WriteBuffer.successorOf(records.get(visited - 1).key()));
      BackgroundScan.KeyRange left = new BackgroundScan.KeyRange(from, remaining.to());
      scans.set(
          place,
          new BackgroundScan(
              scan.purpose(), scan.subject(), left, scan.visited() + visited, expected));
    }
    return bytes;
  }

  private static boolean isWork(BackgroundScan scan) {
    return scan.purpose() != BackgroundScan.Purpose.GIVEN_UP && !scan.isPaced();
  }

  private BackgroundScan.KeyRange wholeRangeOf(BackgroundScan scan) {
    byte[] prefix =
        switch (scan.purpose()) {
          case PURGE -> Keyspace.index(scan.subject());
          case FORGET -> Keyspace.indexState(scan.subject());
          case FORGET_SOURCE -> Keyspace.notes(scan.subject());
          case COPY_NOTES -> Keyspace.notes();
          case FORGET_COPY -> Keyspace.copyState();
          case FILL, COPY, SETTLE, TRUNCATE, LINK, GIVEN_UP -> Keyspace.heads();
        };
    byte[] end = buffer.endOf(prefix, Keyspace.endOf(prefix));
    return new BackgroundScan.KeyRange(new Binary(prefix), new Binary(end));
  }

  private static Row rowOf(KeyValueChange head, RowWriter writer) {
    return writer.rows().of(() -> Keyspace.rowKeyOfHead(head.key()), null, head.value());
  }
}
