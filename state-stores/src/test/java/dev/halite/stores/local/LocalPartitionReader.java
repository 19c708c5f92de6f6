package dev.halite.stores.local;

import dev.halite.config.catalog.Table;
import dev.halite.config.columns.Family;
import dev.halite.config.indexes.Index;
import dev.halite.config.limits.Deadline;
import dev.halite.plan.backend.Partitions;
import dev.halite.plan.partition.PartitionQuery;
import dev.halite.plan.partition.PartitionResult;
import dev.halite.serdes.records.RecordCodec;
import dev.halite.stores.partition.PartitionStore;
import dev.halite.stores.partition.TableStore;
import java.time.Clock;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Asks the stores directly. Partition 1 is asked through bytes, as if another node had it. */
record LocalPartitionReader(LocalTables tables, Clock clock, Runnable beforeEachRead)
    implements Partitions {
  @Override
  public Answers query(
      Table table,
      Index index,
      Map<Integer, PartitionQuery> queries,
      boolean allowStale,
      Deadline deadline) {
    List<? extends PartitionStore> stores = tables.of(table).storesOf(index);
    Map<Integer, PartitionResult> results = new HashMap<>();
    queries.forEach(
        (partition, query) -> {
          beforeEachRead.run();
          PartitionQuery sent = carried(partition, query, PartitionQuery.class);
          PartitionResult result = stores.get(partition).query(table, sent, deadline);
          results.put(partition, carried(partition, result, PartitionResult.class));
        });
    return new Answers(results, null);
  }

  private static <T> T carried(int partition, T message, Class<T> type) {
    return partition == 1
        ? RecordCodec.message(type).decode(RecordCodec.message(type).encode(message))
        : message;
  }

  @Override
  public List<Sizes> sizes(Table table, Index index, Deadline deadline) {
    List<? extends PartitionStore> stores = tables.of(table).storesOf(index);
    Index local = index == null || index.isRepartitioned() ? null : index;
    return IntStream.range(0, stores.size())
        .mapToObj(
            partition ->
                new Sizes(
                    partition,
                    "local",
                    stores.get(partition).sizes(local, clock.millis(), deadline)))
        .toList();
  }

  @Override
  public Map<String, Long> qualifiers(Table table, Family family, Deadline deadline) {
    Map<String, Long> rows = new HashMap<>();
    for (TableStore store : tables.of(table).rowStores()) {
      store
          .qualifiers(family.id(), deadline)
          .forEach((name, count) -> rows.merge(name, count, Long::sum));
    }
    return rows;
  }

  @Override
  public void awaitFresh(Table table, Deadline deadline) {
    tables.of(table).settle();
  }
}
