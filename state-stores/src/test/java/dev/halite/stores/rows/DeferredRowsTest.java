package dev.halite.stores.rows;

import static dev.halite.stores.rows.Fixtures.AMOUNT;
import static org.assertj.core.api.Assertions.assertThat;

import dev.halite.config.indexes.Index;
import dev.halite.config.indexes.IndexCode;
import dev.halite.config.indexes.IndexLayout;
import dev.halite.config.keys.KeyLayout;
import dev.halite.plan.mutations.Mutation;
import dev.halite.plan.partition.Access;
import dev.halite.plan.partition.KeyScan;
import dev.halite.plan.rules.Deferrals;
import dev.halite.plan.rules.IndexFunction;
import dev.halite.plan.rules.TableRules;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** An index whose code takes only so many rows a call, and whose entry is the row's amount. */
class DeferredRowsTest implements TableRules {
  private static final Index INDEX =
      new Index(
          9,
          "computed",
          Index.State.ACTIVE,
          Index.State.ACTIVE,
          new IndexLayout.Sorted(new KeyLayout(null, Fixtures.parts(AMOUNT)), List.of(), 1),
          new IndexCode("test", ""));

  private int rowsACall;

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void deferredRowsGetTheirLatestEntriesAfterARestart(boolean wipe) {
    try (TaskHarness task = new TaskHarness(1 << 20, table -> this)) {
      task.adopt(Fixtures.TABLE.withIndexes(List.of(INDEX)));
      rowsACall = 1;
      task.write(put(1, 10), put(2, 20), put(3, 30), put(4, 40));
      rowsACall = 0;
      task.write(put(1, 11), put(2, 21));
      task.write(Mutation.Delete.ofRow(List.of(3L), null, new Mutation.Stamp(task.now, false)));
      assertThat(task.maintainBriefly()).isTrue();
      task.commit();

      task.restart(wipe);

      assertThat(deferrals(task, "1").waiting()).isTrue();
      assertThat(deferrals(task, "5").waiting()).isFalse();
      rowsACall = 1;
      for (int step = 0; step < 4; step++) {
        task.maintainBriefly();
      }
      task.settle();
      assertThat(deferrals(task, null)).isEqualTo(new Deferrals(false, 4));
      assertThat(
              task.read(
                  new Access.SortedScan(INDEX.id(), KeyScan.EVERYTHING), null, List.of(AMOUNT)))
          .containsExactly(List.of(11L), List.of(21L), List.of(40L));
    }
  }

  private static Mutation put(long id, long amount) {
    return Fixtures.put(id, Fixtures.START, AMOUNT, amount);
  }

  private static Deferrals deferrals(TaskHarness task, String partitionKey) {
    return Deferrals.of(
        task.read(new Access.Tallies(INDEX.id(), partitionKey), null, List.of()).get(1));
  }

  @Override
  public IndexFunction functionOf(Index index) {
    return rows ->
        rows.stream()
            .limit(rowsACall)
            .map(row -> new IndexFunction.Result(List.of(List.of(row.of(AMOUNT))), false))
            .toList();
  }

  @Override
  public List<Mutation.Cell> write(RowValues before, List<Mutation.Cell> cells) {
    return cells;
  }

  @Override
  public Object delete(RowValues before, Mutation.Delete delete) {
    return null;
  }

  @Override
  public String partitionKeyOf(List<Object> key) {
    return key.get(0).toString();
  }

  @Override
  public long sizeOf(RowValues row) {
    return 1;
  }

  @Override
  public void requireRoom(String partitionKey, long bytes) {}
}
