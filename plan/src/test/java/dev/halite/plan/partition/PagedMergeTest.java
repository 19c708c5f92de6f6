package dev.halite.plan.partition;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import dev.halite.config.values.Type;
import dev.halite.plan.expressions.Expression.Slot;
import dev.halite.plan.expressions.SortKey;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.NavigableSet;
import java.util.Random;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class PagedMergeTest {
  @Test
  void givesWhatAPlainSortDoesWhateverThePages() {
    for (int seed = 0; seed < 500; seed++) {
      Random random = new Random(seed);
      List<SortKey> keys =
          List.of(
              new SortKey(new Slot(0, Type.BIGINT), random.nextBoolean()),
              new SortKey(new Slot(1, Type.BIGINT), random.nextBoolean()));
      RowOrder order = new RowOrder(keys);
      // Partitions may be empty, and may have rows in common.
      List<TreeSet<List<Object>>> stored = new ArrayList<>();
      for (int left = random.nextInt(6); left > 0; left--) {
        stored.add(new TreeSet<>(order));
        Stream.generate(() -> randomRow(random))
            .limit(random.nextInt(40))
            .forEach(stored.get(stored.size() - 1)::add);
      }
      List<Object> start = random.nextBoolean() ? null : randomRow(random).subList(0, 2);
      PagedMerge.Pager pager =
          feeds -> {
            assertThat(feeds).as("a page is needed").anyMatch(PagedMerge.Feed::needsPage);
            for (PagedMerge.Feed feed : feeds) {
              if (feed.needsPage() || (!feed.isExhausted() && random.nextInt(4) == 0)) {
                Output.Rows output =
                    new Output.Rows(
                        List.of(),
                        keys,
                        feed.after(),
                        1 + random.nextInt(10),
                        0,
                        1 + random.nextInt(2000));
                feed.add(output, page(stored.get(feed.partition()), output));
              }
            }
          };
      Iterator<List<Object>> merge =
          new PagedMerge(keys, IntStream.range(0, stored.size()).boxed().toList(), start, pager);

      assertThat(Lists.newArrayList(merge))
          .as("seed %d", seed)
          .isEqualTo(
              stored.stream()
                  .flatMap(TreeSet::stream)
                  .distinct()
                  .filter(row -> start == null || order.compare(row, start) > 0)
                  .sorted(order)
                  .toList());
    }
  }

  /** Two sort keys, of which the first may be NULL, and a column whose length follows from them. */
  private static List<Object> randomRow(Random random) {
    long second = random.nextInt(20);
    return Arrays.asList(
        random.nextInt(8) == 0 ? null : Long.valueOf(random.nextInt(8)),
        second,
        "x".repeat(10 * (int) second));
  }

  private static List<List<Object>> page(NavigableSet<List<Object>> rows, Output.Rows output) {
    List<List<Object>> page = new ArrayList<>();
    for (List<Object> row : output.after() == null ? rows : rows.tailSet(output.after(), false)) {
      page.add(row);
      if (page.size() == output.limit() || SizeEstimator.ofRows(page) >= output.enoughBytes()) {
        break;
      }
    }
    return page;
  }
}
