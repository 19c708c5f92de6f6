package dev.halite.topology.changes;

import dev.halite.config.catalog.Catalog;
import dev.halite.config.catalog.Table;
import dev.halite.config.limits.Deadline;
import dev.halite.serdes.mutations.RecordLimits;
import dev.halite.serdes.registry.RegistryClient;
import dev.halite.topology.catalog.CatalogLog;
import dev.halite.topology.kafka.Jobs;
import dev.halite.topology.kafka.KafkaClients;
import dev.halite.topology.kafka.PipelineId;
import dev.halite.topology.kafka.TopicNames;
import dev.halite.topology.kafka.Topics;
import dev.halite.topology.kafka.Waits;
import dev.halite.topology.streams.PipelineSpec;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.common.TopicPartition;

/** Supplies and maintains the pipelines that publish tables' changes. */
public record ChangePipelines(
    KafkaClients kafka,
    TopicNames names,
    Topics topics,
    RecordLimits limits,
    CatalogLog catalog,
    RegistryClient registry,
    ChangeProgress progress) {
  private static final Duration LIMIT = Duration.ofSeconds(30);

  public void schedule(Jobs jobs) {
    jobs.repeat("trim published changes", Duration.ofSeconds(30), this::trimPublished);
  }

  public List<PipelineSpec> neededBy(Catalog definitions) {
    return publishing(definitions).stream().map(this::specOf).toList();
  }

  /**
   * Trims the changes that have been published. A publisher whose group offsets have expired starts
   * at the first remaining record, so it can repeat changes, in order, but never miss one.
   */
  private void trimPublished() {
    Deadline deadline = Deadline.after(LIMIT);
    Map<TopicPartition, RecordsToDelete> published = new HashMap<>();
    for (Table table : publishing(catalog.latest())) {
      progress
          .published(table, deadline)
          .forEach(
              (partition, offset) ->
                  published.put(partition, RecordsToDelete.beforeOffset(offset)));
    }
    Waits.forKafka(
        kafka.admin().deleteRecords(published).all(), "trim published changes", deadline);
  }

  private static List<Table> publishing(Catalog definitions) {
    return definitions.tables().stream()
        .filter(table -> table.options().changeTopic() != null)
        .toList();
  }

  private PipelineSpec specOf(Table table) {
    return new PipelineSpec(
        PipelineId.ofChanges(table),
        names.changes(table),
        table.partitions(),
        PipelineSpec.Log.NONE,
        table.options().changeTopic() + " " + table.options().changeFormat(),
        (partition, folder) ->
            new ChangePublisher(table, catalog, topics, registry, names, limits));
  }
}
