package dev.halite.stores.rows;

import static dev.halite.stores.Deadlines.ample;
import static dev.halite.stores.rows.Fixtures.AMOUNT;
import static dev.halite.stores.rows.Fixtures.HISTORY;
import static dev.halite.stores.rows.Fixtures.ID;
import static dev.halite.stores.rows.Fixtures.LABEL;
import static dev.halite.stores.rows.Fixtures.TIME;
import static dev.halite.stores.rows.Fixtures.put;
import static org.assertj.core.api.Assertions.assertThat;

import dev.halite.config.catalog.Table;
import dev.halite.config.columns.Field;
import dev.halite.config.indexes.Index;
import dev.halite.config.indexes.IndexLayout;
import dev.halite.config.keys.KeyLayout;
import dev.halite.config.values.ValueJson;
import dev.halite.plan.mutations.Mutation;
import dev.halite.plan.mutations.MutationBatch;
import dev.halite.plan.mutations.WriteOutcome;
import dev.halite.plan.partition.Access;
import dev.halite.plan.partition.KeyScan;
import dev.halite.serdes.bytes.ByteReader;
import dev.halite.serdes.entries.Entry;
import dev.halite.serdes.entries.EntryCodec;
import dev.halite.serdes.keys.KeyCodec;
import dev.halite.serdes.mutations.MutationCodec;
import dev.halite.stores.partition.RowCopy;
import dev.halite.stores.partition.TableStore;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Compares a store with {@link CellModel} through random writes, changes, sweeps and restarts. */
class RowStoreModelTest {
  private static final Access EVERYTHING = new Access.TableScan(KeyScan.EVERYTHING);
  private static final List<Field> ROW = withKey(RandomChanges.CELLS);

