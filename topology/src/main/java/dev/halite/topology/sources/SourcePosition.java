package dev.halite.topology.sources;

import dev.halite.serdes.bytes.ByteReader;
import dev.halite.serdes.bytes.Format;
import java.util.function.LongSupplier;
import org.apache.kafka.common.Uuid;

/**
 * How far a source has come in one partition of its topic.
 *
 * <pre>
 * key   = version, source id (8 bytes), partition
 * value = version, topic id (16 bytes), offset, accepted, rejected, ignored fields, obstacle (text),
 *         and from version 2: reject bytes, caught up at, time floor
 * </pre>
 *
 * <p>Partition 2 of source 9 is {@code 01 0000000000000009 02}. At offset 5 of topic (0, 7), with 4
 * records accepted and 1 of 3 bytes rejected, caught up at time 6, its value is {@code 02
 * 0000000000000000 0000000000000007 05 04 01 00 00 03 06 00}.
 *
 * @param offset every record below this offset has been handled
 * @param obstacle why the record at the offset has to wait, or empty
 * @param caughtUpAt every record from the offset on was appended after this time; 0 if unknown
 * @param timeFloor of the partition's {@link RecordClock}
 */
record SourcePosition(
    Uuid topicId,
    long offset,
    long accepted,
    long rejected,
    long ignoredFields,
    String obstacle,
    long rejectBytes,
    long caughtUpAt,
    long timeFloor) {
  private static final Format FORMAT = new Format("source position", 2);

  /** The source and the partition that a position belongs to. */
  record Key(long sourceId, int partition) {
    /** Compaction compares keys, so this version cannot rise. */
    static final Format FORMAT = new Format("key in the positions' topic", 1);

    byte[] encode() {
      return FORMAT.newWriter().writeLong(sourceId).writeUnsigned(partition).toArray();
    }

    static Key decode(byte[] bytes) {
      ByteReader in = FORMAT.open(bytes);
      return new Key(in.readLong(), in.readCount());
    }
  }

  /** Returns the position of a partition from which nothing has been read. */
  static SourcePosition startingAt(Uuid topicId, long offset) {
    return new SourcePosition(topicId, offset, 0, 0, 0, "", 0, 0, 0);
  }

  byte[] encode() {
    return FORMAT
        .newWriter()
        .writeLong(topicId.getMostSignificantBits())
        .writeLong(topicId.getLeastSignificantBits())
        .writeUnsigned(offset)
        .writeUnsigned(accepted)
        .writeUnsigned(rejected)
        .writeUnsigned(ignoredFields)
        .writeText(obstacle)
        .writeUnsigned(rejectBytes)
        .writeUnsigned(caughtUpAt)
        .writeUnsigned(timeFloor)
        .toArray();
  }

  /** Returns this position for a backup: without reject bytes, and at most at the given offset. */
  SourcePosition saved(long latestOffset) {
    return new SourcePosition(
        topicId,
        Math.min(offset, latestOffset),
        accepted,
        rejected,
        ignoredFields,
        "",
        0,
        caughtUpAt,
        timeFloor);
  }

  static SourcePosition decode(byte[] bytes) {
    ByteReader in = FORMAT.open(bytes);
    LongSupplier added = () -> bytes[0] == 1 ? 0 : in.readUnsigned();
    return new SourcePosition(
        new Uuid(in.readLong(), in.readLong()),
        in.readUnsigned(),
        in.readUnsigned(),
        in.readUnsigned(),
        in.readUnsigned(),
        in.readText(),
        added.getAsLong(),
        added.getAsLong(),
        added.getAsLong());
  }
}
