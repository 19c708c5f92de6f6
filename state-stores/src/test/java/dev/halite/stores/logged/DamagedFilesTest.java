package dev.halite.stores.logged;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.io.MoreFiles;
import com.google.common.primitives.Longs;
import dev.halite.stores.partition.CorruptStoreException;
import dev.halite.stores.rocks.Rocks;
import dev.halite.stores.rocks.StoreLocation;
import dev.halite.stores.rocks.StoreResources;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * Whatever happens to one file, a store holds a whole prefix of its log or says that it is corrupt.
 */
class DamagedFilesTest {
  private static final int RECORDS = 600;

  @TempDir Path root;

  enum Damage {
    DELETED,
    EMPTIED,
    HALVED,
    FLIPPED,
    GARBLED
  }

  @ParameterizedTest
  @EnumSource
  void aDamagedFileIsNeverMistakenForAnotherFailureOrForData(Damage damage) throws IOException {
    try (StoreResources resources = new StoreResources(32 << 20)) {
      Path sound = root.resolve("sound");
      for (int first : List.of(0, RECORDS / 2)) {
        try (LoggedRocks store =
            LoggedRocks.open(StoreLocation.of(sound), resources, Rocks.Workload.LOOKUPS)) {
          restore(store, first, first + RECORDS / 2);
        }
      }
      for (Path victim : MoreFiles.listFiles(sound)) {
        Path copy = Files.createDirectory(root.resolve("without-" + victim.getFileName()));
        for (Path file : MoreFiles.listFiles(sound)) {
          Files.copy(file, copy.resolve(file.getFileName()));
        }
        inflict(damage, copy.resolve(victim.getFileName()));

        try (LoggedRocks store =
            LoggedRocks.open(StoreLocation.of(copy), resources, Rocks.Workload.LOOKUPS)) {
          restore(store, store.durableOffset().orElse(-1) + 1, RECORDS);
          for (long record = 0; record < RECORDS; record++) {
            assertThat(store.get(keyOf(record)))
                .as("%s", victim)
                .isEqualTo(Longs.toByteArray(record));
          }
        } catch (CorruptStoreException recognised) {
          assertThat(recognised.folder()).isEqualTo(copy);
        }
      }
    }
  }

  private static void restore(LoggedRocks store, long from, long to) {
    for (long record = from; record < to; record++) {
      store.restore(record, keyOf(record), Longs.toByteArray(record));
    }
  }

  private static byte[] keyOf(long record) {
    return ("key" + record).getBytes(UTF_8);
  }

  private static void inflict(Damage damage, Path file) throws IOException {
    byte[] bytes = Files.readAllBytes(file);
    switch (damage) {
      case DELETED -> Files.delete(file);
      case EMPTIED -> Files.write(file, new byte[0]);
      case HALVED -> Files.write(file, Arrays.copyOf(bytes, bytes.length / 2));
      case FLIPPED -> {
        for (int position = bytes.length * 3 / 4; position < bytes.length; position += 1000) {
          bytes[position] ^= 1;
        }
        Files.write(file, bytes);
      }
      case GARBLED -> {
        new Random(1).nextBytes(bytes);
        Files.write(file, bytes);
      }
    }
  }
}
