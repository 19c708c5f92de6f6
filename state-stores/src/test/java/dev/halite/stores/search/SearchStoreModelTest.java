package dev.halite.stores.search;

import static dev.halite.stores.Deadlines.ample;
import static org.assertj.core.api.Assertions.assertThat;

import dev.halite.config.indexes.TimePartitioning;
import dev.halite.config.limits.Deadline;
import dev.halite.config.limits.MemoryAccount;
import dev.halite.plan.expressions.Expression;
import dev.halite.plan.partition.Access;
import dev.halite.plan.partition.FacetTable;
import dev.halite.plan.partition.GroupMerger;
import dev.halite.plan.partition.MemoryReservation;
import dev.halite.plan.partition.Output;
import dev.halite.plan.partition.PartitionQuery;
import dev.halite.plan.partition.PartitionResult;
import dev.halite.plan.partition.SliceSize;
import dev.halite.plan.predicates.Condition;
import dev.halite.serdes.entries.Entry;
import dev.halite.serdes.entries.EntryCodec;
import dev.halite.stores.rocks.StoreLocation;
import dev.halite.stores.rocks.StoreResources;
import dev.halite.testkit.SettableClock;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Random writes, clock steps, sweeps, restarts and crashes, with each answer compared to a model.
 */
class SearchStoreModelTest {
  private final SettableClock clock = new SettableClock(Goods.START);
  private final List<Logged> log = new ArrayList<>();
  private final Map<Long, Long> slotOfId = new HashMap<>();
  private final StoreResources resources = new StoreResources(8 << 20);

  @TempDir Path root;
  private Path folder;
  private Random random;
  private RandomGoods goods;
  private TimePartitioning time;
  private SegmentLimits limits;
  private Model model;
  private SearchStore store;

  private record Logged(byte[] key, byte[] value) {}

  @AfterEach
  void close() {
    store.close();
    assertThat(resources.usage().tailBytes()).isZero();
    resources.close();
  }

  @ParameterizedTest
  @CsvSource({
    "1, false, false, 40, 300, 100, 10",
    "2, true, false, 25, 300, 100, 20",
    "3, true, true, 60, 400, 100, 30",
    "4, false, true, 9000, 14000, 5000, 4",
  })
  void answersAsAPlainModelDoes(
      int seed,
      boolean rolling,
      boolean expiring,
      int tailEntries,
      int ids,
      int writesARound,
      int rounds)
      throws IOException {
    random = new Random(seed);
    goods = new RandomGoods(random, clock);
    time = rolling ? Goods.ROLLING : null;
    limits = new SegmentLimits(tailEntries, Long.MAX_VALUE, 2 * tailEntries + 1, Long.MAX_VALUE);
    model = new Model(time);
    folder = Files.createDirectory(root.resolve("first"));
    open();
    for (int round = 0; round < rounds; round++) {
      for (int write = 0; write < writesARound; write++) {
        write(random.nextInt(ids), expiring);
      }
      disturb(round);
      for (int query = 0; query < 12; query++) {
        compare();
      }
    }
  }

  private void write(long id, boolean expiring) {
    Entry entry = random.nextInt(6) == 0 ? null : goods.entry(id, expiring);
    long slot = time == null || entry == null ? -1 : time.slotOf(entry.values().get(0));
    Long before = slotOfId.put(id, slot);
    if (before != null && (entry == null || before != slot)) {
      append(Goods.key(before, id), null);
    }
    if (entry != null) {
      append(Goods.key(slot, id), new Model.Row(slot, id, entry));
    }
  }

  private void append(byte[] key, Model.Row row) {
    byte[] value = row == null ? null : EntryCodec.encode(row.entry());
    model.apply(key, row);
    store.restore(log.size(), key, value);
    log.add(new Logged(key, value));
  }

  private void disturb(int round) throws IOException {
    switch (random.nextInt(7)) {
      case 0 -> {
        store.close();
        open();
        assertThat(store.durableOffset()).hasValue(log.size() - 1);
      }
      case 1 -> crash(root.resolve("after" + round));
      case 2, 3 -> sweep();
      default -> clock.advance(Duration.ofSeconds(random.nextInt(12)));
    }
  }

