package dev.halite.topology.changes;

import dev.halite.config.catalog.Catalog;
import dev.halite.config.catalog.Table;
import dev.halite.config.limits.Deadline;
import dev.halite.serdes.mutations.RecordLimits;
import dev.halite.serdes.registry.RegistryClient;
import dev.halite.topology.catalog.CatalogLog;
import dev.halite.topology.kafka.Address;
import dev.halite.topology.kafka.Jobs;
import dev.halite.topology.kafka.KafkaClients;
import dev.halite.topology.kafka.PipelineId;
import dev.halite.topology.kafka.TopicNames;
import dev.halite.topology.kafka.Topics;
import dev.halite.topology.kafka.Waits;
import dev.halite.topology.streams.PipelineSpec;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.common.TopicPartition;

/** Supplies and maintains the pipelines that publish tables' changes: one for each pool. */
public final class ChangePipelines implements AutoCloseable {
  private static final Duration LIMIT = Duration.ofSeconds(30);

  private final KafkaClients kafka;
  private final TopicNames names;
  private final CatalogLog catalog;
  private final ChangeProgress progress;
  private final ChangeTarget.Opener opener;
  private final ChangeTargets targets;
  private final LogReader reader;

  public ChangePipelines(
      KafkaClients kafka,
      TopicNames names,
      Topics topics,
      RecordLimits limits,
      CatalogLog catalog,
      RegistryClient registry,
      ChangeProgress progress) {
    this.kafka = kafka;
    this.names = names;
    this.catalog = catalog;
    this.progress = progress;
    opener = new ChangeTarget.Opener(topics, registry, names, limits);
    targets = new ChangeTargets(catalog, kafka.admin(), opener);
    reader = new LogReader(kafka);
  }

  public void schedule(Jobs jobs) {
    jobs.repeat("trim published changes", Duration.ofSeconds(30), this::trimPublished);
    targets.schedule(jobs);
  }

  public List<PipelineSpec> neededBy(Catalog definitions) {
    return oneOfEachPool(definitions).stream()
        .map(table -> table.isPooled() ? sharedSpecOf(table) : ownSpecOf(table))
        .toList();
  }

  @Override
  public void close() {
    reader.close();
  }

  /**
   * Trims the changes that have been published. A publisher whose group offsets have expired starts
   * at the first remaining record, so it can repeat changes, in order, but never miss one.
   */
  private void trimPublished() {
    Deadline deadline = Deadline.after(LIMIT);
    Map<TopicPartition, RecordsToDelete> published = new HashMap<>();
    for (Table table : oneOfEachPool(catalog.latest())) {
      progress
          .publishedInPool(table, deadline)
          .forEach(
              (shard, position) ->
                  published.put(
                      new TopicPartition(names.changes(table), shard),
                      RecordsToDelete.beforeOffset(position.offset())));
    }
    Waits.forKafka(
        kafka.admin().deleteRecords(published).all(), "trim published changes", deadline);
  }

  /**
   * Returns a table of each pool that needs a publisher. A shared pool keeps its publisher after
   * its last change topic, since only what that has read is trimmed from the pool's log.
   */
  private Collection<Table> oneOfEachPool(Catalog definitions) {
    Map<PipelineId, Table> pools = new LinkedHashMap<>();
    for (Table table : definitions.tables()) {
      if (table.options().changeTopic() != null
          || (table.isPooled() && catalog.topicId(names.changes(table)).isPresent())) {
        pools.putIfAbsent(PipelineId.ofChanges(table), table);
      }
    }
    return pools.values();
  }

  private PipelineSpec sharedSpecOf(Table tenant) {
    String log = names.changes(tenant);
    return new PipelineSpec(
            PipelineId.ofChanges(tenant),
            log,
            Address.of(tenant).shards(),
            PipelineSpec.Log.CHANGELOG,
            "",
            (shard, folder) ->
                new ChangeShard(new TopicPartition(log, shard), catalog, kafka, targets, reader))
        .withRefusals(targets::refused);
  }

  private PipelineSpec ownSpecOf(Table table) {
    return new PipelineSpec(
        PipelineId.ofChanges(table),
        names.changes(table),
        table.partitions(),
        PipelineSpec.Log.NONE,
        table.options().changeTopic() + " " + table.options().changeFormat(),
        (partition, folder) -> new ChangePublisher(table, catalog, opener));
  }
}
