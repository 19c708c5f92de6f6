package dev.halite.topology.backups;

import static java.util.Objects.requireNonNull;

import dev.halite.config.catalog.Catalog;
import dev.halite.config.catalog.Table;
import dev.halite.config.errors.ErrorCode;
import dev.halite.config.errors.HaliteException;
import dev.halite.config.limits.Deadline;
import dev.halite.config.sources.Source;
import dev.halite.serdes.records.RecordCodec;
import dev.halite.stores.partition.RowCopy;
import dev.halite.stores.partition.TableStore;
import dev.halite.topology.barriers.VisibilityWaiter;
import dev.halite.topology.catalog.CatalogLog;
import dev.halite.topology.requests.PartitionRequest;
import dev.halite.topology.requests.PartitionResponse;
import dev.halite.topology.routing.Router;
import dev.halite.topology.sources.SavedPositions;
import dev.halite.topology.sources.SourceReports;
import java.time.Clock;
import java.time.Duration;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads a cluster for a backup while it runs, table by table in the order of their ids.
 *
 * <p>For each table, a backup takes the sources' positions, waits until all records before them are
 * visible, copies the rows and then the mirrors' notes, and reads the definition last. So the rows
 * are no older than the positions, and the definition is no older than the rows.
 */
public record Backups(
    CatalogLog catalog,
    Router router,
    VisibilityWaiter visibility,
    SavedPositions positions,
    Clock clock) {
  private static final byte[] FIRST_KEY = {};
  private static final Duration USUAL_LAG = Duration.ofHours(1);

  /** The reply to one request of a backup. */
  public sealed interface Step {}

  /**
   * Some of a table's rows.
   *
   * @param definition set in the table's last step
   */
  public record Part(
      String tableId,
      String table,
      long rows,
      List<byte[]> batches,
      byte @Nullable [] definition,
      byte[] cursor)
      implements Step {}

  /** The last step. Tables that it does not list have been dropped since they were copied. */
  public record End(byte[] databases, List<String> tableIds) implements Step {}

  /**
   * Where a backup continues: in this table or, if it was dropped, at the start of the next.
   *
   * @param tableId the table's lineage id
   * @param layoutId the id that the table had when it was started
   * @param partition the partition, plus the partition count in the pass that copies mirrors' notes
   * @param since roughly the earliest time of any record after the saved positions
   * @param saved the sources' positions; null until the table has been started
   */
  record Cursor(
      long tableId,
      long layoutId,
      int partition,
      byte[] from,
      long since,
      @Nullable Map<Long, Map<Integer, byte[]>> saved) {
    static Cursor before(long tableId) {
      return new Cursor(tableId, 0, 0, FIRST_KEY, 0, null);
    }
  }

  /** The first step or, given the cursor of a part, the one after it. */
  public Step next(byte @Nullable [] after, Deadline deadline) {
    Cursor cursor =
        after == null
            ? Cursor.before(0)
            : BackupMetadata.decode(after, RecordCodec.message(Cursor.class));
    while (true) {
      Catalog now = catalog.current();
      requireNoRestore(now);
      Table table =
          visibleIn(now)
              .filter(each -> each.lineageId() >= cursor.tableId())
              .min(Comparator.comparingLong(Table::lineageId))
              .orElse(null);
      if (table == null) {
        return new End(
            BackupMetadata.encode(
                new BackupMetadata.Databases(now.databases(), now.followed(), now.views()),
                BackupMetadata.DATABASES),
            visibleIn(now).map(each -> String.valueOf(each.lineageId())).toList());
      }
      try {
        return copy(
            table,
            table.lineageId() == cursor.tableId() ? cursor : Cursor.before(table.lineageId()),
            deadline);
      } catch (HaliteException failure) {
        if (catalog.latest().findCurrent(table).isPresent()) {
          throw failure;
        }
      }
    }
  }

  private Part copy(Table table, Cursor at, Deadline deadline) {
    if (at.saved() != null && at.layoutId() != table.id()) {
      throw changedLayout(table);
    }
    long since = at.saved() != null ? at.since() : clock.millis() - USUAL_LAG.toMillis();
    int steps =
        table.partitions()
            * (table.sources().stream().anyMatch(Source::isMirror)
                    || at.partition() >= table.partitions()
                ? 2
                : 1);
    Map<Long, Map<Integer, byte[]>> saved =
        at.saved() != null ? at.saved() : start(table, deadline);
    if (at.partition() < 0 || at.partition() >= steps) {
      throw ErrorCode.BAD_REQUEST.error("The cursor is not one that this backup gave.");
    }
    int partition = at.partition() % table.partitions();
    PartitionRequest request =
        at.partition() < table.partitions()
            ? new PartitionRequest.Copy(at.from())
            : new PartitionRequest.CopyNotes(at.from(), since);
    RowCopy copy =
        requireNonNull(
                router
                    .ask(
                        Router.Target.of(table, null, Set.of(partition)),
                        request,
                        PartitionResponse.Copied.class,
                        deadline)
                    .get(partition))
            .copy();
    byte[] definition = null;
    Cursor next;
    if (copy.next() != null) {
      next = new Cursor(table.lineageId(), table.id(), at.partition(), copy.next(), since, saved);
    } else if (at.partition() + 1 < steps) {
      next = new Cursor(table.lineageId(), table.id(), at.partition() + 1, FIRST_KEY, since, saved);
    } else {
      next = Cursor.before(table.lineageId() + 1);
      definition =
          BackupMetadata.encode(
              new BackupMetadata.Definition(newest(table, deadline), saved),
              BackupMetadata.DEFINITION);
    }
    return new Part(
        String.valueOf(table.lineageId()),
        table.database() + "." + table.name(),
        copy.rows(),
        copy.batches(),
        definition,
        BackupMetadata.encode(next, RecordCodec.message(Cursor.class)));
  }

  private Map<Long, Map<Integer, byte[]>> start(Table table, Deadline deadline) {
    Map<Long, Map<Integer, byte[]>> saved = new TreeMap<>();
    table.sources().forEach(source -> saved.put(source.id(), positions.save(source, deadline)));
    // A mirror's records take up to two hops. Positions are set back to the first record that still
    // waits in the table, so that a restore reads it again.
    for (int hop = table.sources().stream().anyMatch(Source::isMirror) ? 2 : 1; hop > 0; hop--) {
      visibility.awaitTable(table, deadline);
      Collection<TableStore.Progress> partitions =
          visibility.awaitAdopted(table, deadline).values();
      table
          .sources()
          .forEach(
              source ->
                  saved.computeIfPresent(
                      source.id(),
                      (id, at) ->
                          SavedPositions.noLaterThan(
                              at, SourceReports.of(source, partitions).heldBackFrom())));
    }
    return saved;
  }

  /**
   * Returns the newest definition that any partition uses, which this node may have yet to read.
   */
  private Table newest(Table table, Deadline deadline) {
    long version =
        visibility.awaitAdopted(table, deadline).values().stream()
            .mapToLong(TableStore.Progress::tableVersion)
            .max()
            .orElseThrow();
    Table newest =
        catalog
            .await(read -> read.version() >= version, deadline)
            .findTable(table.id())
            .orElse(table);
    if (newest.isRetired()) {
      throw changedLayout(table);
    }
    return newest;
  }

  private static Stream<Table> visibleIn(Catalog catalog) {
    return catalog.tables().stream().filter(table -> !table.isHidden());
  }

  private static HaliteException changedLayout(Table table) {
    return ErrorCode.BAD_REQUEST.error(
        "Table %s.%s changed its layout while the backup was reading it. Run the backup again.",
        table.database(), table.name());
  }

  private static void requireNoRestore(Catalog now) {
    if (now.findDatabase(Catalog.RESTORE_DATABASE).isPresent()) {
      throw ErrorCode.BAD_REQUEST.error(
          "A restore into this cluster has not finished. Let it finish, run it again, or give it up"
              + " with DROP DATABASE %s.",
          Catalog.RESTORE_DATABASE);
    }
  }
}
