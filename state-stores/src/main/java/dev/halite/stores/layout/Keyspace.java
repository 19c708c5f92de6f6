package dev.halite.stores.layout;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.primitives.Bytes;
import com.google.common.primitives.Ints;
import com.google.common.primitives.Longs;
import dev.halite.config.values.Binary;
import dev.halite.config.values.ValueHash;
import dev.halite.serdes.bytes.ByteReader;
import dev.halite.serdes.bytes.ByteWriter;
import dev.halite.serdes.keys.KeyCodec;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The keys of a table's partition and of its changelog. Numbers are big-endian, and a row key is
 * the primary key's stored form.
 *
 * <pre>
 * 01                                     the definition
 * 02                                     the {@link PartitionMetadata}
 * 03, row key                            a row's head
 * 04, family id (4), row key             a family of a row
 * 05, index id (8), index key, row key   an entry of an index beside its rows
 * 06, time (8, sign flipped), row key    an entry of the expiry queue of rows
 * 07, family id (4), qualifier           the number of rows with a qualifier
 * 08, period (8), request id             a request's outcome
 * 09, index id (8), 00, row key          the {@link EntryLocations} of a row in an index with code
 * 09, index id (8), 01, partition key    a tally; index 0 is the table, and no key is the total
 * 09, index id (8), 02, hash (8), row key  a deferred row, by its partition key's hash
 * 09, index id (8), 03                   the number of deferred rows that are finished
 * 0a, source (8), kind, name             a note of a source: a database's row, or a key's changes
 * 0b, time (8, sign flipped), note key   an entry of the expiry queue of notes
 * 0c, sequence (8)                       a record that waits for another
 * 0d, sequence (8)                       a batch of mutations that waits for a later transaction
 * 0e, 00, number (1)                     in a shadow: something that could not be copied
 * 0e, 01, row key                        in a shadow: the old key of the row
 * 0e, 02, length (4), row key, length (4), old key, part (4)  in a shadow: a second row for a key
 * </pre>
 *
 * <p>Each family has a key range of its own, so that reading one never loads a block of another.
 * Family 2 of the row key {@code 1a07} is under {@code 04 00000002 1a07}.
 */
public final class Keyspace {
  private static final int DEFINITION = 1;
  private static final int METADATA = 2;
  private static final int HEAD = 3;
  private static final int FAMILY = 4;
  private static final int INDEX = 5;

  private static final int QUALIFIER = 7;
  private static final int REQUEST = 8;
  private static final int INDEX_STATE = 9;
  private static final int NOTE = 10;
  private static final int WAITING = 12;
  private static final int PENDING = 13;
  private static final int COPY_STATE = 14;

  /** The expiry queues. Each holds keys in order of the time at which they are due. */
  public enum Queue {
    ROWS(6),
    NOTES(11);

    private final int area;

    Queue(int area) {
      this.area = area;
    }

    public byte[] queueKey(long time, byte[] key) {
      return key(area, time ^ Long.MIN_VALUE, Long.BYTES, key);
    }

    /** The lowest queue key for a time. */
    public byte[] at(long time) {
      return queueKey(time, new byte[0]);
    }

    public long timeOf(byte[] queueKey) {
      return new ByteReader(queueKey, 1).readLong() ^ Long.MIN_VALUE;
    }

    public byte[] keyOf(byte[] queueKey) {
      return Arrays.copyOfRange(queueKey, 1 + Long.BYTES, queueKey.length);
    }
  }

  private Keyspace() {}

  public static byte[] definition() {
    return new byte[] {DEFINITION};
  }

  public static byte[] metadata() {
    return new byte[] {METADATA};
  }

  public static byte[] heads() {
    return new byte[] {HEAD};
  }

  public static byte[] head(byte[] rowKey) {
    return Bytes.concat(heads(), rowKey);
  }

  public static byte[] rowKeyOfHead(byte[] key) {
    return Arrays.copyOfRange(key, 1, key.length);
  }

  /** The first key after all heads and families. */
  public static byte[] endOfRows() {
    return new byte[] {INDEX};
  }

  public static byte[] family(int id, byte[] rowKey) {
    return key(FAMILY, id, Integer.BYTES, rowKey);
  }

  public static byte[] index(long id) {
    return key(INDEX, id, Long.BYTES, new byte[0]);
  }

