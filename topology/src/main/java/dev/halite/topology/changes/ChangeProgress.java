package dev.halite.topology.changes;

import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import dev.halite.config.catalog.Table;
import dev.halite.config.limits.Deadline;
import dev.halite.plan.backend.Sources;
import dev.halite.topology.kafka.Address;
import dev.halite.topology.kafka.KafkaClients;
import dev.halite.topology.kafka.PipelineId;
import dev.halite.topology.kafka.TopicNames;
import dev.halite.topology.kafka.Waits;
import dev.halite.topology.streams.Pipelines;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.LongPredicate;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** How far the publishers have come in their logs of changes. */
public final class ChangeProgress implements AutoCloseable {
  private static final Duration RECHECK = Duration.ofMillis(20);

  private final Admin admin;
  private final TopicNames names;
  private final Pipelines pipelines;
  private final UnpublishedLog unpublished;

  /** Every change below {@code offset} has been published. */
  record Position(long offset, @Nullable String failure) {}

  public ChangeProgress(KafkaClients kafka, TopicNames names, Pipelines pipelines) {
    this.admin = kafka.admin();
    this.names = names;
    this.pipelines = pipelines;
    unpublished = new UnpublishedLog(kafka);
  }

  public Sources.Publishing of(Table table, Deadline deadline) {
    Map<Integer, Position> published = published(table, deadline);
    Map<Integer, Long> starts = offsets(table, OffsetSpec.earliest(), deadline);
    long lag = 0;
    for (Map.Entry<Integer, Long> end : offsets(table, OffsetSpec.latest(), deadline).entrySet()) {
      Position position = published.get(end.getKey());
      lag +=
          end.getValue()
              - Math.max(
                  starts.getOrDefault(end.getKey(), 0L), position == null ? 0 : position.offset());
    }
    return new Sources.Publishing(
        lag,
        published.values().stream()
            .map(Position::failure)
            .filter(Objects::nonNull)
            .findFirst()
            .or(() -> pipelines.lastFailure(PipelineId.ofChanges(table)))
            .orElse(null));
  }

  /**
   * Returns once every change of the table that is in its log of changes now has been published.
   */
  public void awaitPublished(Table table, Deadline deadline) {
    Map<Integer, Long> starts = offsets(table, OffsetSpec.earliest(), deadline);
    Map<Integer, Long> unread = new HashMap<>(offsets(table, OffsetSpec.latest(), deadline));
    unread.entrySet().removeIf(end -> end.getValue().equals(starts.get(end.getKey())));
    while (true) {
      published(table, deadline)
          .forEach(
              (shard, position) ->
                  unread.computeIfPresent(
                      shard, (same, end) -> position.offset() >= end ? null : end));
      if (unread.isEmpty()) {
        return;
      }
      deadline.check();
      Waits.beforeRetry(RECHECK, deadline);
    }
  }

  @Override
  public void close() {
    unpublished.close();
  }

  /** Returns, by shard, how far all tables in the pool of this one have been published. */
  Map<Integer, Position> publishedInPool(Table table, Deadline deadline) {
    return published(
        table,
        IntStream.range(0, Address.of(table).shards()).boxed().toList(),
        tenant -> true,
        deadline);
  }

  private Map<Integer, Position> published(Table table, Deadline deadline) {
    return published(table, shardsOf(table), tenant -> tenant == table.id(), deadline);
  }

  /**
   * The changelog is read second, so it shows all that was passed over below the group's offsets.
   */
  private Map<Integer, Position> published(
      Table table, List<Integer> shards, LongPredicate tenants, Deadline deadline) {
    PipelineId publisher = PipelineId.ofChanges(table);
    String group = names.application(publisher);
    Map<Integer, Position> positions = new HashMap<>();
    Waits.forKafka(
            admin.listConsumerGroupOffsets(group).partitionsToOffsetAndMetadata(),
            "give the offsets of " + group,
            deadline)
        .forEach(
            (partition, committed) -> {
              if (committed != null && shards.contains(partition.partition())) {
                positions.put(partition.partition(), new Position(committed.offset(), null));
              }
            });
    if (table.isPooled()) {
      String changelog = names.changelog(publisher);
      offsets(changelog, shards, OffsetSpec.latest(), deadline)
          .forEach(
              (shard, end) ->
                  unpublished
                      .readThrough(new TopicPartition(changelog, shard), end, deadline)
                      .forEach(
                          (tenant, left) -> {
                            if (tenants.test(tenant)) {
                              positions.computeIfPresent(
                                  shard,
                                  (same, position) ->
                                      new Position(
                                          Math.min(position.offset(), left.first()),
                                          left.failure()));
                            }
                          }));
    }
    return positions;
  }

  private Map<Integer, Long> offsets(Table table, OffsetSpec which, Deadline deadline) {
    return offsets(names.changes(table), shardsOf(table), which, deadline);
  }

  private Map<Integer, Long> offsets(
      String topic, List<Integer> shards, OffsetSpec which, Deadline deadline) {
    Map<Integer, Long> offsets = new HashMap<>();
    Waits.forKafka(
            admin
                .listOffsets(
                    Maps.toMap(
                        Lists.transform(shards, shard -> new TopicPartition(topic, shard)),
                        partition -> which))
                .all(),
            "list the offsets of " + topic,
            deadline)
        .forEach((partition, found) -> offsets.put(partition.partition(), found.offset()));
    return offsets;
  }

  private static List<Integer> shardsOf(Table table) {
    return IntStream.range(0, table.partitions()).map(Address.of(table)::shardOf).boxed().toList();
  }
}
