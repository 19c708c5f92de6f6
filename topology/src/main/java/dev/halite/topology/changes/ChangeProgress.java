package dev.halite.topology.changes;

import com.google.common.collect.Maps;
import dev.halite.config.catalog.Table;
import dev.halite.config.limits.Deadline;
import dev.halite.plan.backend.Sources;
import dev.halite.topology.kafka.PipelineId;
import dev.halite.topology.kafka.TopicNames;
import dev.halite.topology.kafka.Waits;
import dev.halite.topology.streams.Pipelines;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ListOffsetsResult.ListOffsetsResultInfo;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;

/** How far the publishers have come in their tables' logs of changes. */
public record ChangeProgress(Admin admin, TopicNames names, Pipelines pipelines) {
  private static final Duration RECHECK = Duration.ofMillis(20);

  public Sources.Publishing of(Table table, Deadline deadline) {
    Map<TopicPartition, Long> published = published(table, deadline);
    Map<TopicPartition, Long> starts = offsets(table, OffsetSpec.earliest(), deadline);
    long lag = 0;
    for (Map.Entry<TopicPartition, Long> end :
        offsets(table, OffsetSpec.latest(), deadline).entrySet()) {
      lag +=
          end.getValue()
              - Math.max(
                  starts.getOrDefault(end.getKey(), 0L), published.getOrDefault(end.getKey(), 0L));
    }
    return new Sources.Publishing(
        lag, pipelines.lastFailure(PipelineId.ofChanges(table)).orElse(null));
  }

  /** Returns once every change that is in the table's log of changes now has been published. */
  public void awaitPublished(Table table, Deadline deadline) {
    Map<TopicPartition, Long> starts = offsets(table, OffsetSpec.earliest(), deadline);
    Map<TopicPartition, Long> unread = new HashMap<>(offsets(table, OffsetSpec.latest(), deadline));
    unread.entrySet().removeIf(end -> end.getValue().equals(starts.get(end.getKey())));
    while (true) {
      published(table, deadline)
          .forEach(
              (partition, offset) ->
                  unread.computeIfPresent(partition, (same, end) -> offset >= end ? null : end));
      if (unread.isEmpty()) {
        return;
      }
      deadline.check();
      Waits.beforeRetry(RECHECK, deadline);
    }
  }

  /** Returns the publisher's committed offsets. Every change below them has been published. */
  Map<TopicPartition, Long> published(Table table, Deadline deadline) {
    String group = names.application(PipelineId.ofChanges(table));
    Map<TopicPartition, OffsetAndMetadata> committed =
        Waits.forKafka(
            admin.listConsumerGroupOffsets(group).partitionsToOffsetAndMetadata(),
            "give the offsets of " + group,
            deadline);
    return Maps.transformValues(
        Maps.filterValues(committed, Objects::nonNull), OffsetAndMetadata::offset);
  }

  private Map<TopicPartition, Long> offsets(Table table, OffsetSpec which, Deadline deadline) {
    List<TopicPartition> partitions =
        IntStream.range(0, table.partitions())
            .mapToObj(partition -> new TopicPartition(names.changes(table), partition))
            .toList();
    return Maps.transformValues(
        Waits.forKafka(
            admin.listOffsets(Maps.toMap(partitions, partition -> which)).all(),
            "list the offsets of " + names.changes(table),
            deadline),
        ListOffsetsResultInfo::offset);
  }
}
