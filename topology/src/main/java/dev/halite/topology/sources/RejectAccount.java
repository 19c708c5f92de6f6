package dev.halite.topology.sources;

import static java.util.Objects.requireNonNullElse;

import dev.halite.config.catalog.Table;
import dev.halite.config.sources.Lineage;
import dev.halite.config.sources.Source;
import dev.halite.serdes.bytes.ByteReader;
import dev.halite.serdes.bytes.ByteWriter;
import dev.halite.serdes.bytes.Format;
import dev.halite.topology.rejects.RejectLog;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * Records which of a source's rejects have been replayed, discarded or released. Kafka cannot
 * delete single records, so a replay appends the rejects that remain, and raises a floor past those
 * that it has read.
 *
 * <pre>
 * key   = version, the table's lineage (8 bytes), 00, the source's lineage (8 bytes)
 * value = version, table version, floor, held floor, released, removed bytes, run, replayed,
 *         and from version 2: the number of further pools, and for each its id and its two floors
 * </pre>
 *
 * <p>The first two floors are those in the topic that is named by the table's lineage. An account
 * with the source's lineage 0 is that of the rejects without a source.
 *
 * @param tableVersion the version of a table definition that has the source
 * @param floors by the pool whose dead-letter topic they refer to
 * @param released how many rejects have stopped keeping the source paused
 * @param removedBytes the size of the rejects that have been removed
 * @param replayed how many rejects were replayed into the table in the source's run {@code run}
 */
record RejectAccount(
    long tableVersion,
    Map<Long, Floors> floors,
    long released,
    long removedBytes,
    int run,
    long replayed) {
  static final RejectAccount NONE = new RejectAccount(0, Map.of(), 0, 0, 0, 0);

  private static final Format FORMAT = new Format("account of rejects", 2);

  /** The table and the source that an account belongs to. */
  record Key(long table, long lineage) {
    private static final int BYTES = 2 + 2 * Long.BYTES;

    static Key of(Table table, Source source) {
      return new Key(table.lineageId(), source.lineage().id());
    }

    static Key ofOwnerless(Table table) {
      return new Key(table.lineageId(), 0);
    }

    byte[] encode() {
      return SourcePosition.Key.FORMAT
          .newWriter()
          .writeLong(table)
          .writeByte(0)
          .writeLong(lineage)
          .toArray();
    }

    /** Empty for the other keys of the topic, which are shorter. */
    static Optional<Key> decode(byte[] bytes) {
      ByteReader in = SourcePosition.Key.FORMAT.open(bytes);
      long table = in.readLong();
      in.skip(1);
      return bytes.length == BYTES ? Optional.of(new Key(table, in.readLong())) : Optional.empty();
    }
  }

  long replayedIn(Lineage lineage) {
    return run == lineage.run() ? replayed : 0;
  }

  /** The floors in the dead-letter topic that a table has now. */
  Floors floorsIn(Table table) {
    return floors.getOrDefault(table.poolOf(table.id()), Floors.NONE);
  }

  /**
   * Two offsets in one dead-letter topic.
   *
   * @param floor the source's rejects below it are gone
   * @param heldFloor rejects below it no longer keep the source paused
   */
  record Floors(long floor, long heldFloor) {
    static final Floors NONE = new Floors(0, 0);

    /** Whether an entry of this source is still a reject. */
    boolean keeps(RejectLog.Entry entry) {
      return entry.offset() >= floor;
    }

    /** The first offset at which a reject can keep this source paused. */
    long heldFrom() {
      return Math.max(floor, heldFloor);
    }

    /** Whether an entry keeps this source paused. */
    boolean isHeldBy(RejectLog.Entry entry) {
      return entry.reject().held() && entry.offset() >= heldFrom();
    }
  }

  byte[] encode(Key key) {
    Map<Long, Floors> further = new TreeMap<>(floors);
    Floors first = requireNonNullElse(further.remove(key.table()), Floors.NONE);
    ByteWriter out =
        FORMAT
            .newWriter()
            .writeUnsigned(tableVersion)
            .writeUnsigned(first.floor())
            .writeUnsigned(first.heldFloor())
            .writeUnsigned(released)
            .writeUnsigned(removedBytes)
            .writeUnsigned(run)
            .writeUnsigned(replayed)
            .writeUnsigned(further.size());
    further.forEach(
        (pool, each) ->
            out.writeLong(pool).writeUnsigned(each.floor()).writeUnsigned(each.heldFloor()));
    return out.toArray();
  }

  static RejectAccount decode(Key key, byte[] bytes) {
    ByteReader in = FORMAT.open(bytes);
    long tableVersion = in.readUnsigned();
    Map<Long, Floors> floors = new HashMap<>();
    floors.put(key.table(), new Floors(in.readUnsigned(), in.readUnsigned()));
    long released = in.readUnsigned();
    long removedBytes = in.readUnsigned();
    int run = in.readCount();
    long replayed = in.readUnsigned();
    for (int left = bytes[0] == 1 ? 0 : in.readCount(); left > 0; left--) {
      floors.put(in.readLong(), new Floors(in.readUnsigned(), in.readUnsigned()));
    }
    return new RejectAccount(
        tableVersion, Map.copyOf(floors), released, removedBytes, run, replayed);
  }
}
