package dev.halite.topology.sources;

import com.google.common.util.concurrent.MoreExecutors;
import dev.halite.config.catalog.Catalog;
import dev.halite.config.catalog.CatalogChange;
import dev.halite.config.catalog.Table;
import dev.halite.config.columns.Column;
import dev.halite.config.columns.Field;
import dev.halite.config.errors.HaliteException;
import dev.halite.config.indexes.Index;
import dev.halite.config.limits.Deadline;
import dev.halite.config.sources.Source;
import dev.halite.config.sources.SourceOptions;
import dev.halite.config.values.Type;
import dev.halite.serdes.events.DecodeResult;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.Function;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Makes the catalog changes that sources need. A task's changes are made off its thread.
 *
 * <p>A change is dropped if the table has changed since the task read it, or if the source has
 * another change under way. The task holds its record meanwhile, and asks again if it must.
 */
final class SourceChanges {
  private static final Logger LOG = LoggerFactory.getLogger(SourceChanges.class);
  private static final Duration LIMIT = Duration.ofSeconds(30);

  /** Linking scans the whole table, and a repeated request starts the scan again. */
  private static final Duration LINKING_LIMIT = Duration.ofDays(1);

  private final SourceServices services;
  private final TableBroadcasts broadcasts;
  private final Executor background;

  /** Changes to the catalog race with each other, so more threads would only repeat them. */
  private final Executor oneByOne;

  private final Set<Long> busySources = ConcurrentHashMap.newKeySet();

  SourceChanges(SourceServices services, TableBroadcasts broadcasts, Executor background) {
    this.services = services;
    this.broadcasts = broadcasts;
    this.background = background;
    oneByOne = MoreExecutors.newSequentialExecutor(background);
  }

  /** Makes the change that is needed to decode a record. */
  void provide(Table table, Source source, DecodeResult.Needs needs, Deadline deadline) {
    if (needs instanceof DecodeResult.NeedsColumns columns) {
      put(table, catalog -> withColumns(table, columns.columns(), catalog), deadline);
    } else if (needs instanceof DecodeResult.NeedsCollecting) {
      put(
          table,
          catalog ->
              table.withSource(
                  source.with(source.options().with(SourceOptions.OnUnknownField.COLLECT))),
          deadline);
    } else if (needs instanceof DecodeResult.NeedsTraits traits) {
      put(table, catalog -> table.withSource(source.with(traits.traits())), deadline);
    } else {
      broadcasts.link(table, source, ((DecodeResult.NeedsLinks) needs).recordKey(), deadline);
      put(table, catalog -> table.withSource(source.with(source.traits().withLinks())), deadline);
    }
  }

  void provideSoon(Table table, Source source, DecodeResult.Needs needs) {
    submit(
        source,
        needs instanceof DecodeResult.NeedsLinks ? LINKING_LIMIT : LIMIT,
        deadline -> provide(table, source, needs, deadline));
  }

  /** Notes a task's position in the catalog, if it has been committed. */
  void notePositionSoon(Source source, int partition) {
    if (services.positions().find(source, partition).isPresent()) {
      submit(source, LIMIT, deadline -> services.lostPositions().note(source, deadline));
    }
  }

  /** Replaces the running source by its paused form. */
  void pause(Table table, Source paused, Deadline deadline) {
    put(table, catalog -> table.withSource(paused), deadline);
  }

  void pauseSoon(Table table, Source paused) {
    submit(paused, LIMIT, deadline -> pause(table, paused, deadline));
  }

  /** Pauses a source whose position is out of range, unless its whole topic has gone. */
  void pauseForLoss(Table table, Source source, UserTopic topic, int partition, long offset) {
    String reason =
        "Offset %d of %s-%d is not in the topic any more: records were trimmed away before they were read. To go on without them, RESUME the source FROM 'earliest'."
            .formatted(offset, topic.name(), partition);
    submit(
        source,
        LIMIT,
        deadline -> {
          if (services
              .topics()
              .describe(topic.name(), deadline)
              .map(UserTopic::id)
              .equals(Optional.of(topic.id()))) {
            pause(table, source.paused(reason), deadline);
          }
        });
  }

  /** Pauses a source that may have missed tombstones. */
  void pauseForCompaction(
      Table table, Source source, int partition, long offset, Duration tombstoneLife) {
    String reason =
        "The source has been behind the compacted topic %s for longer than its delete.retention.ms, %d, so deletes may have been compacted away unread. To reload the table, DELETE FROM %s and RESUME the source FROM 'earliest'. To go on and risk keeping deleted rows, RESUME it FROM OFFSET %d PARTITION %d."
            .formatted(
                source.options().topic(),
                tombstoneLife.toMillis(),
                table.name(),
                offset,
                partition);
    pauseSoon(table, source.paused(reason));
  }

  /** Also rebuilds any index on a widened column, since its entries have the old type. */
  private static Table withColumns(Table table, Map<String, Type> types, Catalog catalog) {
    List<Column> columns = new ArrayList<>(table.columns());
    Set<Field> widened = new HashSet<>();
    int id = table.lastFieldId();
    for (Map.Entry<String, Type> wanted : types.entrySet()) {
      Column old = table.findColumn(wanted.getKey()).orElse(null);
      if (old == null) {
        columns.add(Column.inferred(++id, wanted.getKey(), wanted.getValue()));
      } else {
        columns.set(columns.indexOf(old), old.retyped(wanted.getValue(), true));
        widened.add(old.field());
      }
    }
    List<Index> indexes =
        table.indexes().stream()
            .map(
                index ->
                    index.withCopiesRebuilt(
                        copy -> !Collections.disjoint(copy.layout().fields(), widened),
                        catalog::newId))
            .toList();
    return table.withFields(List.copyOf(columns), table.families()).withIndexes(indexes);
  }

  private void put(Table seen, Function<Catalog, Table> changed, Deadline deadline) {
    services
        .catalog()
        .change(
            current ->
                current
                    .findTable(seen.id())
                    .filter(table -> table.version() == seen.version())
                    .map(table -> new CatalogChange.PutTable(changed.apply(current))),
            deadline);
  }

  private void submit(Source source, Duration limit, Consumer<Deadline> change) {
    if (busySources.add(source.id())) {
      (limit.equals(LINKING_LIMIT) ? background : oneByOne)
          .execute(
              () -> {
                try {
                  change.accept(Deadline.after(limit));
                } catch (HaliteException failure) {
                  LOG.warn(
                      "Source {} could not change its table: {}",
                      source.name(),
                      failure.getMessage());
                } finally {
                  busySources.remove(source.id());
                }
              });
    }
  }
}
