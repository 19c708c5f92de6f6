package dev.halite.stores.layout;

import dev.halite.config.values.Binary;
import dev.halite.plan.rules.Tally;
import dev.halite.serdes.bytes.ByteReader;
import dev.halite.serdes.bytes.ByteWriter;
import dev.halite.serdes.bytes.Format;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where the entries that code computed from one row were put, so that they can be removed without
 * running it again.
 *
 * <pre>
 * receipt  version, 1 if the code failed or else 0, unsigned bytes, then places up to the end
 * place    unsigned partition, the entry's key as bytes
 * </pre>
 *
 * <p>One entry of 9 bytes, under the key {@code 07} in partition 3, is {@code 01 00 09 03 0107}.
 */
public record EntryLocations(boolean failed, long bytes, List<Spot> spots) {
  public static final EntryLocations NONE = new EntryLocations(false, 0, List.of());

  private static final Format FORMAT = new Format("index receipt", 1);

  /** The place of one entry. */
  public record Spot(int partition, Binary key) {}

  public Tally tally() {
    return new Tally(spots.size(), failed ? 1 : 0, bytes);
  }

  /** Null if there is nothing to remember. */
  public byte @Nullable [] encode() {
    if (equals(NONE)) {
      return null;
    }
    ByteWriter out = FORMAT.newWriter().writeByte(failed ? 1 : 0).writeUnsigned(bytes);
    spots.forEach(spot -> out.writeUnsigned(spot.partition()).writeBytes(spot.key().bytes()));
    return out.toArray();
  }

  public static EntryLocations decode(byte @Nullable [] stored) {
    if (stored == null) {
      return NONE;
    }
    ByteReader in = FORMAT.open(stored);
    boolean failed = in.readByte() != 0;
    long bytes = in.readUnsigned();
    List<Spot> spots = new ArrayList<>();
    while (in.remaining() > 0) {
      spots.add(new Spot(in.readCount(), new Binary(in.readBytes())));
    }
    return new EntryLocations(failed, bytes, spots);
  }
}
