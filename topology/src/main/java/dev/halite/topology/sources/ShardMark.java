package dev.halite.topology.sources;

import com.google.common.primitives.Bytes;
import com.google.common.primitives.Ints;
import dev.halite.serdes.bytes.ByteReader;
import dev.halite.serdes.bytes.Format;
import java.nio.ByteBuffer;
import java.util.Optional;

/**
 * What the owner of a pool's shard logs among the positions whenever it has started or stopped
 * readers. The mark follows the last positions of the stopped readers, in the same transaction.
 *
 * <pre>
 * key   = version, pool id (8 bytes), 00, shard (4 bytes)
 * value = version, catalog version, owner (8 bytes), round
 * </pre>
 *
 * <p>Shard 2 of pool 9 is {@code 01 0000000000000009 00 00000002}. Its owner 7 marks its third
 * round, at version 5 of the catalog, with {@code 01 05 0000000000000007 03}.
 *
 * @param catalogVersion the shard reads no source that this catalog has paused or placed elsewhere
 * @param owner a random number for one time of ownership
 * @param round counts that owner's marks
 */
record ShardMark(long catalogVersion, long owner, long round) {
  static final ShardMark NONE = new ShardMark(-1, 0, 0);

  private static final Format FORMAT = new Format("mark of a shard", 1);

  /** The shard that a mark belongs to. */
  record Key(long pool, int shard) {
    private static final int BYTES = 2 + Long.BYTES + Integer.BYTES;

    byte[] encode() {
      return Bytes.concat(
          SourcePosition.Key.FORMAT.newWriter().writeLong(pool).writeByte(0).toArray(),
          Ints.toByteArray(shard));
    }

    /** Empty for the keys of positions and accounts. */
    static Optional<Key> decode(byte[] bytes) {
      return bytes.length == BYTES && bytes[1 + Long.BYTES] == 0
          ? Optional.of(
              new Key(
                  SourcePosition.Key.FORMAT.open(bytes).readLong(),
                  ByteBuffer.wrap(bytes).getInt(2 + Long.BYTES)))
          : Optional.empty();
    }
  }

  /** Whether this is the other mark, or a later one of its owner. */
  boolean includes(ShardMark other) {
    return owner == other.owner && round >= other.round;
  }

  byte[] encode() {
    return FORMAT
        .newWriter()
        .writeUnsigned(catalogVersion)
        .writeLong(owner)
        .writeUnsigned(round)
        .toArray();
  }

  static ShardMark decode(byte[] bytes) {
    ByteReader in = FORMAT.open(bytes);
    return new ShardMark(in.readUnsigned(), in.readLong(), in.readUnsigned());
  }
}
