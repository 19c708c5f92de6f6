package dev.halite.topology.node;

import com.google.common.collect.Maps;
import dev.halite.config.limits.Deadline;
import dev.halite.topology.catalog.CatalogLog;
import dev.halite.topology.kafka.AppliedOffset;
import dev.halite.topology.kafka.Jobs;
import dev.halite.topology.kafka.PipelineId;
import dev.halite.topology.kafka.TopicNames;
import dev.halite.topology.kafka.Waits;
import dev.halite.topology.streams.Pipeline;
import dev.halite.topology.streams.Pipelines;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.GroupListing;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.common.TopicPartition;

/**
 * Deletes the topics, groups and folders of pools that have no tenant left, and trims applied
 * mutations. It compares what exists with the catalog, so it also finishes a drop that a crash
 * interrupted.
 */
final class ResourceCleaner {
  private static final Duration LIMIT = Duration.ofSeconds(30);

  /**
   * How long a topic outlives its owner. A shared thread that has yet to read of the drop may still
   * write to it, and would stall if it were gone.
   */
  private static final Duration GRACE = Duration.ofSeconds(9);

  private final Admin admin;
  private final TopicNames names;
  private final CatalogLog catalog;
  private final Pipelines pipelines;
  private final StateFolder folder;

  /** The end of each leftover topic's grace. */
  private final Map<String, Deadline> doomed = new HashMap<>();

  ResourceCleaner(
      Admin admin, TopicNames names, CatalogLog catalog, Pipelines pipelines, StateFolder folder) {
    this.admin = admin;
    this.names = names;
    this.catalog = catalog;
    this.pipelines = pipelines;
    this.folder = folder;
  }

  void schedule(Jobs jobs) {
    jobs.repeat("remove what was dropped", Duration.ofSeconds(5), this::removeLeftovers);
    jobs.repeat("trim applied mutations", Duration.ofSeconds(30), this::trimMutations);
  }

  private void removeLeftovers() throws IOException {
    folder.deleteIf(this::isLeftover);
    if (catalog.isCurrent()) {
      Deadline deadline = Deadline.after(LIMIT);
      Set<String> topics =
          Waits.forKafka(admin.listTopics().names(), "list topics", deadline).stream()
              .filter(this::isLeftover)
              .collect(Collectors.toSet());
      doomed.keySet().retainAll(topics);
      topics.forEach(topic -> doomed.putIfAbsent(topic, Deadline.after(GRACE)));
      // A delete may fail if another node was first or is still in the group. The next run retries.
      admin.deleteTopics(List.copyOf(Maps.filterValues(doomed, Deadline::hasPassed).keySet()));
      admin.deleteConsumerGroups(
          Waits.forKafka(admin.listGroups().all(), "list groups", deadline).stream()
              .map(GroupListing::groupId)
              .filter(this::isLeftover)
              .toList());
    }
  }

  /**
   * Trims the mutation partitions that this node owns to just past what their stores have
   * committed.
   */
  private void trimMutations() {
    Map<TopicPartition, RecordsToDelete> applied =
        pipelines.all().stream()
            .filter(pipeline -> pipeline.spec().id().kind() == PipelineId.Kind.TABLE)
            .flatMap(ResourceCleaner::appliedMutations)
            .collect(
                Collectors.toMap(
                    AppliedOffset::log, each -> RecordsToDelete.beforeOffset(each.offset() + 1)));
    Waits.forKafka(
        admin.deleteRecords(applied).all(), "trim the mutation topics", Deadline.after(LIMIT));
  }

  private static Stream<AppliedOffset> appliedMutations(Pipeline pipeline) {
    return pipeline.owners(pipeline.partitions()).values().stream()
        .flatMap(task -> task.appliedOffsets().stream())
        .filter(each -> each.log().topic().equals(pipeline.spec().inputTopic()));
  }

  private boolean isLeftover(String name) {
    return names
        .ownerOf(name)
        .filter(owner -> owner.isGoneFrom(catalog.latest()) && !pipelines.isInUse(owner))
        .isPresent();
  }
}
