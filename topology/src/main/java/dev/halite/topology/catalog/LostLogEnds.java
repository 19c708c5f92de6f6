package dev.halite.topology.catalog;

import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.halite.config.catalog.Catalog;
import dev.halite.config.catalog.CatalogChange;
import dev.halite.config.catalog.Table;
import dev.halite.config.errors.ErrorCode;
import dev.halite.config.errors.HaliteException;
import dev.halite.config.limits.Deadline;
import dev.halite.topology.kafka.Address;
import dev.halite.topology.kafka.AppliedOffset;
import dev.halite.topology.kafka.PipelineId;
import dev.halite.topology.kafka.TopicNames;
import dev.halite.topology.kafka.Waits;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ListOffsetsResult;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.RemoveMembersFromConsumerGroupOptions;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Acts when Kafka has lost the end of a log that a store has applied. Indexes are rebuilt. A pool
 * of tables is halted in the catalog, so that no node continues from the shorter log until a user
 * resumes it.
 */
public record LostLogEnds(Admin admin, TopicNames names, CatalogLog catalog) {
  private static final Logger LOG = LoggerFactory.getLogger(LostLogEnds.class);
  private static final Duration LIMIT = Duration.ofSeconds(15);

  /** How long nodes get to leave the group of a halted pool by themselves. */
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

  /** Halts the tables or rebuilds the indexes, and returns the error that stops the pipeline. */
  @CanIgnoreReturnValue
  public HaliteException report(AppliedOffset lost) {
    String reason =
        "Kafka has lost the end of %s, which had been applied up to offset %d."
            .formatted(lost.log(), lost.offset());
    long id = lost.pipeline().id();
    if (lost.pipeline().kind() == PipelineId.Kind.INDEX) {
      abandonIndexes(id, lost.log().topic());
    } else {
      LOG.error("{} Its tables are halted.", reason);
      catalog.change(
          latest ->
              latest.tablesIn(id).stream()
                  .findAny()
                  .filter(
                      table ->
                          !latest.logs().isHalted(table)
                              && latest.logs().resumedAt(id) == lost.resumedAt())
                  .map(table -> new CatalogChange.HaltPool(id, reason)),
          Deadline.after(LIMIT));
    }
    return ErrorCode.UNAVAILABLE.error("%s", reason);
  }

  /** Closes a pool of indexes whose topic has lost records, which makes them be built again. */
  public void abandonIndexes(long pool, String topic) {
    LOG.warn("The topic {} has lost records, so its indexes are being built again", topic);
    close(pool, Deadline.after(LIMIT));
  }

  /** Keeps new tenants out of a pool. */
  public void close(long pool, Deadline deadline) {
    catalog.change(
        latest ->
            latest.isGone(pool) || latest.logs().isClosed(pool)
                ? Optional.empty()
                : Optional.of(new CatalogChange.ClosePool(pool)),
        deadline);
  }

  /** Starts a rebuild of each index that is still in a closed pool. */
  public void rebuildAbandoned() {
    Catalog known = catalog.latest();
    known.logs().closed().stream()
        .flatMap(pool -> known.tablesIn(pool).stream())
        .distinct()
        .forEach(
            table -> edit(table.id(), LostLogEnds::withoutAbandonedIndexes, Deadline.after(LIMIT)));
  }

  /**
   * Resumes a halted pool from what Kafka holds. Its tables' indexes and sources may be ahead of
   * those rows, so indexes are rebuilt and sources paused. Its group's offsets may lie beyond
   * records that the tables have yet to apply, so the group is deleted.
   *
   * @return the catalog just after the pool has resumed
   */
  public Catalog resume(long pool, Deadline deadline) {
    String group = names.application(new PipelineId(PipelineId.Kind.TABLE, pool));
    Deadline leaving = Deadline.after(LEAVING);
    while (isHalted(pool, catalog.latest()) && !isDeleted(group, deadline)) {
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
    Catalog halted = catalog.current();
    List<Table> tables = isHalted(pool, halted) ? halted.tablesIn(pool) : List.of();
    tables.stream()
        .flatMap(Address::allOf)
        .map(Address::pipeline)
        .filter(each -> each.kind() == PipelineId.Kind.INDEX)
        .distinct()
        .forEach(indexes -> close(indexes.id(), deadline));
    for (Table table : tables) {
      edit(
          table.id(),
          (found, latest) ->
              isHalted(pool, latest)
                  ? withSourcesPaused(withoutAbandonedIndexes(found, latest))
                  : found,
          deadline);
    }
    return catalog.change(
        latest ->
            isHalted(pool, latest)
                ? Optional.of(new CatalogChange.ResumePool(pool))
                : Optional.empty(),
        deadline);
  }

  private static boolean isHalted(long pool, Catalog known) {
    return known.logs().halted().containsKey(pool);
  }

  private void edit(long tableId, BiFunction<Table, Catalog, Table> edit, Deadline deadline) {
    catalog.change(
        latest ->
            latest
                .findTable(tableId)
                .flatMap(
                    table ->
                        Optional.of(edit.apply(table, latest))
                            .filter(edited -> !edited.equals(table)))
                .map(CatalogChange.PutTable::new),
        deadline);
  }

  private static Table withSourcesPaused(Table table) {
    String reason =
        "Kafka lost some of the writes to table %s, perhaps with records of this source. RESUME it FROM a time before that to read them again, or FROM 'latest' to go on without them."
            .formatted(table.name());
    return table.withSources(
        table.sources().stream()
            .map(source -> source.pauseReason() == null ? source.paused(reason) : source)
            .toList());
  }

  private static Table withoutAbandonedIndexes(Table table, Catalog known) {
    return table.withIndexes(
        table.indexes().stream()
            .map(
                index ->
                    index.withCopiesRebuilt(
                        copy -> known.logs().isClosed(table.poolOf(copy.id())), known::newId))
            .toList());
  }

  private boolean isDeleted(String group, Deadline deadline) {
    admin.deleteConsumerGroups(List.of(group));
    return Waits.forKafka(admin.listGroups().all(), "list groups", deadline).stream()
        .noneMatch(listed -> listed.groupId().equals(group));
  }
}
