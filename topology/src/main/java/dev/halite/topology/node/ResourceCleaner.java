package dev.halite.topology.node;

import dev.halite.config.catalog.Table;
import dev.halite.config.limits.Deadline;
import dev.halite.topology.catalog.CatalogLog;
import dev.halite.topology.kafka.Jobs;
import dev.halite.topology.kafka.TopicNames;
import dev.halite.topology.kafka.Waits;
import dev.halite.topology.requests.PartitionRequest;
import dev.halite.topology.requests.PartitionResponse;
import dev.halite.topology.routing.Router;
import dev.halite.topology.streams.PartitionTask;
import dev.halite.topology.streams.Pipelines;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.GroupListing;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.common.TopicPartition;

/**
 * Deletes the topics, groups and folders of dropped objects, and trims applied mutations. It
 * compares what exists with the catalog, so it also finishes a drop that a crash interrupted.
 */
record ResourceCleaner(
    Admin admin, TopicNames names, CatalogLog catalog, Pipelines pipelines, StateFolder folder) {
  private static final Duration LIMIT = Duration.ofSeconds(30);

  /** Asks how far a partition has come, without waiting for it. */
  private static final PartitionRequest ANY_DEFINITION = new PartitionRequest.Adopt(-1);

  void schedule(Jobs jobs) {
    jobs.repeat("remove what was dropped", Duration.ofSeconds(5), this::removeLeftovers);
    jobs.repeat("trim applied mutations", Duration.ofSeconds(30), this::trimMutations);
  }

  private void removeLeftovers() throws IOException {
    folder.deleteIf(this::isLeftover);
    if (catalog.isCurrent()) {

      Deadline deadline = Deadline.after(LIMIT);
      // A delete may fail if another node was first or is still in the group. The next run retries.
      admin.deleteTopics(
          Waits.forKafka(admin.listTopics().names(), "list topics", deadline).stream()
              .filter(this::isLeftover)
              .toList());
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
    Deadline deadline = Deadline.after(LIMIT);
    Map<TopicPartition, RecordsToDelete> applied = new HashMap<>();
    for (Table table : catalog.latest().tables()) {
      ownedPartitionsOf(table)
          .forEach(
              (partition, task) -> {
                PartitionResponse.TableProgress reply =
                    (PartitionResponse.TableProgress) task.answer(ANY_DEFINITION, deadline);
                applied.put(
                    new TopicPartition(names.mutations(table), partition),
                    RecordsToDelete.beforeOffset(reply.progress().mutationOffset() + 1));
              });
    }
    Waits.forKafka(admin.deleteRecords(applied).all(), "trim the mutation topics", deadline);
  }

  private Map<Integer, PartitionTask> ownedPartitionsOf(Table table) {
    Router.Target all = Router.Target.all(table, null);
    return pipelines
        .find(all.pipeline())
        .map(pipeline -> pipeline.owners(all.partitions()))
        .orElse(Map.of());
  }

  private boolean isLeftover(String name) {
    return names
        .ownerOf(name)
        .filter(owner -> owner.isGoneFrom(catalog.latest()) && !pipelines.isInUse(owner))
        .isPresent();
  }
}
