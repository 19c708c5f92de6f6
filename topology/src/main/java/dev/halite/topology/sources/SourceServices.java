package dev.halite.topology.sources;

import dev.halite.config.catalog.Table;
import dev.halite.config.settings.Setting;
import dev.halite.config.settings.Settings;
import dev.halite.config.sources.Source;
import dev.halite.serdes.events.PayloadReader;
import dev.halite.serdes.mutations.RecordLimits;
import dev.halite.topology.catalog.CatalogLog;
import dev.halite.topology.kafka.BatchedCalls;
import dev.halite.topology.kafka.KafkaClients;
import dev.halite.topology.kafka.TopicNames;
import dev.halite.topology.rejects.RejectLogs;
import java.time.Clock;
import java.util.function.Function;
import org.apache.kafka.common.TopicPartition;

/**
 * What all the sources of a node share.
 *
 * @param registered gives the reader of a topic's records that have registered schemas
 * @param registeredSoon gives that reader for a pipeline: it throws {@link
 *     BackgroundLookups.Pending} instead of waiting for the registry
 */
record SourceServices(
    KafkaClients kafka,
    TopicNames names,
    CatalogLog catalog,
    UserTopics topics,
    PositionLog positions,
    Function<String, PayloadReader> registered,
    Function<String, PayloadReader> registeredSoon,
    BatchedCalls<TopicPartition, PartitionExtent> extents,
    SourceWindows windows,
    RejectLogs rejects,
    Settings settings,
    RecordLimits limits,
    Clock clock) {
  /** The bytes left for a source's rejects, before those that its table has refused are counted. */
  long roomForRejects(Table table, Source source) {
    return rejectBudgetOf(table, source) - positions.bytesRejectedBy(source);
  }

  /** The limit on one partition's reject bytes: the budget less the other partitions' bytes. */
  long rejectLimitOf(Table table, Source source, int partition) {
    return rejectBudgetOf(table, source)
        - positions.bytesRejectedBy(source, other -> other != partition);
  }

  private long rejectBudgetOf(Table table, Source source) {
    return settings.get(Setting.REJECTS_MAX_BYTES)
        + positions.accountOf(table, source).removedBytes();
  }

  LostPositions lostPositions() {
    return new LostPositions(catalog, positions);
  }

  /** The message of a source that has no room for rejects. */
  String rejectsAreFull() {
    return "The source's rejects have reached rejects.max.bytes, %d bytes. SHOW REJECTS gives their reasons. Mend the cause and REPLAY REJECTS, or DISCARD REJECTS; then RESUME the source."
        .formatted(settings.get(Setting.REJECTS_MAX_BYTES));
  }
}
