package dev.halite.topology.changes;

import static java.util.Objects.requireNonNull;

import dev.halite.config.catalog.Table;
import dev.halite.config.limits.Deadline;
import dev.halite.serdes.changes.ChangeEncoder;
import dev.halite.serdes.changes.RowChange;
import dev.halite.serdes.registry.RegistryClient;
import dev.halite.topology.catalog.CatalogLog;
import dev.halite.topology.kafka.Topics;
import dev.halite.topology.streams.StatelessTask;
import dev.halite.topology.streams.TaskContext;
import java.time.Duration;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.jspecify.annotations.Nullable;

/**
 * Publishes the changes of one table partition. Any failure aborts its transaction and restarts its
 * pipeline, so the changes wait and none is skipped.
 */
final class ChangePublisher implements StatelessTask {
  private static final Duration LIMIT = Duration.ofSeconds(5);

  private final CatalogLog catalog;
  private final Topics topics;
  private final RegistryClient registry;
  private Table table;
  private @Nullable ChangeEncoder encoder;
  private @Nullable TaskContext context;

  ChangePublisher(Table table, CatalogLog catalog, Topics topics, RegistryClient registry) {
    this.table = table;
    this.catalog = catalog;
    this.topics = topics;
    this.registry = registry;
  }

  @Override
  public void activate(TaskContext owner) {
    context = owner;
  }

  @Override
  public void process(ConsumerRecord<byte[], byte[]> record) {
    RowChange change = RowChange.decode(requireNonNull(record.value()));
    if (change.tableVersion() > table.version()) {
      table =
          catalog
              .await(known -> known.version() >= change.tableVersion(), Deadline.after(LIMIT))
              .findTable(table.id())
              .orElse(table);
      encoder = null;
    }
    String topic = table.options().changeTopic();
    if (topic == null || change.tableVersion() > table.version()) {
      // The table has lost its change topic, or has been dropped; this pipeline is about to stop.
      return;
    }
    if (encoder == null) {
      topics.createChangeTopic(table, Deadline.after(LIMIT));
      encoder = new ChangeEncoder(table, topic, registry);
    }
    requireNonNull(context)
        .send(new ProducerRecord<>(topic, encoder.key(change), encoder.value(change)));
  }

  @Override
  public void beforeCommit(TaskContext owner) {}

  @Override
  public void deactivate() {}
}
