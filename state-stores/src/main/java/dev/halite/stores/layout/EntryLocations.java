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
 * The locations of the entries that an index's code computed from one row. With them, the entries
 * can be removed without running the code again.
 *
 * <pre>
 * value     version, 1 if the code failed or else 0, unsigned bytes, then locations up to the end
 * location  unsigned partition, the entry's key as bytes
 * </pre>
 *
 * <p>One entry of 9 bytes, under the key {@code 07} in partition 3, is {@code 01 00 09 03 0107}.
 */
public record EntryLocations(boolean failed, long bytes, List<Location> locations) {
  public static final EntryLocations NONE = new EntryLocations(false, 0, List.of());

  private static final Format FORMAT = new Format("index receipt", 1);

  /** The partition and key of one entry. */
  public record Location(int partition, Binary key) {}

  public Tally tally() {
    return new Tally(locations.size(), failed ? 1 : 0, bytes);
  }

  /** Returns null for {@link #NONE}, which is not stored. */
  public byte @Nullable [] encode() {
    if (equals(NONE)) {
      return null;
    }
    ByteWriter out = FORMAT.newWriter().writeByte(failed ? 1 : 0).writeUnsigned(bytes);
    locations.forEach(
        location -> out.writeUnsigned(location.partition()).writeBytes(location.key().bytes()));
    return out.toArray();
  }

  public static EntryLocations decode(byte @Nullable [] stored) {
    if (stored == null) {
      return NONE;
    }
    ByteReader in = FORMAT.open(stored);
    boolean failed = in.readByte() != 0;
    long bytes = in.readUnsigned();
    List<Location> locations = new ArrayList<>();
    while (in.remaining() > 0) {
      locations.add(new Location(in.readCount(), new Binary(in.readBytes())));
    }
    return new EntryLocations(failed, bytes, locations);
  }
}
