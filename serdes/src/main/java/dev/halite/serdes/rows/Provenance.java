package dev.halite.serdes.rows;

import dev.halite.plan.mutations.Origin;
import dev.halite.serdes.bytes.ByteReader;
import dev.halite.serdes.bytes.ByteWriter;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A row's record of the writes of one source.
 *
 * <pre>
 * provenance  flags (1 written, 2 after a delete, 4 with an owner), origin, text owner if flag 4
 * </pre>
 *
 * @param origin the source's newest record that has reached the row
 * @param written whether the row that exists now is one that the source has written
 * @param afterDelete whether the source's last record was a delete, even one that changed nothing
 * @param owner the database's row that holds this key, in a mirror with a key of its own
 */
public record Provenance(
    Origin origin, boolean written, boolean afterDelete, @Nullable String owner) {
  /** For a row that release 0.1 wrote, whose writer may be any source or statement. */
  public static final Provenance UNMARKED =
      new Provenance(new Origin(0, 0, 0, 0, 0), true, false, null);

  private static final int WRITTEN = 1;
  private static final int AFTER_DELETE = 2;
  private static final int OWNED = 4;

  public long source() {
    return origin.source();
  }

  public Provenance withoutRow() {
    return new Provenance(origin, false, afterDelete, null);
  }

  static void writeList(ByteWriter out, List<Provenance> all, long baseTime) {
    out.writeUnsigned(all.size());
    for (Provenance each : all) {
      out.writeByte(
          (each.written ? WRITTEN : 0)
              | (each.afterDelete ? AFTER_DELETE : 0)
              | (each.owner != null ? OWNED : 0));
      OriginCodec.write(out, each.origin, baseTime);
      if (each.owner != null) {
        out.writeText(each.owner);
      }
    }
  }

  static List<Provenance> readList(ByteReader in, long baseTime) {
    Provenance[] all = new Provenance[in.readCount()];
    for (int i = 0; i < all.length; i++) {
      int flags = in.readByte();
      all[i] =
          new Provenance(
              OriginCodec.read(in, baseTime),
              (flags & WRITTEN) != 0,
              (flags & AFTER_DELETE) != 0,
              (flags & OWNED) != 0 ? in.readText() : null);
    }
    return List.of(all);
  }
}
