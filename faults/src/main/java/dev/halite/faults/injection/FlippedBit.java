package dev.halite.faults.injection;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.halite.faults.processes.NodeProcess;
import dev.halite.faults.processes.Timeouts;
import dev.halite.faults.topics.ClusterTopics;
import dev.halite.topology.kafka.Address;
import java.io.File;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Flips a bit in a file of a running node's row store, and then reads rows by their keys. The file
 * has just been flushed, so no cache has it. The load must be paused, or one of its scans would
 * find the damage before a lookup does.
 */
final class FlippedBit {
  private static final String NOTICED = "is damaged";

  /**
   * The folder of a partition's shard on its owner. The manifest there grows when a flush has
   * ended.
   */
  private record Store(NodeProcess owner, File folder, long firstManifestBytes) {
    boolean hasFlushed() {
      return manifestBytes(folder) > firstManifestBytes;
    }
  }

  private FlippedBit() {}

  static String inject(FaultContext context) throws IOException {
    context.writes().rewriteNotes(context.victim(), context.random(), 1000);
    List<Store> stores = ownersStores(context);
    Timeouts.await(
        "a row store to flush",
        () -> {
          // A store flushes only if it has unflushed writes, so each attempt writes again.
          context.writes().raiseAll(context.victim());
          return stores.stream().anyMatch(Store::hasFlushed);
        });
    Store store = stores.stream().filter(Store::hasFlushed).findFirst().orElseThrow();
    File newest =
        filesOf(store.folder(), "\\d+\\.sst").max(Comparator.naturalOrder()).orElseThrow();
    long noticedBefore = store.owner().linesLoggedWith(NOTICED);
    flipBit(newest, context.random());

    context.cluster().running().forEach(context.reads()::awaitLookups);
    return "saw a bit flipped in %s of %s, which %s"
        .formatted(
            store.owner().stateFolder().relativize(newest.toPath()),
            store.owner().name(),
            store.owner().linesLoggedWith(NOTICED) > noticedBefore
                ? "has noticed"
                : "has not noticed yet");
  }

  private static List<Store> ownersStores(FaultContext context) {
    Address table = Address.of(context.topics().table("tallies"));
    List<Store> stores = new ArrayList<>();
    for (List<@Nullable Object> partition :
        context.calls().untilAnswered(context.victim(), "SHOW PARTITIONS FROM tallies").rows()) {
      for (NodeProcess node : context.cluster().running()) {
        if (node.fromPeers().url().toString().equals(partition.get(5))) {
          int shard = table.shardOf(((Number) requireNonNull(partition.get(0))).intValue());
          File folder =
              node.stateFolder()
                  .resolve(ClusterTopics.NAMES.application(table.pipeline()))
                  .resolve("0_" + shard + "/state")
                  .toFile();
          stores.add(new Store(node, folder, manifestBytes(folder)));
        }
      }
    }
    return stores;
  }

  /** Aims at the early part of a file, which holds the rows. The index and filter come last. */
  private static void flipBit(File file, Random random) throws IOException {
    try (RandomAccessFile bytes = new RandomAccessFile(file, "rw")) {
      long position = (long) (random.nextDouble() * bytes.length() / 2);
      bytes.seek(position);
      int flipped = bytes.read() ^ (1 << random.nextInt(Byte.SIZE));
      bytes.seek(position);
      bytes.write(flipped);
    }
  }

  private static long manifestBytes(File store) {
    return filesOf(store, "MANIFEST-\\d+").mapToLong(File::length).sum();
  }

  /** Returns no files for a folder that a node has deleted. */
  private static Stream<File> filesOf(File folder, String pattern) {
    return Stream.of(requireNonNullElse(folder.listFiles(), new File[0]))
        .filter(file -> file.getName().matches(pattern));
  }
}
