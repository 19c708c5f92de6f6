package dev.halite.topology.changes;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.halite.config.limits.Deadline;
import dev.halite.topology.kafka.KafkaClients;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import org.apache.kafka.common.TopicPartition;

/**
 * Reads what the shared publishers have passed over from their changelogs, so any node knows it.
 */
final class UnpublishedLog implements AutoCloseable {
  private static final Duration UNUSED_LIFE = Duration.ofMinutes(5);

  private final LogReader reader;
  private final Cache<TopicPartition, Copy> copies =
      Caffeine.newBuilder().expireAfterAccess(UNUSED_LIFE).build();

  private static final class Copy {
    final Map<Long, Unpublished> stretches = new HashMap<>();
    long next;
  }

  UnpublishedLog(KafkaClients kafka) {
    reader = new LogReader(kafka);
  }

  /** Returns a shard's stretches by table, as of an offset of its changelog or later. */
  Map<Long, Unpublished> readThrough(TopicPartition changelog, long end, Deadline deadline) {
    Copy copy = copies.get(changelog, unread -> new Copy());
    while (true) {
      synchronized (copy) {
        if (copy.next >= end) {
          return Map.copyOf(copy.stretches);
        }
        deadline.check();
        LogReader.Batch batch = reader.read(changelog, copy.next);
        batch
            .records()
            .forEach(
                record ->
                    Unpublished.restore(
                        copy.stretches, requireNonNull(record.key()), record.value()));
        copy.next = batch.next();
      }
    }
  }

  @Override
  public void close() {
    reader.close();
  }
}
