package dev.halite.stores.layout;

import dev.halite.plan.rules.Tally;
import dev.halite.serdes.bytes.ByteReader;
import dev.halite.serdes.bytes.Format;
import dev.halite.stores.logged.WriteBuffer;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A partition's counts of rows, entries and bytes, with uncommitted changes. Each tally is written
 * once a commit, however many rows changed it. A stored one is a version and three unsigned
 * numbers: 300 rows, 1 deleted, in 2 bytes is {@code 01 ac02 01 02}.
 */
public final class Tallies {
  /** The index id under which the table's own rows are tallied. */
  public static final long ROWS = 0;

  private static final Format FORMAT = new Format("tally", 1);

  private final WriteBuffer buffer;
  private final Map<Name, Tally> changed = new HashMap<>();

  private record Name(long indexId, @Nullable String partitionKey) {
    byte[] key() {
      return Keyspace.tally(indexId, partitionKey);
    }
  }

  public Tallies(WriteBuffer buffer) {
    this.buffer = buffer;
  }

  public Tally get(long indexId, @Nullable String partitionKey) {
    Name name = new Name(indexId, partitionKey);
    Tally known = changed.get(name);
    return known != null ? known : decode(buffer.get(name.key()));
  }

  /** Adds to the total, and to the partition key if there is one. */
  public void add(long indexId, @Nullable String partitionKey, Tally change) {
    if (!change.equals(Tally.NONE)) {
      changed.put(new Name(indexId, null), get(indexId, null).plus(change));
      if (partitionKey != null) {
        changed.put(new Name(indexId, partitionKey), get(indexId, partitionKey).plus(change));
      }
    }
  }

  /** Writes the changed tallies to the buffer. */
  public void flush() {
    changed.forEach((name, tally) -> buffer.put(name.key(), encode(tally)));
    changed.clear();
  }

  public static Tally decode(byte @Nullable [] bytes) {
    if (bytes == null) {
      return Tally.NONE;
    }
    ByteReader in = FORMAT.open(bytes);
    return new Tally(in.readUnsigned(), in.readUnsigned(), in.readUnsigned());
  }

  static byte @Nullable [] encode(Tally tally) {
    return tally.equals(Tally.NONE)
        ? null
        : FORMAT
            .newWriter()
            .writeUnsigned(tally.present())
            .writeUnsigned(tally.absent())
            .writeUnsigned(tally.bytes())
            .toArray();
  }
}
