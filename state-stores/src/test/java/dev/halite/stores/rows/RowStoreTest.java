package dev.halite.stores.rows;

import static dev.halite.stores.Deadlines.ample;
import static dev.halite.stores.rows.Fixtures.AMOUNT;
import static dev.halite.stores.rows.Fixtures.FILE;
import static dev.halite.stores.rows.Fixtures.FILES;
import static dev.halite.stores.rows.Fixtures.HISTORY;
import static dev.halite.stores.rows.Fixtures.HISTORY_X;
import static dev.halite.stores.rows.Fixtures.HISTORY_Y;
import static dev.halite.stores.rows.Fixtures.ID;
import static dev.halite.stores.rows.Fixtures.LABEL;
import static dev.halite.stores.rows.Fixtures.START;
import static dev.halite.stores.rows.Fixtures.TABLE;
import static dev.halite.stores.rows.Fixtures.TIME;
import static dev.halite.stores.rows.Fixtures.put;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.halite.config.columns.Column;
import dev.halite.config.columns.Field;
import dev.halite.config.errors.ErrorCode;
import dev.halite.config.values.JsonText;
import dev.halite.config.values.Type;
import dev.halite.plan.expressions.Expression;
import dev.halite.plan.expressions.Operator;
import dev.halite.plan.mutations.Mutation;
import dev.halite.plan.mutations.MutationBatch;
import dev.halite.plan.mutations.WriteOutcome;
import dev.halite.plan.partition.Access;
import dev.halite.plan.partition.KeyScan;
import dev.halite.stores.layout.Counts;
import dev.halite.stores.layout.Keyspace;
import dev.halite.stores.partition.CopyFaults;
import dev.halite.stores.partition.RecordMark;
import dev.halite.stores.partition.TableStore;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class RowStoreTest {
  private static final int FAMILY_MAX_BYTES = 2 << 20;

  @AutoClose private final TaskHarness task = new TaskHarness(FAMILY_MAX_BYTES);

  @BeforeEach
  void open() {
    task.adopt(TABLE);
    task.commit();
  }

  @Test
  void aNewRecordAtAnAppliedOffsetIsToldFromOneThatIsReadAgain() {
    MutationBatch barrier = new MutationBatch(1, null, List.of());
    assertThat(task.store.rewindFor(8, new RecordMark(200, 3, 1), 0)).isFalse();
    task.store.apply(8, barrier, task);
    assertThat(task.store.rewindFor(9, new RecordMark(100, 3, 1), 0)).isFalse();
    task.store.apply(9, barrier, task);

    assertThat(task.store.rewindFor(8, new RecordMark(200, 3, 1), 0)).as("a repeat").isFalse();
    for (RecordMark later :
        List.of(new RecordMark(201, 3, 1), new RecordMark(1, 4, 1), new RecordMark(1, 3, 2))) {
      assertThat(task.store.rewindFor(5, later, 0)).as("%s", later).isTrue();
      task.store.apply(5, barrier, task);
    }
    task.commit();
    assertThat(task.store.progress().mutationOffset()).isEqualTo(5);
  }

  @Test
  void readersSeeOnlyWhatIsLoggedAndCommitted() {
    task.apply(null, List.of(put(1, START, AMOUNT, 5L)));
    task.store.commit(task.store.durableOffset().orElse(0));
    assertThat(task.scan(ID)).isEmpty();
    assertThat(task.store.progress().mutationOffset()).isEqualTo(-1);

    task.commit();
    assertThat(task.scan(ID, AMOUNT)).containsExactly(List.of(1L, 5L));
    assertThat(task.store.progress())
        .isEqualTo(
            new TableStore.Progress(
                0, 1, true, Map.of(), Set.of(), Map.of(), false, CopyFaults.NONE));
  }

  @Test
  void closingMakesCommittedWorkDurableAndEndsReads() {
    task.store.commit(41);
    RowStore closed = task.store;
    task.restart(false);

    assertThat(task.store.durableOffset()).hasValue(41);
    assertThatThrownBy(closed::progress).hasFieldOrPropertyWithValue("code", ErrorCode.UNAVAILABLE);
  }

  @Test
  void aMutationOffsetIsAppliedOnce() {
    task.write(put(1, START, AMOUNT, 0L));
    task.write(raise(1, AMOUNT));
    task.restart(true);
    task.store.apply(1, new MutationBatch(1, null, List.of(raise(1, AMOUNT))), task);
    task.commit();

    assertThat(task.scan(AMOUNT)).containsExactly(List.of(1L));
  }

  @Test
  void writesThatOutlastATransactionGoOnInOrderAndOnceAfterARestart() {
    task.write(
        LongStream.range(0, 30)
            .mapToObj(id -> put(id, START, AMOUNT, 0L))
            .toArray(Mutation[]::new));
    List<Mutation> raises =
        LongStream.range(0, 30).<Mutation>mapToObj(id -> raise(id, AMOUNT)).toList();
    task.tick = 300;
    task.apply(new MutationBatch.Request("r", 0, true), raises);
    task.apply(new MutationBatch.Request("r", 0, true), raises);
    task.apply(null, List.of(put(29, task.now + 60_000, AMOUNT, 7L)));
    assertThat(task.store.needsCommit()).isTrue();
    task.commit();
    assertThat(task.scan(AMOUNT)).contains(List.of(0L), List.of(1L)).doesNotContain(List.of(7L));

    while (task.store.hasDeferredRows()) {
      assertThat(task.store.progress().mutationOffset()).isLessThan(3);
      task.maintainBriefly();
      task.restart(true);
      task.maintainBriefly();
      task.commit();
    }
    assertThat(task.scan(AMOUNT)).filteredOn(List.of(1L)::equals).hasSize(29);
    assertThat(task.scan(AMOUNT)).contains(List.of(7L));
    assertThat(task.store.outcomeOf("r")).contains(new WriteOutcome(30, List.of()));
    assertThat(task.store.progress().mutationOffset()).isEqualTo(3);
  }

  @Test
  void aRequestIsAppliedOnceAndForgottenAfterTenMinutes() {
    task.write(put(1, START, AMOUNT, 0L));
    long keysBefore = task.liveLogKeys();
    for (int sequence : new int[] {0, 0, 1, 0, 1, 2}) {
      task.apply(
          new MutationBatch.Request("r", sequence, sequence == 1), List.of(raise(1, AMOUNT)));
      task.now += Duration.ofMinutes(2).toMillis();
      task.settle();
    }
    assertThat(task.scan(AMOUNT)).containsExactly(List.of(2L));
    assertThat(task.store.outcomeOf("r")).contains(new WriteOutcome(2, List.of()));

    task.now += Duration.ofMinutes(2).toMillis();
    assertThat(task.store.outcomeOf("r")).isEmpty();
    task.now += Duration.ofMinutes(10).toMillis();
    task.settle();
    assertThat(task.liveLogKeys()).isEqualTo(keysBefore);
  }

  @Test
  void aRepeatAppliesTheBatchesThatKafkaRefusedAndNoOthers() {
    task.write(put(0, START, AMOUNT, 0L), put(1, START, AMOUNT, 0L), put(2, START, AMOUNT, 0L));
    for (int sequence : new int[] {1, 2, 0, 1, 2, 0}) {
      task.apply(
          new MutationBatch.Request("r", sequence, sequence == 2),
          List.of(raise(sequence, AMOUNT)));
    }
    task.commit();

    assertThat(task.scan(AMOUNT)).hasSize(3).containsOnly(List.of(1L));
    assertThat(task.store.outcomeOf("r")).contains(new WriteOutcome(3, List.of()));
  }

  @Test
  void copiesTakeTurnsWithoutBeingReopened() {
    RowStore standby = task.openStandby();
    for (long turn = 1; turn <= 4; turn++) {
      task.adopt(task.table.withIndexes(List.of(Fixtures.localIndex(turn))));
      task.write(put(turn, START, AMOUNT, turn));
      standby = task.handOverTo(standby);
      task.settle();

      assertThat(task.count(null)).isEqualTo(turn);
      assertThat(task.read(new Access.SortedScan(turn, KeyScan.EVERYTHING), null, List.of(AMOUNT)))
          .hasSize((int) turn);
    }
    standby.close();
  }

  @Test
  void badMutationsAreRefusedAlone() {
    String half = "x".repeat(FAMILY_MAX_BYTES / 2);
    Mutation.Stamp tomorrow = new Mutation.Stamp(START + Duration.ofDays(1).toMillis(), true);
    task.write(
        put(1, START, FILE, half, AMOUNT, Long.MAX_VALUE),
        put(1, START, new Field.Qualified(FILES, "other"), half, LABEL, "lost"),
        put(2, START, AMOUNT, "many"),
        new Mutation.Put(List.of(3L), List.of(), Mutation.Mode.MERGE, tomorrow),
        new Mutation.Put(List.of(), List.of(), Mutation.Mode.MERGE, tomorrow),
        raise(1, AMOUNT),
        put(4, START, LABEL, "kept"));

    assertThat(task.refusals).hasSize(5);
    assertThat(task.refusals.get(0).code()).isEqualTo(ErrorCode.LIMIT_EXCEEDED);
    assertThat(task.refusals.get(0).message()).contains("Family files", "family.max.bytes");
    assertThat(task.scan(ID, LABEL))
        .containsExactlyInAnyOrder(Arrays.asList(1L, null), List.of(4L, "kept"));
    assertThat(task.store.qualifiers(FILES, ample())).isEqualTo(Map.of("photo", 1L));
  }

  @Test
  void anOutcomeStaysSmallHoweverManyWritesAreRefused() {
    List<Mutation> bad =
        LongStream.range(0, 5000).<Mutation>mapToObj(id -> put(id, START, AMOUNT, "many")).toList();
    task.apply(new MutationBatch.Request("r", 0, true), bad);
    task.commit();

    List<WriteOutcome.Refusal> kept = task.store.outcomeOf("r").orElseThrow().refusals();
    assertThat(kept).isNotEmpty();
    assertThat(task.refusals).hasSameSizeAs(bad);
    assertThat(task.bytesLogged).isLessThan(512 * 1024);
  }

  @Test
  void raisingACounterLeavesALargeValueInAnotherFamilyAlone() {
    String large = "x".repeat(1 << 20);
    task.write(put(1, START, AMOUNT, 0L, FILE, large), put(2, START, HISTORY_X, 0L, LABEL, large));
    task.bytesLogged = 0;
    task.write(raise(1, AMOUNT), raise(2, HISTORY_X));

    assertThat(task.bytesLogged).isLessThan(500);
    assertThat(task.scan(AMOUNT, FILE, HISTORY_X, LABEL))
        .containsExactlyInAnyOrder(
            Arrays.asList(1L, large, null, null), Arrays.asList(null, null, 1L, large));
  }

  @Test
  void aBusyCounterDoesNotRunAheadOfTheClock() {
    task.write(put(1, START, AMOUNT, 0L), raise(1, AMOUNT), raise(1, AMOUNT));

    assertThat(task.scan(AMOUNT, new Field.WriteTime(AMOUNT))).containsExactly(List.of(2L, START));
  }

  @Test
  void aFamilyReadsAsOneObject() {
    task.write(put(1, START, HISTORY_Y, 2L, HISTORY_X, 1L));

    assertThat(task.scan(new Field.WholeFamily(HISTORY), new Field.WholeFamily(FILES)))
        .containsExactly(Arrays.asList(new JsonText("{\"x\":1,\"y\":2}"), null));
  }

  @Test
  void droppedAndWidenedColumnsKeepTheirRows() {
    task.write(put(1, START, LABEL, "x".repeat(1000)), put(2, START, AMOUNT, 7L));
    List<Column> columns = List.of(TABLE.column(1), new Column(2, "amount", Type.decimal(25, 1)));
    task.adopt(TABLE.withFields(columns, TABLE.families()));
    task.commit();
    task.bytesLogged = 0;
    Mutation.Stamp stamp = new Mutation.Stamp(START, false);
    task.write(
        new Mutation.Delete(List.of(List.of(1L)), null, List.of(AMOUNT), null, stamp),
        put(3, START, LABEL, "late", AMOUNT, 8L));

    assertThat(task.bytesLogged).isLessThan(500);
    assertThat(task.scan(ID, AMOUNT))
        .containsExactlyInAnyOrder(
            Arrays.asList(1L, null),
            List.of(2L, new BigDecimal("7.0")),
            List.of(3L, new BigDecimal("8.0")));
  }

  @Test
  void aDroppedFamilyLeavesTheDiskAndItsRowsStay() {
    task.write(put(1, START, FILE, "x"), put(2, START, FILE, "y", AMOUNT, 7L));
    task.adopt(TABLE.withFields(TABLE.columns(), TABLE.families().subList(0, 1)));
    task.write(put(3, START, FILE, "late", AMOUNT, 8L));
    task.settle();

    assertThat(task.refusals).isEmpty();
    assertThat(task.store.qualifiers(FILES, ample())).isEmpty();
    assertThat(task.scan(ID, AMOUNT))
        .containsExactlyInAnyOrder(Arrays.asList(1L, null), List.of(2L, 7L), List.of(3L, 8L));
  }

  @Test
  void aTimeThatHasExpiredDoesNotBecomeItsRowsTtlColumn() {
    task.adopt(TABLE.withOptions(Fixtures.ttl(100L, null)));
    task.write(put(1, START, TIME, 0L));
    task.now += 50;
    task.write(put(1, task.now, AMOUNT, 5L));
    task.now += 50;
    task.adopt(TABLE.withOptions(Fixtures.ttl(100L, TIME)));
    task.settle();

    assertThat(task.scan(AMOUNT, TIME)).containsExactly(Arrays.asList(5L, null));
  }

  @Test
  void aReaderWithALaterDefinitionSeesItsTtlAtOnce() {
    task.write(put(1, START, AMOUNT, 5L));
    task.now += 100;
    task.table = task.stamped(TABLE.withOptions(Fixtures.ttl(100L, null)));

    assertThat(task.scan(ID)).isEmpty();
  }

  @Test
  void onlyEntriesThatChangeInKeptSlotsAreSent() {
    task.now += 1000;
    task.adopt(TABLE.withIndexes(List.of(Fixtures.searchIndex(9, 200L))));
    task.write(put(1, task.now, AMOUNT, 5L, TIME, task.now), put(2, task.now, TIME, START));
    task.write(put(1, task.now, AMOUNT, 5L, LABEL, "not indexed"));
    assertThat(task.entriesSent).isEqualTo(1);

    task.write(put(1, task.now, TIME, START));
    assertThat(task.entries).isEmpty();
  }

  @Test
  void aBackfillResumesAfterARestartAndIsNotReadMeanwhile() {
    task.apply(
        null,
        LongStream.range(0, 3000).<Mutation>mapToObj(id -> put(id, START, AMOUNT, id)).toList());
    task.adopt(TABLE.withIndexes(List.of(Fixtures.localIndex(8), Fixtures.searchIndex(9, null))));
    for (int step = 0; step < 30; step++) {
      assertThat(task.maintainBriefly()).isTrue();
    }
    task.commit();
    task.restart(true);
    Access index = new Access.SortedScan(8, KeyScan.EVERYTHING);
    assertThat(task.store.progress().backfills()).isEqualTo(Map.of(8L, 0.01, 9L, 0.0));
    assertThatThrownBy(() -> task.read(index, null, List.of(ID)))
        .hasMessageContaining("being built");

    task.settle();
    assertThat(task.store.progress().backfills()).isEmpty();
    assertThat(task.read(index, null, List.of(ID))).hasSize(3000);
    assertThat(task.entriesSent).isEqualTo(3000);
  }

  @Test
  void keysAndCountsHaveTheDocumentedBytes() {
    HexFormat hex = HexFormat.of();

    assertThat(hex.formatHex(Keyspace.family(2, hex.parseHex("1a07")))).isEqualTo("04000000021a07");
    assertThat(hex.formatHex(Counts.encode(300))).isEqualTo("01ac02");
  }

  private static Mutation raise(long id, Field counter) {
    Expression raised = Fixtures.call(Operator.ADD, Type.BIGINT, counter, 1);
    return new Mutation.Update(
        List.of(List.of(id)),
        Expression.TRUE,
        List.of(new Mutation.Assignment(counter, raised)),
        new Mutation.Stamp(START, false));
  }

  @Test
  void aScanThatWasCutOffIsNotContinuedByAnother() {
    task.apply(new MutationBatch.Request("r", 0, false, 1), List.of(put(1, START, AMOUNT, 1L)));
    task.apply(new MutationBatch.Request("r", 0, false, 2), List.of(put(2, START, AMOUNT, 1L)));
    task.apply(new MutationBatch.Request("r", 1, true, 2), List.of(put(3, START, AMOUNT, 1L)));
    task.commit();

    WriteOutcome outcome = task.store.outcomeOf("r").orElseThrow();
    assertThat(outcome.affected()).isEqualTo(1);
    assertThat(outcome.refusals()).singleElement().asString().contains("cut off");
  }
}
