package dev.halite.topology.rejects;

import com.google.common.collect.Range;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.halite.config.catalog.Catalog;
import dev.halite.config.catalog.Table;
import dev.halite.config.limits.Deadline;
import dev.halite.topology.kafka.KafkaClients;
import dev.halite.topology.kafka.TopicNames;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Function;
import org.apache.kafka.common.TopicPartition;

/** Opens the rejects of tables, and keeps a {@link RejectIndex} for each pool. Thread-safe. */
public final class RejectLogs {
  private final KafkaClients kafka;
  private final TopicNames names;
  private final Map<String, Guarded> indexes = new ConcurrentHashMap<>();

  private record Guarded(RejectIndex index, Lock lock) {}

  public RejectLogs(KafkaClients kafka, TopicNames names) {
    this.kafka = kafka;
    this.names = names;
  }

  public RejectLog open(Table table, Deadline deadline) {
    if (table.isPooled()) {
      return openIn(table, table.lineageId(), deadline);
    }
    RejectTopic topic = new RejectTopic(kafka, names.rejects(table), deadline);
    long start = Math.min(topic.start(), topic.end());
    return new RejectLog(
        topic,
        null,
        new RejectIndex.Extent(List.of(Range.closedOpen(start, topic.end())), Map.of()));
  }

  /** Opens the rejects that a table of some lineage has, or has left, in a neighbour's pool. */
  public RejectLog openIn(Table neighbour, long lineage, Deadline deadline) {
    RejectTopic topic = new RejectTopic(kafka, names.rejects(neighbour), deadline);
    try {
      return new RejectLog(topic, lineage, read(topic, index -> index.extentOf(lineage), deadline));
    } catch (RuntimeException failure) {
      topic.close();
      throw failure;
    }
  }

  /** The lineages of the tables that have rejects in a pooled table's pool, dropped ones too. */
  public Set<Long> tablesWithRejectsIn(Table neighbour, Deadline deadline) {
    try (RejectTopic topic = new RejectTopic(kafka, names.rejects(neighbour), deadline)) {
      return read(topic, RejectIndex::tables, deadline);
    }
  }

  /** Forgets the indexes of pools that have gone. */
  public void forgetDropped(Catalog catalog) {
    indexes.keySet().removeIf(topic -> names.ownerOf(topic).orElseThrow().isGoneFrom(catalog));
  }

  /** Brings an index up to a topic's end. What has been read is kept even if the time runs out. */
  private <T> T read(RejectTopic topic, Function<RejectIndex, T> reader, Deadline deadline) {
    Guarded guarded =
        indexes.computeIfAbsent(
            topic.name(), name -> new Guarded(new RejectIndex(), new ReentrantLock()));
    while (!Uninterruptibles.tryLockUninterruptibly(guarded.lock(), deadline.remaining())) {
      deadline.check();
    }
    try {
      RejectIndex index = guarded.index();
      if (index.end() > topic.end()
          && index.end() > kafka.endOffset(new TopicPartition(topic.name(), 0), deadline)) {
        // The topic has been created again.
        index.clear();
      }
      topic.scan(
          index.end(),
          topic.end(),
          record -> {
            index.add(record);
            return Optional.empty();
          });
      index.reached(Math.max(index.end(), topic.end()));
      return reader.apply(index);
    } finally {
      guarded.lock().unlock();
    }
  }
}
