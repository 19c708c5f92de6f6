package dev.halite.serdes.entries;

import dev.halite.config.values.Binary;
import dev.halite.serdes.bytes.ByteReader;
import dev.halite.serdes.bytes.ByteWriter;
import dev.halite.serdes.bytes.Format;
import org.jspecify.annotations.Nullable;

/**
 * A control record that a table's partition sends to an index, along with entries that move between
 * index partitions. An {@link Undo} comes before each half of a move, and a {@link Mark} ends the
 * commit in every partition of the index. The notes of one source share a key, so compaction keeps
 * only the last.
 *
 * <pre>
 * key    0, source
 * value  version, epoch; for an undo then the entry's key as bytes, and its value as bytes if any
 * </pre>
 *
 * <p>An undo that says that the key {@code 07} was absent before epoch 9 of source 2 has the key
 * {@code 0002} and the value {@code 01 09 0107}.
 */
public sealed interface MoveNote {
  Format FORMAT = new Format("move note", 1);

  /** The table's partition. */
  int source();

  /** Identifies the source's commit: positive, and higher than the epoch of each earlier commit. */
  long epoch();

  /**
   * The value that the index holds under a key before the next record is applied.
   *
   * @param before null if the key is absent; empty if the table does not know the value, and the
   *     index must look it up
   */
  record Undo(int source, long epoch, Binary key, @Nullable Binary before) implements MoveNote {
    public boolean lacksValue() {
      return before != null && before.bytes().length == 0;
    }
  }

  /** Marks that all records of the epoch have arrived. */
  record Mark(int source, long epoch) implements MoveNote {}

  /** Whether this is a note's key. No entry's key starts with 0, and a barrier's is 0 alone. */
  static boolean isKey(byte[] key) {
    return key.length > 1 && key[0] == 0;
  }

  static MoveNote decode(byte[] key, byte[] value) {
    int source = new ByteReader(key, 1).readCount();
    ByteReader in = FORMAT.open(value);
    long epoch = in.readUnsigned();
    return in.remaining() == 0
        ? new Mark(source, epoch)
        : new Undo(
            source,
            epoch,
            new Binary(in.readBytes()),
            in.remaining() == 0 ? null : new Binary(in.readBytes()));
  }

  default byte[] encodeKey() {
    return new ByteWriter(4).writeByte(0).writeUnsigned(source()).toArray();
  }

  default byte[] encodeValue() {
    ByteWriter out = FORMAT.newWriter().writeUnsigned(epoch());
    if (this instanceof Undo undo) {
      out.writeBytes(undo.key().bytes());
      if (undo.before() != null) {
        out.writeBytes(undo.before().bytes());
      }
    }
    return out.toArray();
  }
}
