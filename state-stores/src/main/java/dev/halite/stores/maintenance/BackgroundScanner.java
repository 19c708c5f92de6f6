package dev.halite.stores.maintenance;

import com.google.common.collect.Iterables;
import dev.halite.config.indexes.Index;
import dev.halite.config.limits.Deadline;
import dev.halite.config.sources.Source;
import dev.halite.config.values.Binary;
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
  }

  public boolean hasWork() {
    return scans.stream().anyMatch(BackgroundScanner::isWork);
  }

  public boolean isSettling() {
    return scans.stream().anyMatch(scan -> scan.purpose() == BackgroundScan.Purpose.SETTLE);
  }

  /** Advances the first scan by at least one key. */
  public void step(RowWriter writer, long now, TableStore.Effects effects, Deadline deadline) {
    SourceApplier sources =
        new SourceApplier(context.sources(), new RowApplier(writer, now, effects));
    int place = Iterables.indexOf(scans, BackgroundScanner::isWork);
    BackgroundScan scan = scans.get(place);
    BackgroundScan.KeyRange remaining =
        scan.remaining() != null ? scan.remaining() : wholeRangeOf(scan);
    long expected = scan.remaining() != null ? scan.expected() : context.rows();
    WriteBuffer.Slice slice =
        buffer.slice(remaining.from().bytes(), remaining.to().bytes(), KEYS_A_STEP);
    List<KeyValueChange> records = slice.changes();
    int visited = 0;
    while (visited < records.size() && (visited == 0 || !deadline.hasPassed())) {
      KeyValueChange record = records.get(visited++);
      switch (scan.purpose()) {
        case FILL -> {
          if (!writer.backfill(scan.subject(), rowOf(record, writer), now, effects)) {
            scans.set(
                place, BackgroundScan.waiting(BackgroundScan.Purpose.GIVEN_UP, scan.subject()));
            return;
          }
        }
        case SETTLE -> writer.refresh(rowOf(record, writer), now, effects);
        case TRUNCATE -> sources.truncate(scan.subject(), rowOf(record, writer));
        case LINK -> sources.link(scan.subject(), rowOf(record, writer));
        case PURGE, FORGET -> buffer.put(record.key(), null);
        case FORGET_SOURCE -> context.sources().notes().remove(record.key());
        case GIVEN_UP -> throw new IllegalStateException("This scan has no steps.");
      }
    }
    if (visited == records.size() && !slice.hasMore()) {
      scans.remove(place);
      if (scan.purpose() == BackgroundScan.Purpose.FORGET_SOURCE) {
        context.sources().forget(scan.subject());
      }
    } else {
      Binary from = new Binary(WriteBuffer.successorOf(records.get(visited - 1).key()));
      BackgroundScan.KeyRange left = new BackgroundScan.KeyRange(from, remaining.to());
      scans.set(
          place,
          new BackgroundScan(
              scan.purpose(), scan.subject(), left, scan.visited() + visited, expected));
    }
  }

  private static boolean isWork(BackgroundScan scan) {
    return scan.purpose() != BackgroundScan.Purpose.GIVEN_UP;
  }

  private BackgroundScan.KeyRange wholeRangeOf(BackgroundScan scan) {
    byte[] prefix =
        switch (scan.purpose()) {
          case PURGE -> Keyspace.index(scan.subject());
          case FORGET -> Keyspace.indexState(scan.subject());
          case FORGET_SOURCE -> Keyspace.notes(scan.subject());
          case FILL, SETTLE, TRUNCATE, LINK, GIVEN_UP -> Keyspace.heads();
        };
    byte[] end = buffer.endOf(prefix, Keyspace.endOf(prefix));
    return new BackgroundScan.KeyRange(new Binary(prefix), new Binary(end));
  }

  private static Row rowOf(KeyValueChange head, RowWriter writer) {
    return writer.rows().of(() -> Keyspace.rowKeyOfHead(head.key()), null, head.value());
  }
}
