package dev.halite.stores.rocks;

import com.google.common.collect.Iterators;
import com.google.common.collect.Lists;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.rocksdb.ByteBufferGetStatus;
import org.rocksdb.ReadOptions;
import org.rocksdb.RocksDB;
import org.rocksdb.RocksDBException;
import org.rocksdb.Status;

/**
 * Reads many keys at once, with a status for each. RocksDB's {@code multiGetAsList} must not be
 * used: it gives null for a key that it failed to read, as it does for one that is absent. The call
 * that tells them apart needs direct buffers, so each thread keeps some.
 */
final class MultiGet {
  private static final int SLOTS = 128;
  private static final int KEY_BYTES = 128;
  private static final int VALUE_BYTES = 512;
  private static final long MOST_BYTES_AT_ONCE = 1 << 20;
  private static final byte[] UNREAD = {};
  private static final ThreadLocal<MultiGet> OF_THREAD = ThreadLocal.withInitial(MultiGet::new);

  private final List<ByteBuffer> keySlots = slotsOf(KEY_BYTES);
  private final List<ByteBuffer> valueSlots = slotsOf(VALUE_BYTES);

  private MultiGet() {}

  /** Read options that make RocksDB skip the remaining keys once the values read are large. */
  static ReadOptions newOptions() {
    return new ReadOptions().setValueSizeSoftLimit(MOST_BYTES_AT_ONCE);
  }

  /**
   * The values in the order of their keys. Null means that the key is absent. A large value is read
   * by {@code single} when the iterator reaches it, so that only one is held at a time.
   */
  @SuppressWarnings("ReferenceEquality") // UNREAD is told from an empty value by its identity.
  static Iterator<byte @Nullable []> read(
      RocksDB database,
      ReadOptions options,
      List<byte[]> keys,
      Function<byte[], byte @Nullable []> single)
      throws RocksDBException {
    List<byte @Nullable []> values = new ArrayList<>(keys.size());
    for (List<byte[]> some : Lists.partition(keys, SLOTS)) {
      if (some.size() > 1 && some.stream().allMatch(key -> key.length <= KEY_BYTES)) {
        OF_THREAD.get().readTogether(database, options, some, values);
      } else {
        values.addAll(Collections.nCopies(some.size(), UNREAD));
      }
    }
    Iterator<byte @Nullable []> read = values.iterator();
    return Iterators.<byte[], byte @Nullable []>transform(
        keys.iterator(),
        key -> {
          byte[] value = read.next();
          return value == UNREAD ? single.apply(key) : value;
        });
  }

  private void readTogether(
      RocksDB database, ReadOptions options, List<byte[]> keys, List<byte @Nullable []> values)
      throws RocksDBException {
    int count = keys.size();
    for (int slot = 0; slot < count; slot++) {
      keySlots.get(slot).clear().put(keys.get(slot)).flip();
      valueSlots.get(slot).clear();
    }
    List<ByteBufferGetStatus> results =
        database.multiGetByteBuffers(
            options, keySlots.subList(0, count), valueSlots.subList(0, count));
    for (int slot = 0; slot < count; slot++) {
      ByteBufferGetStatus result = results.get(slot);
      Status.Code code = result.status.getCode();
      if (code == Status.Code.NotFound) {
        values.add(null);
      } else if (code != Status.Code.Ok && code != Status.Code.Aborted) {
        throw new RocksDBException(result.status);
      } else if (code == Status.Code.Aborted || result.requiredSize > VALUE_BYTES) {
        values.add(UNREAD);
      } else {
        byte[] value = new byte[result.requiredSize];
        result.value.get(0, value);
        values.add(value);
      }
    }
  }

  private static List<ByteBuffer> slotsOf(int bytes) {
    ByteBuffer all = ByteBuffer.allocateDirect(SLOTS * bytes);
    return IntStream.range(0, SLOTS).mapToObj(slot -> all.slice(slot * bytes, bytes)).toList();
  }
}
