package dev.halite.faults.topics;

import dev.halite.faults.processes.Timeouts;
import dev.halite.topology.kafka.Address;
import dev.halite.topology.kafka.PipelineId;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.awaitility.core.ConditionTimeoutException;

/** Checks that Kafka keeps nothing of what was dropped. No definition may change meanwhile. */
public record Leftovers(ClusterTopics topics) {
  /** The key of a shard's own state starts with this in place of a tenant's id. */
  private static final long SHARD_STATE = 0;

  /** Returns once only pools with a tenant have topics, and only their tenants have live keys. */
  public void awaitNone() {
    Timeouts.await(
        "dropped indexes and unfinished copies to leave the catalog",
        () ->
            topics.catalog().tables().stream()
                .allMatch(table -> table.retiredIndexes().isEmpty() && !table.isShadow()));
    Timeouts.await(
        "the topics of what was dropped to go",
        () ->
            poolsWithTopics().equals(tenants().map(Address::pipeline).collect(Collectors.toSet())));
    tenants()
        .filter(Address::isShared)
        .map(Address::pipeline)
        .distinct()
        .forEach(this::awaitPurged);
  }

  private void awaitPurged(PipelineId pool) {
    String topic = ClusterTopics.logOf(pool);
    Set<Long> living = tenants().map(Address::id).collect(Collectors.toSet());
    Set<String> liveKeys = new HashSet<>();
    try (TopicReader reader = topics.read(topic)) {
      Timeouts.await(
          "a tombstone for every key of a dropped tenant in " + topic,
          () -> {
            reader.readToEnd(
                record -> {
                  long tenant = Address.tenantOf(record.key());
                  if (tenant != SHARD_STATE && !living.contains(tenant)) {
                    String key = record.partition() + ":" + HexFormat.of().formatHex(record.key());
                    if (record.value() == null) {
                      liveKeys.remove(key);
                    } else {
                      liveKeys.add(key);
                    }
                  }
                });
            return liveKeys.isEmpty();
          });
    } catch (ConditionTimeoutException late) {
      throw new IllegalStateException(
          "%s keeps %d keys of dropped tenants, such as (partition:key) %s."
              .formatted(topic, liveKeys.size(), liveKeys.stream().limit(3).toList()),
          late);
    }
  }

  private Stream<Address> tenants() {
    return topics.catalog().tables().stream().flatMap(Address::allOf);
  }

  private Set<PipelineId> poolsWithTopics() {
    return topics.names().stream()
        .flatMap(topic -> ClusterTopics.NAMES.ownerOf(topic).stream())
        .filter(PipelineId::holdsData)
        .collect(Collectors.toSet());
  }
}