  public static byte[] notes(long source) {
    return key(NOTE, source, Long.BYTES, new byte[0]);
  }

  public static byte[] note(long source, int kind, String name) {
    return key(
        NOTE, source, Long.BYTES, Bytes.concat(new byte[] {(byte) kind}, name.getBytes(UTF_8)));
  }

  public static byte[] notes() {
    return new byte[] {NOTE};
  }

  public static int kindOfNote(byte[] key) {
    return key[1 + Long.BYTES];
  }

  public static String nameOfNote(byte[] key) {
    return new String(key, 2 + Long.BYTES, key.length - 2 - Long.BYTES, UTF_8);
  }

  public static byte[] waiting(long sequence) {
    return key(WAITING, sequence, Long.BYTES, new byte[0]);
  }

  public static byte[] pendingBatch(long sequence) {
    return key(PENDING, sequence, Long.BYTES, new byte[0]);
  }

  /** The prefix of all that a shadow keeps about the copy. */
  public static byte[] copyState() {
    return new byte[] {COPY_STATE};
  }

  public static byte[] loss(int number) {
    return new byte[] {COPY_STATE, 0, (byte) number};
  }

  public static byte[] keyOwner(byte[] rowKey) {
    return Bytes.concat(new byte[] {COPY_STATE, 1}, rowKey);
  }

  public static byte[] contenders() {
    return new byte[] {COPY_STATE, 2};
  }

  public static byte[] contenders(byte[] rowKey) {
    return Bytes.concat(contenders(), Ints.toByteArray(rowKey.length), rowKey);
  }

  public static byte[] contender(byte[] rowKey, String owner, int part) {
    byte[] name = owner.getBytes(UTF_8);
    return Bytes.concat(
        contenders(rowKey), Ints.toByteArray(name.length), name, Ints.toByteArray(part));
  }

  public static byte[] qualifiers(int family) {
    return key(QUALIFIER, family, Integer.BYTES, new byte[0]);
  }

  public static byte[] qualifier(int family, Binary name) {
    return key(QUALIFIER, family, Integer.BYTES, name.bytes());
  }

  public static Binary nameOfQualifier(byte[] key) {
    return new Binary(Arrays.copyOfRange(key, 1 + Integer.BYTES, key.length));
  }

  /** The key of a request's outcome. An empty id gives the lowest key of the period. */
  public static byte[] request(long period, String id) {
    return key(REQUEST, period, Long.BYTES, id.getBytes(UTF_8));
  }

  /** The prefix of an index's entry locations, tallies and deferred rows. */
  public static byte[] indexState(long indexId) {
    return key(INDEX_STATE, indexId, Long.BYTES, new byte[0]);
  }

  public static byte[] entryLocations(long indexId, byte[] rowKey) {
    return Bytes.concat(indexState(indexId), new byte[] {0}, rowKey);
  }

  public static byte[] tally(long indexId, @Nullable String partitionKey) {
    return Bytes.concat(
        indexState(indexId), new byte[] {1}, Objects.toString(partitionKey, "").getBytes(UTF_8));
  }

  /** The prefix of an index's deferred rows: all of them, or those of one partition key. */
  public static byte[] deferredRows(long indexId, @Nullable String partitionKey) {
    byte[] all = Bytes.concat(indexState(indexId), new byte[] {2});
    return partitionKey == null
        ? all
        : Bytes.concat(all, Longs.toByteArray(ValueHash.of(List.of(partitionKey))));
  }

  public static byte[] deferredRow(long indexId, @Nullable String partitionKey, byte[] rowKey) {
    return Bytes.concat(deferredRows(indexId, Objects.toString(partitionKey, "")), rowKey);
  }

  public static byte[] rowKeyOfDeferredRow(byte[] key) {
    return Arrays.copyOfRange(key, 2 + 2 * Long.BYTES, key.length);
  }

  public static byte[] finishedRows(long indexId) {
    return Bytes.concat(indexState(indexId), new byte[] {3});
  }

  /** The first key after all that start with one of the prefixes above. */
  public static byte[] endOf(byte[] prefix) {
    return requireNonNull(KeyCodec.after(prefix));
  }

  private static byte[] key(int area, long number, int width, byte[] remaining) {
    return new ByteWriter(1 + width + remaining.length)
        .writeByte(area)
        .writeFixed(number, width)
        .writeRaw(remaining)
        .toArray();
  }
}
