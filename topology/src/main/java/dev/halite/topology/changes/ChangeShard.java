package dev.halite.topology.changes;

import static java.util.Objects.requireNonNull;

import dev.halite.config.catalog.Catalog;
import dev.halite.config.catalog.Table;
import dev.halite.config.limits.Deadline;
import dev.halite.serdes.changes.ChangeRecord;
import dev.halite.topology.catalog.CatalogLog;
import dev.halite.topology.kafka.Address;
import dev.halite.topology.kafka.AppliedOffset;
import dev.halite.topology.kafka.KafkaClients;
import dev.halite.topology.requests.PartitionRequest;
import dev.halite.topology.requests.PartitionResponse;
import dev.halite.topology.streams.PartitionTask;
import dev.halite.topology.streams.TaskContext;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/**
 * Publishes one shard of a shared pool's log of changes. If a table's topic is not ready, the shard
 * passes over that table's records and logs them as {@link Unpublished}, in the same transaction.
 * It reads them again once the topic is ready, so a table's changes stay in order and hold up no
 * other's.
 */
final class ChangeShard implements PartitionTask {
  private static final Duration BUSY_PERIOD = Duration.ofMillis(20);
  private static final Duration WAITING_PERIOD = Duration.ofSeconds(1);
  private static final Duration KAFKA_WAIT = Duration.ofSeconds(5);

  private final TopicPartition log;
  private final CatalogLog catalog;
  private final KafkaClients kafka;
  private final ChangeTargets targets;
  private final LogReader reader;
  private final Map<Long, Unpublished> unpublished = new HashMap<>();

  /** The tables whose entries in {@link #unpublished} have changed in the open transaction. */
  private final Set<Long> unlogged = new HashSet<>();

  private @Nullable TaskContext context;

  ChangeShard(
      TopicPartition log,
      CatalogLog catalog,
      KafkaClients kafka,
      ChangeTargets targets,
      LogReader reader) {
    this.log = log;
    this.catalog = catalog;
    this.kafka = kafka;
    this.targets = targets;
    this.reader = reader;
  }

  /** The state is small, and is restored into memory at each start. */
  @Override
  public OptionalLong durableOffset() {
    return OptionalLong.empty();
  }

  @Override
  public List<AppliedOffset> appliedOffsets() {
    return List.of();
  }

  @Override
  public void restore(long offset, byte[] key, byte @Nullable [] value) {
    Unpublished.restore(unpublished, key, value);
  }

  @Override
  public void activate(TaskContext owner) {
    context = owner;
    scheduleCatchUp(BUSY_PERIOD);
  }

  @Override
  public void process(ConsumerRecord<byte[], byte[]> record) {
    long table = Address.tenantOf(requireNonNull(record.key()));
    Unpublished earlier = unpublished.get(table);
    if (earlier != null) {
      set(table, earlier.through(record.offset()));
    } else if (!publish(table, record)) {
      set(table, new Unpublished(record.offset(), record.offset(), null));
      scheduleCatchUp(BUSY_PERIOD);
    }
  }

  @Override
  public void beforeCommit(TaskContext owner) {
    for (long table : unlogged) {
      Unpublished left = unpublished.get(table);
      owner.log(Address.prefixOf(table), left == null ? null : left.encode());
    }
    unlogged.clear();
  }

  @Override
  public void committed(long logOffset) {}

  @Override
  public void deactivate() {}

  @Override
  public boolean isCurrent() {
    return true;
  }

  @Override
  public PartitionResponse answer(PartitionRequest request, Deadline deadline) {
    throw new IllegalStateException("A publisher has no answers");
  }

  @Override
  public void close() {}

  /** Returns false if the record must wait. It is skipped if its table no longer publishes. */
  private boolean publish(long id, ConsumerRecord<byte[], byte[]> record) {
    ChangeRecord change = ChangeRecord.decode(requireNonNull(record.value()));
    Catalog latest = catalog.latest();
    Table table = latest.findTable(id).orElse(null);
    if (latest.version() < change.tableVersion()) {
      return false;
    } else if (table == null || table.options().changeTopic() == null) {
      return true;
    }
    // After a loss of the catalog's end, a change can name a version that its table never gets.
    ChangeTarget target = targets.find(table, Math.min(change.tableVersion(), table.version()));
    if (target == null) {
      return false;
    }
    ProducerRecord<byte[], byte[]> published;
    try {
      published = target.recordOf(record, change);
    } catch (RuntimeException e) {
      targets.fail(table, e);
      return false;
    }
    requireNonNull(context).send(published);
    return true;
  }

  private void scheduleCatchUp(Duration period) {
    if (!unpublished.isEmpty()) {
      requireNonNull(context).schedule(period, this::catchUp);
    }
  }

  private void catchUp() {
    Set<Long> ready = new HashSet<>();
    Catalog latest = catalog.latest();
    Map.copyOf(unpublished)
        .forEach(
            (id, left) -> {
              Table table =
                  latest
                      .findTable(id)
                      .filter(found -> found.options().changeTopic() != null)
                      .orElse(null);
              // Without a topic, reading the records shows whether they are obsolete or the catalog
              // lags.
              if (table == null || targets.find(table, 0) != null) {
                ready.add(id);
              } else {
                Optional.ofNullable(targets.failureOf(table))
                    .map(left::failing)
                    .ifPresent(failing -> set(id, failing));
              }
            });
    if (!ready.isEmpty()) {
      publishNextBatch(ready);
    }
    boolean allFail = unpublished.values().stream().allMatch(left -> left.failure() != null);
    scheduleCatchUp(allFail ? WAITING_PERIOD : BUSY_PERIOD);
  }

  /** Reads on from the earliest of some tables' unpublished records, for all of them at once. */
  private void publishNextBatch(Set<Long> tables) {
    long from =
        tables.stream()
            .mapToLong(id -> requireNonNull(unpublished.get(id)).first())
            .min()
            .orElseThrow();
    LogReader.Batch batch = reader.read(log, from);
    for (ConsumerRecord<byte[], byte[]> record : batch.records()) {
      long id = Address.tenantOf(requireNonNull(record.key()));
      Unpublished left = tables.contains(id) ? unpublished.get(id) : null;
      if (left != null && left.holds(record.offset()) && !publish(id, record)) {
        set(id, left.from(record.offset()));
        tables.remove(id);
      }
    }
    // The log ends before the records only if Kafka has lost them.
    boolean lost = batch.next() <= from && kafka.endOffset(log, Deadline.after(KAFKA_WAIT)) <= from;
    for (long id : tables) {
      set(id, lost ? null : requireNonNull(unpublished.get(id)).from(batch.next()));
    }
    requireNonNull(context).commitSoon();
  }

  private void set(long table, @Nullable Unpublished left) {
    Unpublished before = left == null ? unpublished.remove(table) : unpublished.put(table, left);
    if (!Objects.equals(before, left)) {
      unlogged.add(table);
    }
  }
}
