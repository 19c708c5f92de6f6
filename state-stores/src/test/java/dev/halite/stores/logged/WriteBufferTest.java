package dev.halite.stores.logged;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import com.google.common.primitives.Bytes;
import com.google.common.primitives.Longs;
import dev.halite.config.keys.RowIds;
import dev.halite.config.values.Binary;
import dev.halite.stores.rocks.Rocks;
import dev.halite.stores.rocks.StoreLocation;
import dev.halite.stores.rocks.StoreResources;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WriteBufferTest {
  private static final byte RANGE = 3;

  @TempDir Path folder;

  /** Keys mostly ascend, past the sign bit, so that many lookups are skipped. */
  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3})
  void prefetchesWhatAMapHoldsWhicheverOwnerWroteIt(long seed) {
    Random random = new Random(seed);
    Map<Integer, byte[]> model = new HashMap<>();
    try (StoreResources resources = new StoreResources(32 << 20);
        LoggedRocks store =
            LoggedRocks.open(StoreLocation.of(folder), resources, Rocks.Workload.LOOKUPS)) {
      WriteBuffer buffer = bufferOf(store);
      for (int step = 0; step < 240; step++) {
        int written = step + random.nextInt(8);
        model.put(written, random.nextInt(4) == 0 ? null : Longs.toByteArray(step));
        buffer.put(keyOf(written), model.get(written));
        buffer.put(new byte[] {RANGE + 1, (byte) step}, new byte[0]);
        if (random.nextBoolean()) {
          buffer.drain((key, value) -> {});
          buffer.commit(step);
          buffer = random.nextInt(8) == 0 ? bufferOf(store) : buffer;
        }

        List<Integer> asked = random.ints(12, Math.max(0, step - 4), step + 12).boxed().toList();
        List<byte[]> prefetched =
            Lists.newArrayList(
                buffer.prefetch(asked.stream().map(WriteBufferTest::keyOf).toList(), false));
        for (int i = 0; i < asked.size(); i++) {
          assertThat(buffer.getOver(keyOf(asked.get(i)), prefetched.get(i)))
              .isEqualTo(model.get(asked.get(i)));
        }
      }
    }
  }

  /** Runs of row ids overlap what is stored wholly, in part or not at all, in several sequences. */
  @Test
  void prefetchesRunsOfRowIdsAsAMapHoldsThem() {
    Random random = new Random(1);
    Map<Binary, byte[]> model = new HashMap<>();
    try (StoreResources resources = new StoreResources(32 << 20);
        LoggedRocks store =
            LoggedRocks.open(StoreLocation.of(folder), resources, Rocks.Workload.LOOKUPS)) {
      WriteBuffer buffer = bufferOf(store);
      for (int step = 0; step < 300; step++) {
        List<byte[]> keys = new ArrayList<>();
        for (int run = 0; run < 3; run++) {
          long log = RowIds.logId(new UUID(0, 1), random.nextInt(4));
          int first = 20 * step + random.nextInt(60);
          IntStream.range(first, first + random.nextInt(20))
              .forEach(
                  offset ->
                      keys.add(
                          Bytes.concat(
                              new byte[] {RANGE}, RowIds.ofRecord(log, offset, 0).at(0).bytes())));
        }
        Iterator<byte[]> prefetched = buffer.prefetch(keys, true);
        for (byte[] key : keys) {
          assertThat(buffer.getOver(key, prefetched.next())).isEqualTo(model.get(new Binary(key)));
          if (random.nextInt(4) == 0) {
            model.put(new Binary(key), Longs.toByteArray(step));
            buffer.put(key, Longs.toByteArray(step));
          }
        }
        buffer.drain((key, value) -> {});
        buffer.commit(step);
      }
    }
  }

  @Test
  void aSliceOfLargeValuesEndsEarlyAndSkipsNoKey() {
    try (StoreResources resources = new StoreResources(32 << 20);
        LoggedRocks store =
            LoggedRocks.open(StoreLocation.of(folder), resources, Rocks.Workload.LOOKUPS)) {
      WriteBuffer buffer = bufferOf(store);
      List.of(1, 3, 4).forEach(number -> buffer.put(keyOf(number), new byte[600_000]));
      buffer.drain((key, value) -> {});
      buffer.commit(0);
      List.of(2, 5).forEach(number -> buffer.put(keyOf(number), new byte[0]));

      WriteBuffer.Slice first = buffer.slice(keyOf(0), keyOf(9), 100);
      assertThat(first.changes())
          .extracting(KeyValueChange::key)
          .containsExactly(keyOf(1), keyOf(2), keyOf(3));
      assertThat(first.hasMore()).isTrue();
      assertThat(buffer.slice(keyOf(4), keyOf(9), 100).hasMore()).isFalse();
    }
  }

  private static WriteBuffer bufferOf(LoggedRocks store) {
    return new WriteBuffer(store, new byte[] {RANGE}, new byte[] {RANGE + 1});
  }

  private static byte[] keyOf(int number) {
    return new byte[] {RANGE, (byte) number};
  }
}
