package dev.halite.stores.rocks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.halite.config.errors.HaliteException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A thread that is stuck in Kafka comes back to its stores after the node has closed. */
class StoreResourcesTest {
  private final StoreResources resources = new StoreResources(16 << 20);

  @TempDir Path folder;

  @Test
  void noStoreOpensOnFreedMemory() {
    resources.close();

    assertThatThrownBy(() -> Rocks.open(folder, resources, Rocks.Workload.PAGES))
        .isInstanceOf(HaliteException.class)
        .hasMessageContaining("closed");
    assertThat(resources.usage().rocksBytes()).isZero();
  }

  @Test
  void aStoreThatIsOpenGoesOn() {
    byte[] key = {1};
    try (Rocks rocks = Rocks.open(folder, resources, Rocks.Workload.LOOKUPS)) {
      resources.close();

      rocks.write(batch -> batch.put(key, new byte[] {2}));
      rocks.flush();

      assertThat(rocks.get(key)).containsExactly(2);
    }
  }

  @ParameterizedTest
  @CsvSource({"16384, 4096, 4096", "8192, 6144, 1024", "1024, 1024, 128"})
  void theDefaultBudgetSuitsTheMachineAndLeavesRoomBesideTheHeap(
      long machine, long heap, long megabytes) {
    assertThat(StoreResources.defaultBytes(machine << 20, heap << 20)).isEqualTo(megabytes << 20);
  }
}
