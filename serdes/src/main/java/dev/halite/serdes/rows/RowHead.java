package dev.halite.serdes.rows;

import dev.halite.serdes.bytes.ByteReader;
import dev.halite.serdes.bytes.ByteWriter;
import dev.halite.serdes.bytes.Format;
import dev.halite.serdes.bytes.ValueCodec;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The one record that every row has.
 *
 * <pre>
 * head     version, flags, unsigned era,
 *          signed queue time if flag 1,
 *          signed time through, signed time made and the deleted version's value if flag 2,
 *          count, summaries,
 *          count and {@link Provenance}s if flag 8, based on the first summary's newest time,
 *          the declared columns as a family if flag 4
 * summary  unsigned (id * 4, + 1 with values, + 2 with tombstones),
 *          signed oldest and signed (newest - oldest) with values,
 *          signed last delete with tombstones
 * </pre>
 *
 * <p>A row whose column 2 is TRUE at time 3 is {@code 02 04 00 01 010600 0106020502}. Version 1 has
 * no flag 8, and its rows are unmarked.
 *
 * @param era the number of the table's retention rules at the row's last write
 * @param queuedAt the row's place in the expiry queue, at or before its next expiry, or {@link
 *     #NOT_QUEUED}
 * @param tombstone of the row as a whole
 * @param deletedVersion the value of VERSION_COLUMN at the delete that left the tombstone
 * @param families those that are not empty, by ascending id; the declared columns are family 0
 * @param provenances one for each source that has reached the row
 * @param declared the declared columns, unless they have a record of their own as other families do
 */
public record RowHead(
    long era,
    long queuedAt,
    Tombstone tombstone,
    @Nullable Object deletedVersion,
    List<FamilySummary> families,
    List<Provenance> provenances,
    @Nullable EncodedCells declared) {
  public static final long NOT_QUEUED = Long.MAX_VALUE;
  public static final RowHead NONE =
      new RowHead(0, NOT_QUEUED, Tombstone.NONE, null, List.of(), List.of(), null);

  private static final Format FORMAT = new Format("row", 2);
  private static final int QUEUED = 1;
  private static final int DELETED = 2;
  private static final int DECLARED_FOLLOW = 4;
  private static final int WITH_PROVENANCES = 8;
  private static final int WITH_VALUES = 1;
  private static final int WITH_TOMBSTONES = 2;

  /** Whether there is nothing to store. */
  public boolean isEmpty() {
    return families.isEmpty() && !tombstone.exists();
  }

  public @Nullable Provenance provenanceOf(long source) {
    for (int i = 0; i < provenances.size(); i++) {
      if (provenances.get(i).source() == source) {
        return provenances.get(i);
      }
    }
    return null;
  }

  public RowHead withQueuedAt(long time) {
    return new RowHead(era, time, tombstone, deletedVersion, families, provenances, declared);
  }

  public byte[] encode() {
    ByteWriter out = new ByteWriter(80 + (declared == null ? 0 : declared.size()));
    int flags =
        (queuedAt != NOT_QUEUED ? QUEUED : 0)
            | (tombstone.exists() ? DELETED : 0)
            | (declared != null ? DECLARED_FOLLOW : 0)
            | (provenances.isEmpty() ? 0 : WITH_PROVENANCES);
    out.writeByte(FORMAT.version()).writeByte(flags).writeUnsigned(era);
    if (queuedAt != NOT_QUEUED) {
      out.writeSigned(queuedAt);
    }
    if (tombstone.exists()) {
      out.writeSigned(tombstone.through()).writeSigned(tombstone.madeAt());
      ValueCodec.write(out, deletedVersion);
    }
    out.writeUnsigned(families.size());
    for (FamilySummary family : families) {
      writeSummary(out, family);
    }
    if (!provenances.isEmpty()) {
      Provenance.writeList(out, provenances, baseTimeOf(families));
    }
    if (declared != null) {
      declared.writeTo(out);
    }
    return out.toArray();
  }

  public static RowHead decode(byte[] bytes) {
    ByteReader in = FORMAT.open(bytes);
    int flags = in.readByte();
    long era = in.readUnsigned();
    long queuedAt = (flags & QUEUED) != 0 ? in.readSigned() : NOT_QUEUED;
    boolean deleted = (flags & DELETED) != 0;
    Tombstone tombstone =
        deleted ? new Tombstone(in.readSigned(), in.readSigned()) : Tombstone.NONE;
    Object deletedVersion = deleted ? ValueCodec.read(in) : null;
    int count = in.readCount();
    List<FamilySummary> families = new ArrayList<>(count);
    for (int i = 0; i < count; i++) {
      families.add(readSummary(in));
    }
    List<Provenance> provenances =
        (flags & WITH_PROVENANCES) != 0
            ? Provenance.readList(in, baseTimeOf(families))
            : bytes[0] == 1 ? List.of(Provenance.UNMARKED) : List.of();
    EncodedCells declared =
        (flags & DECLARED_FOLLOW) != 0 ? new EncodedCells(bytes, in.position()) : null;
    return new RowHead(era, queuedAt, tombstone, deletedVersion, families, provenances, declared);
  }

  private static long baseTimeOf(List<FamilySummary> families) {
    return families.isEmpty() || !families.get(0).hasValues() ? 0 : families.get(0).newest();
  }

  private static void writeSummary(ByteWriter out, FamilySummary family) {
    out.writeUnsigned(
        family.id() * 4L
            + (family.hasValues() ? WITH_VALUES : 0)
            + (family.hasTombstones() ? WITH_TOMBSTONES : 0));
    if (family.hasValues()) {
      out.writeSigned(family.oldest()).writeSigned(family.newest() - family.oldest());
    }
    if (family.hasTombstones()) {
      out.writeSigned(family.lastDelete());
    }
  }

  private static FamilySummary readSummary(ByteReader in) {
    int heading = in.readCount();
    boolean withValues = (heading & WITH_VALUES) != 0;
    long oldest = withValues ? in.readSigned() : Long.MAX_VALUE;
    long newest = withValues ? oldest + in.readSigned() : Long.MIN_VALUE;
    long lastDelete = (heading & WITH_TOMBSTONES) != 0 ? in.readSigned() : Long.MIN_VALUE;
    return new FamilySummary(heading / 4, oldest, newest, lastDelete);
  }
}
