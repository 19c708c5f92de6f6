package dev.halite.topology.sources;

import dev.halite.config.catalog.Table;
import dev.halite.config.sources.Lineage;
import dev.halite.config.sources.Source;
import dev.halite.serdes.bytes.ByteReader;
import dev.halite.serdes.bytes.Format;
import dev.halite.topology.rejects.RejectLog;
import java.util.Optional;

/**
 * Records which of a source's rejects have been replayed, discarded or released. Kafka cannot
 * delete single records, so a replay appends the rejects that remain, and raises a floor past those
 * that it has read.
 *
 * <pre>
 * key   = version, the table's lineage (8 bytes), 00, the source's lineage (8 bytes)
 * value = version, then each component as an unsigned number
 * </pre>
 *
 * @param tableVersion the version of a table definition that has the source
 * @param floor the source's rejects below this offset of the dead-letter topic are gone
 * @param heldFloor rejects below this offset no longer keep the source paused
 * @param released how many rejects have stopped keeping the source paused
 * @param removedBytes the size of the rejects that have been removed
 * @param replayed how many rejects were replayed into the table in the source's run {@code run}
 */
record RejectAccount(
    long tableVersion,
    long floor,
    long heldFloor,
    long released,
    long removedBytes,
    int run,
    long replayed) {
  static final RejectAccount NONE = new RejectAccount(0, 0, 0, 0, 0, 0, 0);

  private static final Format FORMAT = new Format("account of rejects", 1);

  /** The table and the source that an account belongs to. */
  record Key(long tableId, long lineage) {
    private static final int BYTES = 2 + 2 * Long.BYTES;

    static Key of(Table table, Source source) {
      return new Key(table.lineageId(), source.lineage().id());
    }

    byte[] encode() {
      return SourcePosition.Key.FORMAT
          .newWriter()
          .writeLong(tableId)
          .writeByte(0)
          .writeLong(lineage)
          .toArray();
    }

    /** Empty for the other keys of the topic, which are shorter. */
    static Optional<Key> decode(byte[] bytes) {
      ByteReader in = SourcePosition.Key.FORMAT.open(bytes);
      long tableId = in.readLong();
      in.skip(1);
      return bytes.length == BYTES
          ? Optional.of(new Key(tableId, in.readLong()))
          : Optional.empty();
    }
  }

  long replayedIn(Lineage lineage) {
    return run == lineage.run() ? replayed : 0;
  }

  /** Whether an entry of this source is still a reject. */
  boolean keeps(RejectLog.Entry entry) {
    return entry.offset() >= floor;
  }

  /** Whether an entry keeps this source paused. */
  boolean isHeldBy(RejectLog.Entry entry) {
    return entry.reject().held() && entry.offset() >= Math.max(floor, heldFloor);
  }

  byte[] encode() {
    return FORMAT
        .newWriter()
        .writeUnsigned(tableVersion)
        .writeUnsigned(floor)
        .writeUnsigned(heldFloor)
        .writeUnsigned(released)
        .writeUnsigned(removedBytes)
        .writeUnsigned(run)
        .writeUnsigned(replayed)
        .toArray();
  }

  static RejectAccount decode(byte[] bytes) {
    ByteReader in = FORMAT.open(bytes);
    return new RejectAccount(
        in.readUnsigned(),
        in.readUnsigned(),
        in.readUnsigned(),
        in.readUnsigned(),
        in.readUnsigned(),
        in.readCount(),
        in.readUnsigned());
  }
}
