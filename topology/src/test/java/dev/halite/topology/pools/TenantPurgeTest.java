package dev.halite.topology.pools;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterators;
import com.google.common.collect.Sets;
import com.google.common.primitives.Bytes;
import com.google.common.primitives.Ints;
import dev.halite.stores.logged.LoggedRocks;
import dev.halite.stores.rocks.Rocks;
import dev.halite.stores.rocks.StoreResources;
import dev.halite.stores.shards.ShardStore;
import dev.halite.topology.kafka.Address;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Queue;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Purges dropped tenants against a plain model of a compacted log, with crashes and failed sends.
 */
class TenantPurgeTest {
  private static final long NEIGHBOUR = 2;

  @TempDir Path folder;

  /** The keys that compaction would keep, in hex. */
  private final Set<String> live = new TreeSet<>();

  private final Queue<byte[]> unread = new ArrayDeque<>();

  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3, 4, 5, 6})
  void leavesNoKeyOfADroppedTenantAndEveryKeyOfItsNeighbour(long seed) {
    Random random = new Random(seed);
    try (StoreResources resources = new StoreResources(32 << 20);
        ShardStore store = ShardStore.open(folder, resources, Rocks.Workload.LOOKUPS)) {
      LongStream.of(1, NEIGHBOUR, 3)
          .forEach(tenant -> fill(store, resources, tenant, random.nextInt(9000)));
      Set<String> kept =
          Set.copyOf(Sets.filter(live, key -> key.startsWith(hex(Address.prefixOf(NEIGHBOUR)))));
      TenantPurge purge = new TenantPurge(store, id -> true);
      purge.restart(List.of(1L));
      List<Long> dropped = new ArrayList<>(List.of(1L));
      for (int step = 0; step < 30; step++) {
        if (dropped.size() == 1 && (step == 20 || random.nextInt(8) == 0)) {
          dropped.add(3L);
          purge.add(3);
        }
        switch (random.nextInt(6)) {
          case 0 -> purge.restart(store.tenants().stream().filter(dropped::contains).toList());
          case 1 -> {
            // A late entry, or a late barrier, whose key is the end mark's.
            readLog(purge);
            byte[] key =
                keyOf(
                    dropped.get(random.nextInt(dropped.size())),
                    random.nextBoolean() ? new byte[] {0} : new byte[] {2, (byte) step});
            live.add(hex(key));
            purge.apply(key, new byte[0]);
          }
          case 2 -> readLog(purge);
          default ->
              purge.step(
                  key ->
                      random.nextInt(20_000) == 0
                          ? CompletableFuture.failedFuture(new IOException("down"))
                          : append(key));
        }
      }
      do {
        readLog(purge);
      } while (purge.step(this::append));

      assertThat(live).isEqualTo(kept);
      assertThat(store.tenants()).containsExactly(NEIGHBOUR);
      assertThat(store.strays()).isExhausted();
      assertThat(Iterators.size(store.logKeysOf(NEIGHBOUR))).isEqualTo(kept.size());
    }
  }

  @Test
  void sparesATenantThatTheCatalogHasNotReached() {
    try (StoreResources resources = new StoreResources(32 << 20);
        ShardStore store = ShardStore.open(folder, resources, Rocks.Workload.LOOKUPS)) {
      TenantPurge purge = new TenantPurge(store, id -> id < 5);
      purge.apply(keyOf(4, new byte[] {1}), new byte[1]);
      purge.apply(keyOf(5, new byte[] {1}), new byte[1]);
      purge.step(this::append);
      assertThat(unread).containsExactly(keyOf(4, new byte[] {1}));
    }
  }

  @Test
  void aShardsProgressIsStoredAsDocumented() {
    assertThat(hex(new MutationProgress(3, 0).encode())).isEqualTo("010600");
    assertThat(MutationProgress.decode(new byte[] {1, 6, 0}).after(1, 0).offset()).isEqualTo(3);
    assertThat(new MutationProgress(3, 0).after(1, 9)).isEqualTo(new MutationProgress(1, 9));
  }

  private void fill(ShardStore store, StoreResources resources, long tenant, int keys) {
    try (LoggedRocks rows =
        LoggedRocks.open(store.locationOf(tenant), resources, Rocks.Workload.LOOKUPS)) {
      for (int i = 0; i <= keys; i++) {
        byte[] key = Bytes.concat(new byte[] {1}, Ints.toByteArray(i));
        rows.restore(i, key, key);
        live.add(hex(keyOf(tenant, key)));
      }
    }
  }

  private CompletableFuture<?> append(byte[] tombstone) {
    live.remove(hex(tombstone));
    unread.add(tombstone);
    return CompletableFuture.completedFuture(tombstone);
  }

  private void readLog(TenantPurge purge) {
    while (!unread.isEmpty()) {
      purge.apply(unread.remove(), null);
    }
  }

  private static byte[] keyOf(long tenant, byte[] key) {
    return Bytes.concat(Address.prefixOf(tenant), key);
  }

  private static String hex(byte[] bytes) {
    return HexFormat.of().formatHex(bytes);
  }
}
