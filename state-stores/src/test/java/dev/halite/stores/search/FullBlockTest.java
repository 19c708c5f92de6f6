package dev.halite.stores.search;

import static dev.halite.stores.Deadlines.ample;
import static org.assertj.core.api.Assertions.assertThat;

import dev.halite.config.columns.Column;
import dev.halite.config.values.Type;
import dev.halite.plan.expressions.Aggregate;
import dev.halite.plan.expressions.Expression;
import dev.halite.plan.expressions.SortKey;
import dev.halite.plan.partition.Access;
import dev.halite.plan.partition.Output;
import dev.halite.plan.partition.PartitionQuery;
import dev.halite.plan.predicates.Condition;
import dev.halite.plan.predicates.Domain;
import dev.halite.plan.predicates.Range;
import dev.halite.serdes.entries.Entry;
import dev.halite.serdes.entries.EntryCodec;
import dev.halite.stores.rocks.StoreLocation;
import dev.halite.stores.rocks.StoreResources;
import dev.halite.testkit.SettableClock;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Large blocks, whose values are distinct enough to take many pages of each kind. */
class FullBlockTest {
  private static final int ROWS = 80_000;

  private final Random random = new Random(1);
  private final SettableClock clock = new SettableClock(Goods.START);
  private final Model model = new Model(null);

  @Test
  void answersAsAPlainModelDoes(@TempDir Path folder) {
    try (StoreResources resources = new StoreResources(512 << 20);
        SearchStore store =
            SearchStore.open(
                StoreLocation.of(folder), resources, clock, Goods.TABLE, Goods.index(null))) {
      for (int offset = 0; offset < ROWS; offset++) {
        put(store, offset, offset > 66_000 && offset % 2 == 0 ? random.nextInt(offset) : offset);
      }
      store.awaitCheckpoint();

      for (int round = 0; round < 3; round++) {
        Expression.Match match = Goods.match(word() + " " + word());
        compare(store, new Condition.Matching(match, false), new Expression.Score(match));
        compare(store, from(Goods.TIME, time()), Goods.reference(Goods.AMOUNT));
        compare(store, from(Goods.AMOUNT, amount()), Goods.reference(Goods.INFO));
        compare(store, from(Goods.INFO, word()), Goods.reference(Goods.TIME));
      }
    }
  }

  @Test
  void theCountOfACommonWordFollowsInsertsAndUpdates(@TempDir Path folder) {
    Expression.Match match = Goods.match("w1 w2");
    PartitionQuery query =
        Goods.query(
            Access.Search.EVERYTHING,
            Condition.ALL,
            new Output.Statistics(List.of(match)),
            clock.millis());
    try (StoreResources resources = new StoreResources(64 << 20);
        SearchStore store =
            SearchStore.open(
                StoreLocation.of(folder),
                resources,
                clock,
                Goods.TABLE,
                Goods.index(null),
                new SegmentLimits(1500, Long.MAX_VALUE, 3000, Long.MAX_VALUE))) {
      for (int offset = 0; offset < 5000; offset++) {
        put(store, offset, offset % 3 == 2 ? random.nextInt(offset) : offset);
        for (int asked = 0; offset % 250 == 0 && asked < 2; asked++) {
          assertThat(store.query(Goods.TABLE, query, ample()).statistics())
              .containsExactly(model.statistics(match, clock.millis()));
        }
      }
    }
  }

  private void put(SearchStore store, long offset, long id) {
    Entry entry = Goods.entry(id, time(), word() + " " + word() + " " + word(), amount());
    model.apply(Goods.key(-1, id), new Model.Row(-1, id, entry));
    store.restore(offset, Goods.key(-1, id), EntryCodec.encode(entry));
  }

  private void compare(SearchStore store, Condition filter, Expression first) {
    List<SortKey> order =
        List.of(new SortKey(first, true), new SortKey(Goods.reference(Goods.ID), false));
    List<Aggregate> aggregates =
        List.of(
            new Aggregate(Aggregate.Kind.COUNT, null, false, Type.BIGINT),
            new Aggregate(Aggregate.Kind.SUM, Goods.reference(Goods.ID), false, Type.BIGINT),
            new Aggregate(Aggregate.Kind.MIN, Goods.reference(Goods.TIME), false, Type.TIMESTAMP));
    for (Output output :
        List.of(
            new Output.Rows(List.of(Goods.reference(Goods.INFO)), order, null, 25),
            new Output.Groups(List.of(Goods.reference(Goods.SHOP)), aggregates))) {
      PartitionQuery query = Goods.query(Access.Search.EVERYTHING, filter, output, clock.millis());
      assertThat(store.query(Goods.TABLE, query, ample()).rows())
          .as("%s", query)
          .containsExactlyInAnyOrderElementsOf(model.answer(query).rows());
    }
  }

  private static Condition from(Column column, Object low) {
    return new Condition.Within(Goods.reference(column), Domain.of(Range.above(low, true)));
  }

  private Instant time() {
    return clock.instant().plusMillis(random.nextInt(100_000_000));
  }

  private long amount() {
    return random.nextLong() >> random.nextInt(Long.SIZE);
  }

  private String word() {
    return "w" + (int) Math.pow(3000, random.nextDouble());
  }
}
