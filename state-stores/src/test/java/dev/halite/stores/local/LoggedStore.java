package dev.halite.stores.local;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.halite.config.values.Binary;
import dev.halite.stores.partition.PartitionStore;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Function;

/** A store, with a compacted log in memory where a node has a Kafka partition. */
final class LoggedStore<S extends PartitionStore> {
  private record LogRecord(byte[] key, byte[] value) {}

  private final Path folder;
  private final Function<Path, S> opener;
  private final NavigableMap<Long, LogRecord> log = new TreeMap<>();
  private final Map<Binary, Long> latestOffsets = new HashMap<>();
  private long lastOffset = -1;
  private long committedOffset = -1;
  private long readOffset = -1;
  private S store;

  LoggedStore(Path folder, Function<Path, S> opener) {
    this.folder = folder;
    this.opener = opener;
    this.store = opener.apply(folder);
  }

  S store() {
    return store;
  }

  /** Logs work that the store has done itself. */
  void append(byte[] key, byte[] value) {
    log.put(++lastOffset, new LogRecord(key, value));
    Long superseded = latestOffsets.put(new Binary(key), lastOffset);
    if (superseded != null && superseded <= committedOffset) {
      log.remove(superseded);
    }
  }

  /** Gives the store what was logged for it since the last commit. */
  void catchUp() {
    restoreAfter(committedOffset);
  }

  /** Gives the store at most so many of the records that it lacks. */
  void advance(int records) {
    log.tailMap(readOffset, false).entrySet().stream()
        .limit(records)
        .toList()
        .forEach(next -> restore(next.getKey(), next.getValue()));
  }

  long committedOffset() {
    return committedOffset;
  }

  void commit() {
    committedOffset = lastOffset;
    store.commit(lastOffset);
  }

  /** The keys that compaction would keep for good. */
  long liveKeys() {
    return latestOffsets.values().stream()
        .filter(offset -> log.containsKey(offset) && log.get(offset).value() != null)
        .count();
  }

  void restart() {
    store.close();
    reopen();
  }

  /** Closes and opens the store, and leaves it as far behind its log as it was. */
  void restartBehind() {
    store.close();
    store = opener.apply(folder);
  }

  /** Starts again without the folder, and from a log whose tombstones have been cleaned away. */
  void rebuild() {
    delete();
    log.entrySet()
        .removeIf(
            entry ->
                entry.getValue().value() == null
                    || !entry
                        .getKey()
                        .equals(latestOffsets.get(new Binary(entry.getValue().key()))));
    reopen();
  }

  void delete() {
    store.close();
    try {
      if (Files.exists(folder)) {
        MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
      }
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  private void reopen() {
    store = opener.apply(folder);
    restoreAfter(store.durableOffset().orElse(-1));
    commit();
  }

  private void restoreAfter(long offset) {
    log.tailMap(offset, false).forEach(this::restore);
  }

  private void restore(long offset, LogRecord next) {
    store.restore(offset, next.key(), next.value());
    readOffset = offset;
  }
}
