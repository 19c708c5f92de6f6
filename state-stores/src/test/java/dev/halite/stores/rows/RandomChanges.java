package dev.halite.stores.rows;

import static dev.halite.stores.rows.Fixtures.AMOUNT;
import static dev.halite.stores.rows.Fixtures.FILE;
import static dev.halite.stores.rows.Fixtures.HISTORY;
import static dev.halite.stores.rows.Fixtures.HISTORY_X;
import static dev.halite.stores.rows.Fixtures.HISTORY_Y;
import static dev.halite.stores.rows.Fixtures.LABEL;
import static dev.halite.stores.rows.Fixtures.REVISION;
import static dev.halite.stores.rows.Fixtures.TIME;

import dev.halite.config.catalog.Table;
import dev.halite.config.catalog.TableOptions;
import dev.halite.config.columns.Field;
import dev.halite.config.indexes.Index;
import dev.halite.config.sources.SourceOptions;
import dev.halite.config.values.Type;
import dev.halite.plan.expressions.Expression;
import dev.halite.plan.expressions.Operator;
import dev.halite.plan.mutations.Mutation;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** Mutations and definitions whose times, values and keys often collide. */
final class RandomChanges {
  static final List<Field> CELLS =
      List.of(AMOUNT, LABEL, REVISION, TIME, FILE, HISTORY_X, HISTORY_Y);
  static final long CONDITION_BOUND = 3;

  private static final int KEYS = 12;
  private static final String LARGE = "x".repeat(17_000);

  private final Random random;
  private long lastIndexId = 100;

  RandomChanges(Random random) {
    this.random = random;
  }

  Mutation mutation(long now) {
    List<Object> key = List.of((long) random.nextInt(KEYS));
    Mutation.Stamp stamp =
        random.nextInt(3) == 0
            ? new Mutation.Stamp(now + 10L * (random.nextInt(12) - 9), true)
            : new Mutation.Stamp(now - 10L * random.nextInt(3), false);
    Expression condition = Fixtures.call(Operator.LESS, Type.BOOLEAN, AMOUNT, CONDITION_BOUND);
    int kind = random.nextInt(10);
    if (kind == 0) {
      Expression raised = Fixtures.call(Operator.ADD, Type.BIGINT, AMOUNT, 1);
      List<List<Object>> keys = List.of(key, List.of((long) random.nextInt(KEYS)));
      return new Mutation.Update(
          keys, condition, List.of(new Mutation.Assignment(AMOUNT, raised)), stamp);
    } else if (kind < 3) {
      List<Field> targets =
          pick(List.of(), List.of(), List.of(pickCell()), List.of(new Field.WholeFamily(HISTORY)));
      Object revision = pick(null, (long) random.nextInt(9));
      return new Mutation.Delete(
          List.of(key), pick(null, null, condition), targets, revision, stamp);
    }
    List<Mutation.Cell> cells = new ArrayList<>();
    if (random.nextInt(12) == 0) {
      cells.add(new Mutation.Cell(new Field.WholeFamily(HISTORY), null));
    }
    for (Field field : CELLS) {
      if (random.nextInt(3) == 0) {
        cells.add(new Mutation.Cell(field, random.nextInt(6) == 0 ? null : valueOf(field, now)));
      }
    }
    Mutation.Mode merge = Mutation.Mode.MERGE;
    return new Mutation.Put(
        key,
        cells,
        pick(merge, merge, merge, Mutation.Mode.REPLACE, Mutation.Mode.IF_ABSENT),
        stamp);
  }

  Table withOtherRetention(Table table) {
    Long ttl = pick(null, 60L, 200L, 600L);
    Field column = ttl == null ? null : pick(null, TIME);
    return table
        .withOptions(
            new TableOptions(
                ttl,
                column,
                pick(1, 2),
                REVISION,
                pick(50L, 400L),
                "feed",
                SourceOptions.Format.JSON,
                null,
                false))
        .withFields(table.columns(), Fixtures.families(pick(1, 3), pick(null, 40L, 300L)));
  }

  /** Adds an index, drops one, or turns one off or on again. */
  Table withOtherIndexes(Table table) {
    List<Index> indexes = new ArrayList<>(table.indexes());
    if (indexes.size() < 4) {
      long id = ++lastIndexId;
      indexes.add(
          pick(
              Fixtures.localIndex(id),
              Fixtures.hashedIndex(id, 3),
              Fixtures.searchIndex(id, null)));
    } else {
      Index index = indexes.remove(random.nextInt(indexes.size()));
      if (!index.isRepartitioned() && random.nextInt(4) > 0) {
        indexes.add(index.in(index.isMaintained() ? Index.State.DISABLED : Index.State.ACTIVE));
      }
    }
    return table.withIndexes(indexes);
  }

  private Object valueOf(Field field, long now) {
    if (field.equals(TIME)) {
      return now + 10L * (random.nextInt(20) - 12);
    } else if (field.equals(LABEL) || field.equals(FILE)) {
      return random.nextInt(25) == 0 ? LARGE : pick("a", "b", "c");
    }
    return (long) random.nextInt(9);
  }

  private Field pickCell() {
    return CELLS.get(random.nextInt(CELLS.size()));
  }

  @SafeVarargs
  private <T> T pick(T... choices) {
    return choices[random.nextInt(choices.length)];
  }
}
