package dev.halite.stores.rows;

import static dev.halite.stores.Deadlines.ample;
import static dev.halite.stores.rows.Fixtures.AMOUNT;
import static dev.halite.stores.rows.Fixtures.ID;
import static dev.halite.stores.rows.Fixtures.LABEL;
import static dev.halite.stores.rows.Fixtures.START;
import static dev.halite.stores.rows.Fixtures.TABLE;
import static dev.halite.stores.rows.Fixtures.put;
import static org.assertj.core.api.Assertions.assertThat;

import dev.halite.config.catalog.Table;
import dev.halite.config.indexes.Index;
import dev.halite.config.indexes.IndexLayout;
import dev.halite.config.keys.KeyLayout;
import dev.halite.plan.partition.Access;
import dev.halite.plan.partition.KeyScan;
import dev.halite.plan.partition.PartitionQuery;
import dev.halite.plan.predicates.Range;
import dev.halite.stores.sorted.SortedIndexStore;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Ranges, directions and pages give what sorting and filtering a list gives. */
class KeyOrderTest {
  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void tablesAndLocalIndexesResumeAnywhereInARange(boolean descending) {
    Random random = new Random(7);
    Table table =
        Table.of(
            1, "default", "things", TABLE.columns(), new KeyLayout(null, Fixtures.parts(ID)), 1);
    KeyLayout byAmount = new KeyLayout(null, List.of(new KeyLayout.Part(AMOUNT, descending)));
    List<List<Object>> rows =
        LongStream.range(-60, 60)
            .mapToObj(id -> List.<Object>of(random.nextLong(-9, 9), id))
            .toList();
    Comparator<List<Object>> byId = Comparator.comparing(row -> (Long) row.get(1));
    Comparator<List<Object>> indexOrder =
        Comparator.<List<Object>, Long>comparing(row -> (Long) row.get(0) * (descending ? -1 : 1))
            .thenComparing(byId);
    try (TaskHarness task = new TaskHarness(1 << 20)) {
      task.adopt(
          table.withIndexes(
              List.of(Fixtures.active(9, new IndexLayout.Sorted(byAmount, List.of(), 1)))));
      rows.forEach(row -> task.write(put((Long) row.get(1), START, AMOUNT, row.get(0))));
      for (int round = 0; round < 300; round++) {
        boolean indexed = random.nextBoolean();
        boolean reverse = random.nextBoolean();
        long cut = random.nextLong(-9, 9);
        List<Range> ranges =
            List.of(
                new Range(cut + 3, random.nextBoolean(), null, false),
                new Range(cut - 4, true, cut, random.nextBoolean()));
        List<Object> last = random.nextBoolean() ? null : rows.get(random.nextInt(rows.size()));
        Comparator<List<Object>> forwards = indexed ? indexOrder : byId;
        Comparator<List<Object>> order = reverse ? forwards.reversed() : forwards;
        KeyScan scan =
            new KeyScan(
                ranges.stream().map(range -> new KeyScan.KeyRange(null, List.of(), range)).toList(),
                reverse,
                false,
                last == null || indexed ? last : last.subList(1, 2));
        Access access = indexed ? new Access.SortedScan(9, scan) : new Access.TableScan(scan);

        assertThat(task.read(access, null, List.of(AMOUNT, ID)))
            .isEqualTo(
                rows.stream()
                    .filter(
                        row ->
                            ranges.stream()
                                .anyMatch(range -> range.contains(row.get(indexed ? 0 : 1))))
                    .filter(row -> last == null || order.compare(row, last) > 0)
                    .sorted(order)
                    .toList());
      }
      Access lookup = new Access.KeyLookup(List.of(List.of(5L), List.of(99L), List.of(-5L)));
      assertThat(task.read(lookup, null, List.of(ID))).containsExactly(List.of(5L), List.of(-5L));
    }
  }

  @Test
  void aRepartitionedIndexShowsItsTopicAtOnceAndAfterARestart() {
    Index index = Fixtures.hashedIndex(9, 1);
    try (TaskHarness task = new TaskHarness(1 << 20)) {
      task.adopt(TABLE.withIndexes(List.of(index)).withOptions(Fixtures.ttl(100L, null)));
      task.write(
          put(2, START, LABEL, "a"),
          put(1, START - 50, LABEL, "a", AMOUNT, 5L),
          put(3, START, LABEL, "b"));
      long hash = ((IndexLayout.Sorted) index.layout()).key().hash().of(List.of("a"));
      KeyScan scan =
          new KeyScan(List.of(new KeyScan.KeyRange(hash, List.of("a"), null)), false, false, null);
      PartitionQuery query =
          Fixtures.select(
              task.table, new Access.SortedScan(9, scan), START, null, List.of(ID, AMOUNT));
      List<List<Object>> expected = List.of(List.of(1L, 5L), Arrays.asList(2L, null));
      try (SortedIndexStore store = task.openIndex(index)) {
        long[] offset = {0};
        task.entries.forEach(
            (place, value) -> store.restore(offset[0]++, place.key().bytes(), value));
        task.entries.forEach((place, value) -> store.restore(0, place.key().bytes(), null));

        assertThat(store.query(task.table, query, ample()).rows())
            .containsExactlyInAnyOrderElementsOf(expected);
      }
      try (SortedIndexStore store = task.openIndex(index)) {
        assertThat(store.durableOffset()).hasValue(2);
        assertThat(store.query(task.table, query, ample()).rows())
            .containsExactlyInAnyOrderElementsOf(expected);
        assertThat(store.sizes(null, START + 50, ample()).get(0).rows()).isEqualTo(2);

        long[] offset = {3};
        task.entries.forEach(
            (place, value) -> store.restore(offset[0]++, place.key().bytes(), null));
        assertThat(store.sizes(null, START, ample())).isEmpty();
      }
    }
  }
}
