package dev.halite.topology.sources;

import static java.util.Objects.requireNonNull;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.base.Throwables;
import com.google.common.collect.Maps;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.OffsetOutOfRangeException;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.InvalidTopicException;
import org.apache.kafka.common.errors.TopicAuthorizationException;

/**
 * Fills the inboxes of one thread from one consumer, which belongs to no group. A partition that
 * Kafka refuses is set aside and tried again, and stops no other.
 */
final class SharedFetcher implements AutoCloseable {
  private static final Duration REFUSAL_PAUSE = Duration.ofSeconds(2);

  /** A consumer keeps what it has fetched for a paused partition, so any more are unassigned. */
  private static final int MOST_PAUSED = 8;

  private final Consumer<byte[], byte[]> consumer;
  private final Map<TopicPartition, SharedPartition> partitions = new HashMap<>();
  private final Set<TopicPartition> paused = new HashSet<>();
  private boolean isAssignmentStale;
  private boolean isAssigned;

  SharedFetcher(Consumer<byte[], byte[]> consumer) {
    this.consumer = consumer;
  }

  /** Sets the inboxes to fill. */
  void fill(List<Inbox> inboxes) {
    Map<TopicPartition, List<Inbox>> wanted =
        inboxes.stream().collect(Collectors.groupingBy(inbox -> inbox.partition().inTopic()));
    isAssignmentStale |= partitions.keySet().retainAll(wanted.keySet());
    wanted.forEach(
        (name, each) ->
            partitions.computeIfAbsent(name, unused -> new SharedPartition()).fill(each));
  }

  /** Returns false at once if there is no partition to wait for. */
  boolean fetch(Duration timeout, boolean isCrowded) {
    steer(isCrowded);
    if (!isAssigned) {
      return false;
    }
    try {
      ConsumerRecords<byte[], byte[]> polled = SourceConsumer.withGaps(consumer.poll(timeout));
      polled
          .nextOffsets()
          .forEach(
              (name, next) ->
                  requireNonNull(partitions.get(name))
                      .fetched(
                          polled.records(name),
                          next.offset(),
                          next.offset() + consumer.currentLag(name).orElse(0),
                          isCrowded));
    } catch (OffsetOutOfRangeException lost) {
      lost.offsetOutOfRangePartitions()
          .forEach((name, offset) -> requireNonNull(partitions.get(name)).lost(offset));
    } catch (KafkaException failure) {
      setAside(failure);
    }
    return true;
  }

  @Override
  public void close() {
    consumer.close(CloseOptions.timeout(Duration.ZERO));
  }

  /** Assigns, pauses, resumes and seeks. */
  private void steer(boolean isCrowded) {
    Map<TopicPartition, Long> seeks = new HashMap<>();
    List<TopicPartition> toPause = new ArrayList<>();
    for (Map.Entry<TopicPartition, SharedPartition> each : partitions.entrySet()) {
      SharedPartition partition = each.getValue();
      long offset = partition.choose(isCrowded);
      boolean wasAssigned = partition.position() != SharedPartition.NONE;
      if (offset != SharedPartition.NONE) {
        isAssignmentStale |= !wasAssigned;
        if (offset != partition.position()) {
          partition.movedTo(offset);
          seeks.put(each.getKey(), offset);
        }
      } else if (wasAssigned && toPause.size() < MOST_PAUSED) {
        toPause.add(each.getKey());
      } else if (wasAssigned) {
        partition.movedTo(SharedPartition.NONE);
        isAssignmentStale = true;
      }
    }
    if (isAssignmentStale) {
      Set<TopicPartition> assigned =
          Set.copyOf(
              Maps.filterValues(partitions, each -> each.position() != SharedPartition.NONE)
                  .keySet());
      consumer.resume(paused);
      paused.clear();
      consumer.assign(assigned);
      isAssigned = !assigned.isEmpty();
      isAssignmentStale = false;
    }
    seeks.forEach(consumer::seek);
    if (paused.size() != toPause.size() || !paused.containsAll(toPause)) {
      consumer.resume(paused);
      consumer.pause(toPause);
      paused.clear();
      paused.addAll(toPause);
    }
  }

  /** Rethrows a failure that names no partition: it concerns all sources alike. */
  private void setAside(KafkaException failure) {
    Set<String> topics =
        failure instanceof TopicAuthorizationException denied
            ? denied.unauthorizedTopics()
            : failure instanceof InvalidTopicException invalid ? invalid.invalidTopics() : Set.of();
    // The consumer names the partition of a damaged record only in its message.
    List<String> words =
        Splitter.on(' ')
            .trimResults(CharMatcher.anyOf(".,:"))
            .splitToList(String.valueOf(failure.getMessage()));
    Map<TopicPartition, SharedPartition> refused =
        Maps.filterKeys(
            partitions, name -> topics.contains(name.topic()) || words.contains(name.toString()));
    if (refused.isEmpty() && topics.isEmpty()) {
      throw failure;
    }
    String cause =
        failure instanceof TopicAuthorizationException
            ? "This node may not read the topic. Grant it READ and DESCRIBE."
            : Throwables.getRootCause(failure).getMessage();
    refused.forEach(
        (name, partition) ->
            partition.refused("Kafka refuses %s: %s".formatted(name, cause), REFUSAL_PAUSE));
    isAssignmentStale = true;
  }
}
