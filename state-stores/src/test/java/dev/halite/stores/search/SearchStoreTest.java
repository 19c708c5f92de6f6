package dev.halite.stores.search;

import static dev.halite.stores.Deadlines.ample;
import static dev.halite.testkit.Waiting.patiently;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.halite.config.errors.ErrorCode;
import dev.halite.config.indexes.TimePartitioning;
import dev.halite.config.limits.Deadline;
import dev.halite.config.values.Type;
import dev.halite.plan.expressions.Aggregate;
import dev.halite.plan.expressions.Expression;
import dev.halite.plan.expressions.SortKey;
import dev.halite.plan.partition.Access;
import dev.halite.plan.partition.Output;
import dev.halite.plan.partition.PartitionQuery;
import dev.halite.plan.partition.PartitionResult;
import dev.halite.plan.partition.SliceSize;
import dev.halite.plan.predicates.Condition;
import dev.halite.serdes.entries.EntryCodec;
import dev.halite.stores.partition.CorruptStoreException;
import dev.halite.stores.rocks.StoreLocation;
import dev.halite.stores.rocks.StoreResources;
import dev.halite.stores.search.blocks.Block;
import dev.halite.testkit.SettableClock;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SearchStoreTest {
  private static final Output.Groups COUNT_AND_SUM =
      new Output.Groups(
          List.of(),
          List.of(
              new Aggregate(Aggregate.Kind.COUNT, null, false, Type.BIGINT),
              new Aggregate(
                  Aggregate.Kind.SUM, Goods.reference(Goods.AMOUNT), false, Type.BIGINT)));

  private final SettableClock clock = new SettableClock(Goods.START);
  private StoreResources resources = new StoreResources(64 << 20);
  @TempDir Path folder;
  private SearchStore store;
  private long offset;

  @AfterEach
  void close() {
    store.close();
    resources.close();
  }

  @Test
  void aStoreWithoutRecordsTouchesNoFile() {
    open(null, SegmentLimits.DEFAULT);
    assertThat(countAndSum()).containsExactly(0L, null);
    store.close();
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void aCommitWritesNothingUntilAMinuteHasPassed() {
    open(null, SegmentLimits.DEFAULT);
    put(-1, 1, null, 5);
    store.commit(10);
    store.awaitCheckpoint();
    assertThat(store.durableOffset()).isEmpty();
    clock.advance(Duration.ofMinutes(1));
    store.commit(10);
    store.awaitCheckpoint();
    assertThat(store.durableOffset()).hasValue(10);
  }

  @Test
  void theFilesOfARunningStoreHoldItsLastCheckpoint(@TempDir Path copy) throws IOException {
    open(null, new SegmentLimits(100, Long.MAX_VALUE, 100, Long.MAX_VALUE));
    IntStream.range(0, 250).forEach(id -> put(-1, id % 180, null, id / 180));
    store.awaitCheckpoint();
    // RocksDB may be compacting, and only a copy that nothing changed under is what a crash leaves.
    Map<Path, ByteBuffer> files =
        patiently().ignoreExceptions().until(this::readFiles, read -> read.equals(readFiles()));
    for (Path name : files.keySet()) {
      Files.write(copy.resolve(name), files.get(name).array());
    }
    store.close();
    store =
        SearchStore.open(StoreLocation.of(copy), resources, clock, Goods.TABLE, Goods.index(null));
    assertThat(store.durableOffset()).hasValue(199);
    assertThat(countAndSum()).containsExactly(180L, 20L);
  }

  @Test
  void aCheckpointWritesLargeBlocksOutOneByOne() {
    open(Goods.ROLLING, new SegmentLimits(1000, Long.MAX_VALUE, 1000, 200));
    IntStream.range(0, 100).forEach(id -> put(1 + id % 2, id, null, 1));
    store.close();

    assertThat(folder.toFile().list((parent, name) -> name.endsWith(".sst")))
        .as("a file for each block, and one for the manifest")
        .hasSize(3);
    open(Goods.ROLLING, SegmentLimits.DEFAULT);
    assertThat(countAndSum()).containsExactly(100L, 100L);
  }

  @Test
  void pagesThatNoManifestCameToListAreErased() {
    open(null, SegmentLimits.DEFAULT);
    put(-1, 1, null, 5);
    store.close();
    byte[] stray = Block.keyFilterKey(1);
    try (SearchDatabase disk = new SearchDatabase(StoreLocation.of(folder), resources)) {
      disk.writePages(batch -> batch.put(stray, new byte[] {1}));
    }

    open(null, SegmentLimits.DEFAULT);
    assertThat(countAndSum()).containsExactly(1L, 5L);
    store.close();
    try (SearchDatabase disk = new SearchDatabase(StoreLocation.of(folder), resources)) {
      assertThat(disk.latest().find(stray)).isNull();
    }
  }

  @Test
  void anAuditLeavesOutEntriesWhoseSlotOrWordsAreNotThoseOfTheirValues() {
    open(Goods.ROLLING, SegmentLimits.DEFAULT);
    IntStream.range(0, 100).forEach(id -> put(2, id, clock.instant(), 1));
    put(1, 100, clock.instant(), 1);
    PartitionQuery audit =
        Goods.query(Access.Search.SOUND_ENTRIES, Condition.ALL, COUNT_AND_SUM, clock.millis());
    assertThat(store.query(Goods.TABLE, audit, ample()).rows().get(0)).contains(100L);
    store.close();
    open(Goods.ROLLING, SegmentLimits.DEFAULT);
    assertThat(store.query(Goods.TABLE, audit, ample()).rows().get(0)).contains(100L);

    store.close();
    store =
        SearchStore.open(
            StoreLocation.of(folder),
            resources,
            clock,
            Goods.TABLE,
            Goods.index(Goods.ROLLING, "standard"));
    assertThat(countAndSum()).contains(101L);
    assertThat(store.query(Goods.TABLE, audit, ample()).rows().get(0)).contains(0L);
  }

  @Test
  void tailsStayWithinTheNodesBudget() {
    resources.close();
    resources = new StoreResources(2 << 20);
    open(null, SegmentLimits.DEFAULT);
    for (int id = 0; id < 20_000; id++) {
      put(-1, id, null, 1);
      assertThat(resources.usage().tailBytes()).isLessThan(700_000);
    }
    assertThat(countAndSum()).containsExactly(20_000L, 20_000L);
  }

  @Test
  void fullBlocksHoldEveryEntry() {
    open(null, SegmentLimits.DEFAULT);
    IntStream.range(0, 70_000).forEach(id -> put(-1, id, null, id));
    store.awaitCheckpoint();
    IntStream.range(65_000, 66_000).forEach(id -> put(-1, id, null, id + 1));
    assertThat(countAndSum()).containsExactly(70_000L, 69_999L * 35_000 + 1000);
  }

  @Test
  void readersSeeOneMomentWhileEntriesAreReplacedAndMerged() {
    open(null, new SegmentLimits(150, Long.MAX_VALUE, 400, Long.MAX_VALUE));
    int ids = 500;
    IntStream.range(0, ids).forEach(id -> put(-1, id, null, id));
    AtomicBoolean writing = new AtomicBoolean(true);
    CompletableFuture<Void> reader =
        CompletableFuture.runAsync(
            () -> {
              while (writing.get()) {
                List<Object> seen = countAndSum();
                assertThat(seen.get(0)).isEqualTo((long) ids);
                // The amounts are consecutive at every moment.
                assertThat(((Long) seen.get(1) - ids * (ids - 1L) / 2) % ids).isZero();
              }
            },
            task -> new Thread(task).start());
    try {
      IntStream.range(ids, 8000).forEach(write -> put(-1, write % ids, null, write));
    } finally {
      writing.set(false);
    }
    reader.join();
  }

  @Test
  void anExpiredPartitionIsTombstonedAndThenGivesItsSpaceBack() {
    open(Goods.ROLLING, SegmentLimits.DEFAULT);
    IntStream.range(0, 20_000).forEach(id -> put(2, id, clock.instant().plusNanos(id * 1000L), id));
    store.close();
    open(Goods.ROLLING, SegmentLimits.DEFAULT);
    long full = diskBytes();
    clock.advance(Duration.ofMillis(5 * Goods.INTERVAL));
    assertThat(countAndSum()).containsExactly(0L, null);

    List<byte[]> uncommitted = new ArrayList<>();
    assertThat(store.maintain(uncommitted::add, Deadline.after(Duration.ZERO))).isTrue();
    store.close();
    open(Goods.ROLLING, SegmentLimits.DEFAULT);
    List<byte[]> tombstones = new ArrayList<>();
    assertThat(store.maintain(tombstones::add, ample())).isFalse();
    assertThat(tombstones).hasSize(20_000).contains(Goods.key(2, 0), Goods.key(2, 19_999));

    store.commit(offset);
    patiently().ignoreExceptions().until(() -> diskBytes() < full / 20);
    store.maintain(tombstones::add, ample());
    assertThat(tombstones).hasSize(20_000);
  }

  @Test
  void anEntryInTheCatchAllIsReplacedCountedAndExpiredAsTheClockReachesIt() {
    open(Goods.ROLLING, SegmentLimits.DEFAULT);
    Instant ahead = Instant.ofEpochMilli(Goods.ROLLING.startOf(9));
    put(9, 1, ahead, 1);
    put(9, 2, ahead, 2);
    assertThat(slots()).containsExactly(-1L);
    clock.advance(Duration.ofMillis(7 * Goods.INTERVAL));
    put(9, 1, ahead, 10);
    assertThat(slots()).containsExactly(9L);
    assertThat(countAndSum()).containsExactly(2L, 12L);
    clock.advance(Duration.ofMillis(5 * Goods.INTERVAL));
    List<byte[]> tombstones = new ArrayList<>();
    store.maintain(tombstones::add, ample());
    assertThat(tombstones).containsExactlyInAnyOrder(Goods.key(9, 1), Goods.key(9, 2));
  }

  @Test
  void newestFirstReadsOnlyTheNewestPartition() {
    open(Goods.ROLLING, SegmentLimits.DEFAULT);
    IntStream.range(0, 400)
        .forEach(
            id ->
                put(id / 100, id, Instant.ofEpochMilli(Goods.ROLLING.startOf(id / 100) + id), id));
    Output newest =
        new Output.Rows(
            List.of(Goods.reference(Goods.ID)),
            List.of(new SortKey(Goods.reference(Goods.TIME), true)),
            null,
            2);
    PartitionResult result = ask(newest, ample());
    assertThat(result.rows()).map(row -> row.get(1)).containsExactly(399L, 398L);
    assertThat(result.rowsRead()).isEqualTo(100);
  }

  @Test
  void aQueryStopsAtItsDeadlineAndAClosedStoreIsUnavailable() {
    open(null, SegmentLimits.DEFAULT);
    put(-1, 1, null, 1);
    assertThatThrownBy(() -> ask(COUNT_AND_SUM, Deadline.after(Duration.ZERO)))
        .hasFieldOrPropertyWithValue("code", ErrorCode.TIMEOUT);
    store.close();
    assertThatThrownBy(this::countAndSum)
        .hasFieldOrPropertyWithValue("code", ErrorCode.UNAVAILABLE);
  }

  @Test
  void aCancelledQueryStopsWithinASegmentOfFewRows() {
    open(null, SegmentLimits.DEFAULT);
    IntStream.range(0, 20).forEach(id -> put(-1, id, null, 1));
    Output ids = new Output.Rows(List.of(Goods.reference(Goods.ID)), List.of(), null, 100);
    Condition rowByRow = new Condition.Holds(new Expression.Literal(false, Type.BOOLEAN));

    for (Condition filter : List.of(Condition.ALL, rowByRow)) {
      AtomicInteger checks = new AtomicInteger();
      Deadline cancelled = Deadline.after(Duration.ofHours(1), () -> checks.incrementAndGet() > 2);
      PartitionQuery query = Goods.query(Access.Search.EVERYTHING, filter, ids, clock.millis());
      assertThatThrownBy(() -> store.query(Goods.TABLE, query, cancelled))
          .hasFieldOrPropertyWithValue("code", ErrorCode.TIMEOUT);
    }
  }

  @Test
  void aDamagedFileIsReportedAsSuch() throws IOException {
    open(null, SegmentLimits.DEFAULT);
    put(-1, 1, null, 1);
    store.close();
    try (Stream<Path> files = Files.list(folder)) {
      Path data = files.filter(file -> file.toString().endsWith(".sst")).findFirst().orElseThrow();
      byte[] bytes = Files.readAllBytes(data);
      bytes[20] ^= 1;
      Files.write(data, bytes);
    }
    assertThatThrownBy(() -> open(null, SegmentLimits.DEFAULT))
        .isInstanceOf(CorruptStoreException.class);
  }

  @Test
  void theManifestKeepsItsLayout() {
    open(null, SegmentLimits.DEFAULT);
    Manifest manifest =
        new Manifest(7, 3, List.of(new Manifest.BlockInfo(2, -1, 3, 100)), List.of(1L), List.of());
    assertThat(HexFormat.of().formatHex(manifest.encode())).isEqualTo("020e0301020103640101");
    assertThat(Manifest.decode(manifest.encode())).isEqualTo(manifest);
    assertThat(Manifest.decode(HexFormat.of().parseHex("010e0301020103640101")))
        .isEqualTo(manifest);
    assertThatThrownBy(() -> Manifest.decode(new byte[] {3})).hasMessageContaining("version 3");
  }

  private void open(TimePartitioning time, SegmentLimits limits) {
    store =
        SearchStore.open(
            StoreLocation.of(folder), resources, clock, Goods.TABLE, Goods.index(time), limits);
  }

  private void put(long slot, long id, Instant time, long amount) {
    store.restore(
        offset++,
        Goods.key(slot, id),
        EntryCodec.encode(Goods.entry(id, time, "a red mug", amount)));
  }

  private List<Object> countAndSum() {
    return ask(COUNT_AND_SUM, ample()).rows().get(0);
  }

  private PartitionResult ask(Output output, Deadline deadline) {
    return store.query(
        Goods.TABLE,
        Goods.query(Access.Search.EVERYTHING, Condition.ALL, output, clock.millis()),
        deadline);
  }

  private List<Long> slots() {
    return store.sizes(null, clock.millis(), ample()).stream().map(SliceSize::slot).toList();
  }

  private Map<Path, ByteBuffer> readFiles() {
    try (Stream<Path> files = Files.list(folder)) {
      Map<Path, ByteBuffer> read = new HashMap<>();
      for (Path file : files.toList()) {
        read.put(file.getFileName(), ByteBuffer.wrap(Files.readAllBytes(file)));
      }
      return read;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private long diskBytes() {
    return Arrays.stream(folder.toFile().listFiles((parent, name) -> name.endsWith(".sst")))
        .mapToLong(file -> file.length())
        .sum();
  }
}