  private TaskHarness task;
  private Map<Long, CellModel> rows = new HashMap<>();
  private Map<Long, CellModel> committedRows;
  private Table committedTable;

  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3})
  void agreesWithAPlainModelOfCells(long seed) {
    Random random = new Random(seed);
    RandomChanges changes = new RandomChanges(random);
    task = newTask();
    try {
      task.adopt(changes.withOtherRetention(Fixtures.TABLE));
      commitAndCompare();
      for (int step = 0; step < 1500; step++) {
        int choice = random.nextInt(200);
        if (choice < 80) {
          apply(
              "request" + step,
              Stream.generate(() -> changes.mutation(task.now)).limit(3).toList());
        } else if (choice < 115) {
          task.now += 10L * random.nextInt(5);
        } else if (choice < 145) {
          task.maintainBriefly();
        } else if (choice < 152) {
          task.adopt(changes.withOtherRetention(task.table));
        } else if (choice < 159) {
          task.adopt(changes.withOtherIndexes(task.table));
        } else if (choice < 161) {
          restart(random);
        } else if (choice < 166) {
          task.settle();
          commitAndCompare();
          assertThat(task.changeFeed.values())
              .containsExactlyInAnyOrderElementsOf(expected(ROW, Long.MAX_VALUE));
        } else if (choice < 168) {
          moveThroughABackup(newTask());
        } else {
          commitAndCompare();
        }
        rows.values().forEach(row -> row.expire(task.table, task.now));
      }
      leavesNothingOnceAllHasExpired();
    } finally {
      task.close();
    }
  }

  private TaskHarness newTask() {
    TaskHarness harness = new TaskHarness(1 << 20);
    harness.feedFields = ROW;
    return harness;
  }

  /** The model goes on unchanged, so later writes show that the tombstones came along too. */
  private void moveThroughABackup(TaskHarness restored) {
    task.commit();
    RowCopy copy = task.store.copyFrom(new byte[0]);
    assertThat(copy.next()).isNull();
    assertThat(copy.rows()).isEqualTo(task.count(null));
    restored.now = task.now;
    restored.adopt(task.table);
    task.close();
    task = restored;
    copy.batches().forEach(batch -> task.apply(null, MutationCodec.decode(batch).mutations()));
    commitAndCompare();
  }

  private void leavesNothingOnceAllHasExpired() {
    task.adopt(task.table.withOptions(Fixtures.ttl(1L, null)));
    task.now += Duration.ofHours(1).toMillis();
    task.settle();

    assertThat(task.liveLogKeys()).as("the definition and the metadata").isEqualTo(2);
    assertThat(task.entries.keySet())
        .noneMatch(key -> task.table.findIndex(key.index()).isPresent());
  }

  private void restart(Random random) {
    if (random.nextBoolean()) {
      task.commitInKafka();
    } else {
      task.table = committedTable;
      rows = copyOf(committedRows);
      rows.values().forEach(row -> row.expire(task.table, task.now));
    }
    task.restart(random.nextBoolean());
    compare();
  }

  private void apply(String requestId, List<Mutation> mutations) {
    task.apply(new MutationBatch.Request(requestId, 0, true), mutations);
    long affected = mutations.stream().mapToLong(this::applyToModel).sum();
    if (affected % 3 == 0) {
      commitAndCompare();
      assertThat(task.store.outcomeOf(requestId)).contains(new WriteOutcome(affected, List.of()));
    }
  }

  private long applyToModel(Mutation mutation) {
    if (mutation instanceof Mutation.Put put) {
      return rowOf(put.key()).write(task.table, put.cells(), put.mode(), put.stamp(), task.now)
          ? 1
          : 0;
    } else if (mutation instanceof Mutation.Delete delete) {
      CellModel row = rowOf(delete.keys().get(0));
      return (delete.condition() == null || meetsCondition(row))
              && row.delete(task.table, delete, task.now)
          ? 1
          : 0;
    }
    Mutation.Update update = (Mutation.Update) mutation;
    long affected = 0;
    for (List<Object> key : update.keys()) {
      CellModel row = rowOf(key);
      if (meetsCondition(row)) {
        List<Mutation.Cell> raised =
            List.of(new Mutation.Cell(AMOUNT, (Long) row.value(AMOUNT) + 1));
        row.write(task.table, raised, Mutation.Mode.MERGE, update.stamp(), task.now);
        affected++;
      }
    }
    return affected;
  }

  private static boolean meetsCondition(CellModel row) {
    return row.value(AMOUNT) instanceof Long amount && amount < RandomChanges.CONDITION_BOUND;
  }

  private CellModel rowOf(List<Object> key) {
    return rows.computeIfAbsent((Long) key.get(0), id -> new CellModel());
  }

  private void commitAndCompare() {
    task.commit();
    compare();
  }

  private void compare() {
    committedRows = copyOf(rows);
    committedTable = task.table;
    List<List<Object>> expected = expected(ROW, Long.MAX_VALUE);
    assertSame(task.read(EVERYTHING, null, ROW), expected);
    assertSame(task.read(EVERYTHING, task.now - 30, ROW), expected(ROW, task.now - 30));
    assertThat(task.count(null)).isEqualTo(expected.size());
    compareCells();
    TableStore.Progress progress = task.store.progress();
    for (Index index : task.table.indexes()) {
      if (!index.isMaintained() || progress.backfills().containsKey(index.id())) {
        continue;
      }
      if (!index.isRepartitioned()) {
        assertSame(
            task.read(new Access.SortedScan(index.id(), KeyScan.EVERYTHING), null, ROW), expected);
        assertThat(task.count(index)).isEqualTo(expected.size());
      } else if (progress.settled()) {
        assertSame(entriesOf(index), expected(withKey(index.layout().fields()), Long.MAX_VALUE));
      }
    }
  }

  private void compareCells() {
    List<List<Object>> versions = new ArrayList<>();
    Map<String, Long> qualifiers = new HashMap<>();
    rows.forEach(
        (id, row) -> {
          for (Field field : RandomChanges.CELLS) {
            String name =
                field instanceof Field.Qualified cell ? cell.qualifier() : task.table.nameOf(field);
            row.versions(field)
                .forEach(
                    (time, value) -> versions.add(List.of(id, name, time, ValueJson.of(value))));
            if (field instanceof Field.Qualified cell
                && cell.familyId() == HISTORY
                && row.value(field) != null) {
              qualifiers.merge(name, 1L, Long::sum);
            }
          }
        });
    List<Field> parts =
        Stream.of(Field.CellPart.QUALIFIER, Field.CellPart.TIMESTAMP, Field.CellPart.VALUE)
            .<Field>map(Field.OfCell::new)
            .toList();
    assertSame(task.read(new Access.CellScan(KeyScan.EVERYTHING), null, withKey(parts)), versions);
    assertThat(task.store.qualifiers(HISTORY, ample())).isEqualTo(qualifiers);
  }

  /** The entries as a reader sees them now. Each must lie where its stored values belong. */
  private List<List<Object>> entriesOf(Index index) {
    List<Field> fields = index.layout().fields();
    List<List<Object>> visible = new ArrayList<>();
    task.entries.forEach(
        (place, bytes) -> {
          Entry entry = EntryCodec.decode(bytes);
          if (place.index() != index.id() || entry.rowExpiry() <= task.now) {
            return;
          }
          Function<Field, Object> stored = field -> entry.values().get(fields.indexOf(field));
          assertThat(place.partition())
              .isEqualTo(task.table.placementOf(index).partitionOf(stored));
          ByteReader key = EntryCodec.FORMAT.open(place.key().bytes());
          if (index.layout() instanceof IndexLayout.Search search) {
            assertThat(key.readSigned()).isEqualTo(search.time().slotOf(stored.apply(TIME)));
          } else {
            KeyLayout layout = ((IndexLayout.Sorted) index.layout()).key();
            assertThat(new KeyCodec(task.table, layout).read(key).get(0))
                .isEqualTo(stored.apply(LABEL));
          }
          List<Object> row = new KeyCodec(task.table, task.table.key()).read(key);
          IntStream.range(0, fields.size()).forEach(at -> row.add(entry.valueAt(at, task.now)));
          visible.add(row);
        });
    return visible;
  }

  private List<List<Object>> expected(List<Field> fields, long asOf) {
    return rows.entrySet().stream()
        .filter(row -> row.getValue().existsAsOf(asOf))
        .map(
            row ->
                fields.stream()
                    .map(
                        field ->
                            field.equals(ID) ? row.getKey() : row.getValue().value(field, asOf))
                    .toList())
        .toList();
  }

  private static void assertSame(List<List<Object>> actual, List<List<Object>> expected) {
    assertThat(actual).hasSameSizeAs(expected);
    assertThat(new HashSet<>(actual)).isEqualTo(new HashSet<>(expected));
  }

  private static List<Field> withKey(List<Field> fields) {
    return Stream.concat(Stream.of(ID), fields.stream()).toList();
  }

  private static Map<Long, CellModel> copyOf(Map<Long, CellModel> rows) {
    Map<Long, CellModel> copy = new HashMap<>();
    rows.forEach((id, row) -> copy.put(id, row.copy()));
    return copy;
  }
}
