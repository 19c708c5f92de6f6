package dev.halite.topology.catalog;

import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.halite.config.catalog.Catalog;
import dev.halite.config.catalog.CatalogChange;
import dev.halite.config.catalog.Table;
import dev.halite.config.errors.ErrorCode;
import dev.halite.config.errors.HaliteException;
import dev.halite.config.indexes.Index;
import dev.halite.config.limits.Deadline;
import dev.halite.topology.kafka.AppliedOffset;
import dev.halite.topology.kafka.PipelineId;
import dev.halite.topology.kafka.TopicNames;
import dev.halite.topology.kafka.Waits;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ListOffsetsResult;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.RemoveMembersFromConsumerGroupOptions;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Acts when Kafka has lost the end of a log that a store has applied. An index is rebuilt. A table
 * is halted in the catalog, so that no node continues from the shorter log until a user resumes it.
 */
public record LostLogEnds(Admin admin, TopicNames names, CatalogLog catalog) {
  private static final Logger LOG = LoggerFactory.getLogger(LostLogEnds.class);
  private static final Duration LIMIT = Duration.ofSeconds(15);

  /** How long nodes get to leave the group of a halted table by themselves. */
  private static final Duration LEAVING = Duration.ofSeconds(5);

  private static final Duration RECHECK = Duration.ofMillis(200);

  /**
   * Returns the applied offsets that Kafka no longer has. The logs' ends are read after the offsets
   * were, so a concurrent append cannot look like a loss.
   */
  public List<AppliedOffset> lostAmong(List<AppliedOffset> applied) {
    List<AppliedOffset> begun = applied.stream().filter(each -> each.offset() >= 0).toList();
    ListOffsetsResult ends =
        admin.listOffsets(
            Maps.toMap(Lists.transform(begun, AppliedOffset::log), log -> OffsetSpec.latest()));
    Deadline deadline = Deadline.after(LIMIT);
    return begun.stream()
        .filter(
            each ->
                Waits.forKafka(
                            ends.partitionResult(each.log()),
                            "give the end of " + each.log(),
                            deadline)
                        .offset()
                    <= each.offset())
        .toList();
  }

  /** Halts the table or rebuilds the index, and returns the error that stops the pipeline. */
  @CanIgnoreReturnValue
  public HaliteException report(AppliedOffset lost) {
    String reason =
        "Kafka has lost the end of %s, which had been applied up to offset %d."
            .formatted(lost.log(), lost.offset());
    long id = lost.pipeline().id();
    if (lost.pipeline().kind() == PipelineId.Kind.INDEX) {
      rebuild(id, lost.log().topic());
    } else {
      LOG.error("{} Its table is halted.", reason);
      catalog.change(
          latest ->
              latest
                  .findTable(id)
                  .filter(
                      table ->
                          !latest.logs().isHalted(table)
                              && latest.logs().resumedAt(id) == lost.resumedAt())
                  .map(table -> new CatalogChange.HaltPool(id, reason)),
          Deadline.after(LIMIT));
    }
    return ErrorCode.UNAVAILABLE.error("%s", reason);
  }

  /** Starts a rebuild of an index whose topic has lost records. */
  public void rebuild(long indexId, String topic) {
    LOG.warn("The topic {} has lost records, so its index is being built again", topic);
    catalog.change(
        latest ->
            latest.tables().stream()
                .filter(table -> table.findIndex(indexId).filter(Index::isMaintained).isPresent())
                .findAny()
                .map(table -> new CatalogChange.PutTable(without(Set.of(indexId), table, latest))),
        Deadline.after(LIMIT));
  }

  /**
   * Resumes a halted table from what Kafka holds. Its indexes and sources may be ahead of those
   * rows, so indexes are rebuilt and sources paused. Its group's offsets may lie beyond records
   * that the table has yet to apply, so the group is deleted.
   *
   * @return the catalog just after the table has resumed
   */
  public Catalog resume(long tableId, Deadline deadline) {
    String group = names.application(new PipelineId(PipelineId.Kind.TABLE, tableId));
    Deadline leaving = Deadline.after(LEAVING);
    while (catalog.latest().logs().halted().containsKey(tableId) && !isDeleted(group, deadline)) {
      if (deadline.hasPassed()) {
        throw ErrorCode.UNAVAILABLE.error(
            "A node has yet to leave the group %s. Try again.", group);
      }
      if (leaving.hasPassed()) {
        // A member that stopped while its coordinator was loading or rolled back is still listed.
        admin.removeMembersFromConsumerGroup(group, new RemoveMembersFromConsumerGroupOptions());
      }
      Waits.beforeRetry(RECHECK, deadline);
    }
    catalog.change(
        latest ->
            halted(latest, tableId)
                .map(table -> new CatalogChange.PutTable(restarted(table, latest))),
        deadline);
    return catalog.change(
        latest -> halted(latest, tableId).map(table -> new CatalogChange.ResumePool(tableId)),
        deadline);
  }

  private static Optional<Table> halted(Catalog catalog, long tableId) {
    return catalog.findTable(tableId).filter(catalog.logs()::isHalted);
  }

  private static Table restarted(Table table, Catalog catalog) {
    String reason =
        "Kafka lost some of the writes to table %s, perhaps with records of this source. RESUME it FROM a time before that to read them again, or FROM 'latest' to go on without them."
            .formatted(table.name());
    Set<Long> indexes =
        table.storedIndexes().stream()
            .filter(Index::hasTopic)
            .map(Index::id)
            .collect(Collectors.toSet());
    return without(indexes, table, catalog)
        .withSources(
            table.sources().stream()
                .map(source -> source.pauseReason() == null ? source.paused(reason) : source)
                .toList());
  }

  /** Rebuilds lost indexes. */
  private static Table without(Set<Long> lost, Table table, Catalog catalog) {
    return table.withIndexes(
        table.indexes().stream()
            .map(index -> index.withCopiesRebuilt(copy -> lost.contains(copy.id()), catalog::newId))
            .toList());
  }

  private boolean isDeleted(String group, Deadline deadline) {
    admin.deleteConsumerGroups(List.of(group));
    return Waits.forKafka(admin.listGroups().all(), "list groups", deadline).stream()
        .noneMatch(listed -> listed.groupId().equals(group));
  }
}