  /** Loses the latest writes, or the whole folder, and replays the log from what is left. */
  private void crash(Path copy) throws IOException {
    store.close();
    Files.createDirectory(copy);
    try (Stream<Path> files = Files.list(folder)) {
      for (Path file : random.nextInt(4) == 0 ? List.<Path>of() : files.toList()) {
        Files.copy(file, copy.resolve(file.getFileName()));
      }
    }
    open();
    for (int write = 0; write < 50; write++) {
      write(random.nextInt(300), false);
    }
    store.close();
    folder = copy;
    open();
  }

  private void sweep() {
    List<byte[]> tombstones = new ArrayList<>();
    while (store.maintain(tombstones::add, Deadline.after(Duration.ZERO))) {
      assertThat(tombstones).isNotEmpty();
    }
    store.commit(log.size() - 1);
    tombstones.forEach(
        key ->
            assertThat(EntryCodec.SearchKey.decode(key).slot())
                .isBetween(0L, time.firstSlot(clock.millis()) - 1));
    tombstones.forEach(key -> append(key, null));
  }

  private void open() {
    store =
        SearchStore.open(
            StoreLocation.of(folder), resources, clock, Goods.TABLE, Goods.index(time), limits);
    for (int offset = Math.max(0, (int) store.durableOffset().orElse(0) - 3);
        offset < log.size();
        offset++) {
      store.restore(offset, log.get(offset).key(), log.get(offset).value());
    }
  }

  private void compare() {
    long now = clock.millis();
    long from = time == null ? 0 : Math.max(0, time.slotAt(now) - 4 + random.nextInt(7));
    Access access =
        time == null || random.nextBoolean()
            ? Access.Search.EVERYTHING
            : new Access.Search(
                from, from + random.nextInt(4) - 1, random.nextBoolean(), random.nextInt(4) == 0);
    Condition filter = goods.condition(2);

    Output.Rows rows = goods.rows();
    List<List<Object>> page = compareRows(Goods.query(access, filter, rows, now));
    if (!page.isEmpty()) {
      List<Object> after = page.get(random.nextInt(page.size())).subList(0, 2);
      compareRows(
          Goods.query(
              access, filter, new Output.Rows(rows.columns(), rows.order(), after, 7), now));
    }

    Output.Groups groups = goods.groups();
    PartitionQuery grouped = Goods.query(access, filter, groups, now);
    assertThat(finish(groups, ask(grouped)))
        .as("%s", grouped)
        .isEqualTo(finish(groups, model.answer(grouped)));

    PartitionQuery counted =
        Goods.query(
            access,
            filter,
            new Output.Counted(
                rows, List.of(Goods.reference(Goods.SHOP), Goods.reference(Goods.AMOUNT))),
            now);
    assertThat(inOrder(ask(counted))).as("%s", counted).isEqualTo(inOrder(model.answer(counted)));

    Expression.Match match = goods.match();
    assertThat(
            ask(Goods.query(access, filter, new Output.Statistics(List.of(match)), now))
                .statistics())
        .containsExactly(model.statistics(match, now));
    assertThat(
            store.sizes(null, now, ample()).stream()
                .collect(Collectors.toMap(SliceSize::slot, SliceSize::rows)))
        .isEqualTo(model.sizes(now));
  }

  private List<List<Object>> compareRows(PartitionQuery query) {
    List<List<Object>> rows = ask(query).rows();
    assertThat(rows).as("%s", query).isEqualTo(model.answer(query).rows());
    return rows;
  }

  /** The rows, and the counts in an order that does not depend on the store's. */
  private static List<Object> inOrder(PartitionResult result) {
    FacetTable table =
        new FacetTable(
            result.counts().facets().size(),
            new MemoryReservation(Long.MAX_VALUE, MemoryAccount.unlimited()));
    table.merge(result.counts());
    return List.of(result.rows(), table.top(20_000));
  }

  private PartitionResult ask(PartitionQuery query) {
    return store.query(Goods.TABLE, query, ample());
  }

  private static Set<List<Object>> finish(Output.Groups groups, PartitionResult result) {
    GroupMerger merger =
        new GroupMerger(
            groups.keys(),
            groups.aggregates(),
            new MemoryReservation(Long.MAX_VALUE, MemoryAccount.unlimited()));
    merger.merge(result.rows());
    return new HashSet<>(merger.rows());
  }
}
