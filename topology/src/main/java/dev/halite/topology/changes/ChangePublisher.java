package dev.halite.topology.changes;

import static java.util.Objects.requireNonNull;

import dev.halite.config.catalog.Table;
import dev.halite.config.limits.Deadline;
import dev.halite.serdes.changes.ChangeRecord;
import dev.halite.topology.catalog.CatalogLog;
import dev.halite.topology.streams.StatelessTask;
import dev.halite.topology.streams.TaskContext;
import java.time.Duration;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;

/**
 * Publishes the changes of one partition of a table that has a pool of its own. Any failure aborts
 * its transaction and restarts its pipeline, so the changes wait and none is skipped.
 */
final class ChangePublisher implements StatelessTask {
  private static final Duration LIMIT = Duration.ofSeconds(5);

  private final CatalogLog catalog;
  private final ChangeTarget.Opener opener;
  private Table table;
  private @Nullable ChangeTarget target;
  private @Nullable TaskContext context;

  ChangePublisher(Table table, CatalogLog catalog, ChangeTarget.Opener opener) {
    this.table = table;
    this.catalog = catalog;
    this.opener = opener;
  }

  @Override
  public void activate(TaskContext owner) {
    context = owner;
  }

  @Override
  public void process(ConsumerRecord<byte[], byte[]> record) {
    ChangeRecord change = ChangeRecord.decode(requireNonNull(record.value()));
    if (change.tableVersion() > table.version()) {
      table =
          catalog
              .await(known -> known.version() >= change.tableVersion(), Deadline.after(LIMIT))
              .findTable(table.id())
              .orElse(table);
      target = null;
    }
    if (table.options().changeTopic() == null || change.tableVersion() > table.version()) {
      // The table has lost its change topic, or has been dropped; this pipeline is about to stop.
      return;
    }
    if (target == null) {
      target = opener.open(table);
    }
    requireNonNull(context).send(target.recordOf(record, change));
  }

  @Override
  public void beforeCommit(TaskContext owner) {}

  @Override
  public void deactivate() {}
}
