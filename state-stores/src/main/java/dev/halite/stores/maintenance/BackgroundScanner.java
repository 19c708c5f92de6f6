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
 * Plans and runs the walks that a new definition calls for, one after another. A walk over rows
 * ends with the last row that there was when it started: later ones were written by the new
 * definition.
 */
public final class BackgroundScanner {
  private static final int KEYS_A_STEP = 1024;

  private final WriteContext workspace;
  private final WriteBuffer buffer;
  private final List<BackgroundScan> walks;

  public BackgroundScanner(WriteContext workspace) {
    this.workspace = workspace;
    buffer = workspace.buffer();
    walks = workspace.walks();
  }

  /**
   * Adds the walks that lead from one definition to the next, and drops those that no longer do.
   */
  public void plan(PartitionDefinition old, PartitionDefinition next) {
    walks.removeIf(walk -> walk.isUnfinishedFill() && !next.maintains(walk.subject()));
    if (next.eras().number() != old.eras().number()) {
      walks.removeIf(walk -> walk.purpose() == BackgroundScan.Purpose.SETTLE);
      walks.add(0, BackgroundScan.waiting(BackgroundScan.Purpose.SETTLE, 0));
    }
    for (Index index : next.table().storedIndexes()) {
      // If an index comes back while it is being purged, its new entries are purged too.
      boolean lacksEntries =
          workspace.rows() > 0 || walks.stream().anyMatch(walk -> walk.subject() == index.id());
      if (index.isMaintained() && !old.maintains(index.id()) && lacksEntries) {
        walks.add(BackgroundScan.waiting(BackgroundScan.Purpose.FILL, index.id()));
      }
    }
    for (Source source : old.table().sources()) {
      long lineage = source.lineage().id();
      Source now = next.table().findSourceByLineage(lineage).orElse(null);
      if (now == null) {
        walks.add(BackgroundScan.waiting(BackgroundScan.Purpose.FORGET_SOURCE, lineage));
      } else if (!now.options().topic().equals(source.options().topic())) {
        workspace.sources().forgetTruncate(lineage);
      }
    }
    for (Index index : old.table().storedIndexes()) {
      if (index.isMaintained() && !index.isRepartitioned() && !next.maintains(index.id())) {
        walks.add(BackgroundScan.waiting(BackgroundScan.Purpose.PURGE, index.id()));
      }
      if (index.code() != null && !next.maintains(index.id())) {
        walks.add(BackgroundScan.waiting(BackgroundScan.Purpose.FORGET, index.id()));
      }
    }
  }

  public boolean hasWork() {
    return walks.stream().anyMatch(BackgroundScanner::isWork);
  }

  public boolean isSettling() {
    return walks.stream().anyMatch(walk -> walk.purpose() == BackgroundScan.Purpose.SETTLE);
  }

  /** Takes the first walk at least one key further. */
  public void step(RowWriter writer, long now, TableStore.Effects effects, Deadline deadline) {
    SourceApplier sources =
        new SourceApplier(workspace.sources(), new RowApplier(writer, now, effects));
    int place = Iterables.indexOf(walks, BackgroundScanner::isWork);
    BackgroundScan walk = walks.get(place);
    BackgroundScan.Rest rest = walk.rest() != null ? walk.rest() : wholeRangeOf(walk);
    long expected = walk.rest() != null ? walk.expected() : workspace.rows();
    WriteBuffer.Slice slice = buffer.slice(rest.from().bytes(), rest.to().bytes(), KEYS_A_STEP);
    List<KeyValueChange> records = slice.changes();
    int visited = 0;
    while (visited < records.size() && (visited == 0 || !deadline.hasPassed())) {
      KeyValueChange record = records.get(visited++);
      switch (walk.purpose()) {
        case FILL -> {
          if (!writer.fill(walk.subject(), rowOf(record, writer), now, effects)) {
            walks.set(
                place, BackgroundScan.waiting(BackgroundScan.Purpose.GIVEN_UP, walk.subject()));
            return;
          }
        }
        case SETTLE -> writer.refresh(rowOf(record, writer), now, effects);
        case TRUNCATE -> sources.truncate(walk.subject(), rowOf(record, writer));
        case LINK -> sources.link(walk.subject(), rowOf(record, writer));
        case PURGE, FORGET -> buffer.put(record.key(), null);
        case FORGET_SOURCE -> workspace.sources().notes().remove(record.key());
        case GIVEN_UP -> throw new IllegalStateException("This walk has no steps.");
      }
    }
    if (visited == records.size() && !slice.hasMore()) {
      walks.remove(place);
      if (walk.purpose() == BackgroundScan.Purpose.FORGET_SOURCE) {
        workspace.sources().forget(walk.subject());
      }
    } else {
      Binary from = new Binary(WriteBuffer.successorOf(records.get(visited - 1).key()));
      BackgroundScan.Rest left = new BackgroundScan.Rest(from, rest.to());
      walks.set(
          place,
          new BackgroundScan(
              walk.purpose(), walk.subject(), left, walk.visited() + visited, expected));
    }
  }

  private static boolean isWork(BackgroundScan walk) {
    return walk.purpose() != BackgroundScan.Purpose.GIVEN_UP;
  }

  private BackgroundScan.Rest wholeRangeOf(BackgroundScan walk) {
    byte[] prefix =
        switch (walk.purpose()) {
          case PURGE -> Keyspace.index(walk.subject());
          case FORGET -> Keyspace.accounts(walk.subject());
          case FORGET_SOURCE -> Keyspace.notes(walk.subject());
          case FILL, SETTLE, TRUNCATE, LINK, GIVEN_UP -> Keyspace.heads();
        };
    byte[] end = buffer.endOf(prefix, Keyspace.endOf(prefix));
    return new BackgroundScan.Rest(new Binary(prefix), new Binary(end));
  }

  private static Row rowOf(KeyValueChange head, RowWriter writer) {
    return writer.rows().of(() -> Keyspace.rowKeyOfHead(head.key()), null, head.value());
  }
}
