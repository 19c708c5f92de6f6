package dev.halite.stores.rocks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.io.MoreFiles;
import com.google.common.primitives.Ints;
import dev.halite.stores.partition.CorruptStoreException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class RocksTest {
  private static final int KEYS = 2000;
  private static final byte[] LOWEST = {};
  private static final byte[] HIGHEST = {(byte) 0xff};

  @AutoClose private final StoreResources resources = new StoreResources(32 << 20);
  private final List<byte[]> keys = IntStream.range(0, KEYS).mapToObj(Ints::toByteArray).toList();

  @TempDir Path folder;

  @Test
  void manyKeysReadAsEachDoesAloneWhateverTheirSizes() {
    List<byte[]> mixed = new ArrayList<>(keys);
    mixed.add(700, new byte[128]);
    mixed.add(900, new byte[129]);
    try (Rocks rocks = Rocks.open(folder, resources, Rocks.Workload.LOOKUPS)) {
      Random random = new Random(1);
      List<byte[]> values = new ArrayList<>();
      rocks.write(
          batch -> {
            for (int size = 0; size < mixed.size(); size++) {
              byte[] value = new byte[size % 100 == 50 ? 600_000 : size];
              random.nextBytes(value);
              values.add(size % 7 == 3 ? null : value);
              if (size % 7 != 3) {
                batch.put(mixed.get(size), value);
              }
            }
          });

      assertThat(rocks.multiGet(mixed)).toIterable().containsExactlyElementsOf(values);
      assertThat(rocks.multiGet(List.of())).isExhausted();
    }
  }

  @ParameterizedTest
  @EnumSource
  void everyKindOfReadReportsAFlippedBit(Rocks.Workload workload) throws IOException {
    fill(workload);
    Path file =
        MoreFiles.listFiles(folder).stream()
            .filter(each -> each.toString().endsWith(".sst"))
            .findAny()
            .orElseThrow();
    byte[] bytes = Files.readAllBytes(file);
    bytes[bytes.length / 2] ^= 1;
    Files.write(file, bytes);

    try (Rocks rocks = Rocks.open(folder, resources, workload);
        Snapshot snapshot = rocks.snapshot()) {
      RocksCursor up = snapshot.cursor(LOWEST, HIGHEST);
      RocksCursor down = snapshot.cursor(LOWEST, HIGHEST);
      RocksCursor seeking = snapshot.cursor(LOWEST, HIGHEST);
      Map.<String, Runnable>of(
              "get", () -> keys.forEach(rocks::get),
              "multiGet", () -> rocks.multiGet(keys).forEachRemaining(value -> {}),
              "a snapshot's get", () -> keys.forEach(snapshot::get),
              "a snapshot's multiGet", () -> snapshot.multiGet(keys).forEachRemaining(value -> {}),
              "next", () -> walk(up.first(), up::next),
              "previous", () -> walk(down.last(), down::previous),
              "seek", () -> keys.forEach(seeking::seek))
          .forEach(
              (name, read) ->
                  assertThatThrownBy(read::run, name).isInstanceOf(CorruptStoreException.class));
    }
  }

  private void fill(Rocks.Workload workload) {
    Random random = new Random(1);
    try (Rocks rocks = Rocks.open(folder, resources, workload)) {
      rocks.write(
          batch -> {
            for (byte[] key : keys) {
              byte[] value = new byte[100];
              random.nextBytes(value);
              batch.put(key, value);
            }
          });
      rocks.flush();
    }
  }

  private static void walk(boolean found, BooleanSupplier step) {
    for (boolean more = found; more; ) {
      more = step.getAsBoolean();
    }
  }
}
