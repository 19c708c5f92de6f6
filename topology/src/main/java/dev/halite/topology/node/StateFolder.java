package dev.halite.topology.node;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import com.google.common.primitives.Longs;
import dev.halite.config.errors.ErrorCode;
import dev.halite.stores.partition.CorruptStoreException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.function.Predicate;

/**
 * The folder that holds a node's stores, one sub-folder a pipeline. A file in it names the cluster
 * that they were built from.
 */
final class StateFolder {
  /**
   * A file in each pipeline's folder. It holds the stores' revision, and its modification time is
   * when they last followed their log.
   */
  private static final String MARK = "followed";

  private static final String CATALOG_VERSION = "catalog-version";

  private final Path root;
  private final Path origin;
  private final Clock clock;
  private long notedVersion;

  StateFolder(Path root, Clock clock) {
    this.root = root;
    this.origin = root.resolve("origin");
    this.clock = clock;
  }

  Path path() {
    return root;
  }

  /** Records which cluster the folder belongs to, or throws if it belongs to another. */
  void claim(String description) throws IOException {
    if (!Files.exists(origin)) {
      Files.move(
          Files.writeString(Files.createDirectories(root).resolve("origin.new"), description),
          origin);
    }
    String found = Files.readString(origin);
    if (!found.equals(description)) {
      throw ErrorCode.BAD_REQUEST.error(
          "The state in %s belongs to %s, but this node was started for %s. Check"
              + " --bootstrap-servers and --cluster, or use another --data-dir.",
          root, found, description);
    }
  }

  /**
   * Throws {@link CorruptStoreException} if a pipeline's stores were built for another revision, or
   * last followed their log so long ago that compaction may have removed a tombstone unread. A new
   * folder counts as following its log now.
   */
  synchronized void requireUsable(String pipeline, String revision, Duration tombstoneLife)
      throws IOException {
    Path mark = root.resolve(pipeline).resolve(MARK);
    if (!Files.exists(mark)) {
      Files.writeString(mark, revision);
      markFollowing(pipeline);
    }
    if (!Arrays.equals(Files.readAllBytes(mark), revision.getBytes(UTF_8))) {
      throw new CorruptStoreException(
          root.resolve(pipeline),
          new IOException("its table has resumed, and it may hold writes that Kafka has lost"));
    }
    Instant followed = Files.getLastModifiedTime(mark).toInstant();
    if (followed.plus(tombstoneLife.dividedBy(2)).isBefore(clock.instant())) {
      throw new CorruptStoreException(
          root.resolve(pipeline),
          new IOException(
              "it has not followed its log since " + followed + ", and may have missed deletes"));
    }
  }

  /** Refuses a catalog that has lost changes which this node had read, and so may lack tables. */
  void requireCatalogReaches(long version, String topic) throws IOException {
    Path file = root.resolve(CATALOG_VERSION);
    Long seen =
        Files.exists(file) ? Longs.tryParse(new String(Files.readAllBytes(file), UTF_8)) : null;
    if (seen != null && seen > version) {
      throw ErrorCode.UNAVAILABLE.error(
          "Kafka has lost the end of %s: it holds %d changes, and this node had read %d. Nothing"
              + " has been deleted. Bring back the broker that has them; or stop every node and"
              + " move its folder %s aside, to go on from what Kafka holds.",
          topic, version, seen, root);
    }
  }

  /** The file that remembers how far the sources had come. */
  Path seenPositions() {
    return root.resolve("source-positions");
  }

  /** Saves the catalog version that this node has read. Not thread-safe. */
  void noteCatalog(long version) throws IOException {
    if (version > notedVersion) {
      Files.move(
          Files.writeString(root.resolve(CATALOG_VERSION + ".new"), String.valueOf(version)),
          root.resolve(CATALOG_VERSION),
          StandardCopyOption.ATOMIC_MOVE);
      notedVersion = version;
    }
  }

  void markFollowing(String pipeline) throws IOException {
    Files.setLastModifiedTime(root.resolve(pipeline).resolve(MARK), FileTime.from(clock.instant()));
  }

  /** Deletes the folders of the pipelines whose names meet a condition. */
  void deleteIf(Predicate<String> condition) throws IOException {
    for (Path folder : MoreFiles.listFiles(root)) {
      if (Files.isDirectory(folder) && condition.test(folder.getFileName().toString())) {
        MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
      }
    }
  }
}
