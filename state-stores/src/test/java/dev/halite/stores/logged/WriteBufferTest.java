package dev.halite.stores.logged;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import com.google.common.primitives.Longs;
import dev.halite.stores.rocks.Rocks;
import dev.halite.stores.rocks.StoreResources;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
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
        LoggedRocks store = LoggedRocks.open(folder, resources, Rocks.Workload.LOOKUPS)) {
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

  @Test
  void aSliceOfLargeValuesEndsEarlyAndSkipsNoKey() {
    try (StoreResources resources = new StoreResources(32 << 20);
        LoggedRocks store = LoggedRocks.open(folder, resources, Rocks.Workload.LOOKUPS)) {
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
