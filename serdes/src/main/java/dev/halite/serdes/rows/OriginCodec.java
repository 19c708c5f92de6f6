package dev.halite.serdes.rows;

import dev.halite.plan.mutations.Origin;
import dev.halite.serdes.bytes.ByteReader;
import dev.halite.serdes.bytes.ByteWriter;

/**
 * An {@link Origin} within another format.
 *
 * <pre>
 * origin  unsigned source, unsigned (run * 2, + 1 with a place in the log), unsigned partition,
 *         unsigned offset, signed (time - a base time),
 *         with a place: unsigned sequence, signed (commit time - time)
 * </pre>
 */
public final class OriginCodec {
  private OriginCodec() {}

  public static void write(ByteWriter out, Origin origin, long baseTime) {
    boolean placed = origin.logSequence() != 0 || origin.commitTime() != 0;
    out.writeUnsigned(origin.source())
        .writeUnsigned(origin.run() * 2L + (placed ? 1 : 0))
        .writeUnsigned(origin.partition())
        .writeUnsigned(origin.offset())
        .writeSigned(origin.time() - baseTime);
    if (placed) {
      out.writeUnsigned(origin.logSequence()).writeSigned(origin.commitTime() - origin.time());
    }
  }

  public static Origin read(ByteReader in, long baseTime) {
    long source = in.readUnsigned();
    int lead = in.readCount();
    int partition = in.readCount();
    long offset = in.readUnsigned();
    long time = baseTime + in.readSigned();
    return (lead & 1) == 0
        ? new Origin(source, lead / 2, partition, offset, time)
        : new Origin(
            source, lead / 2, partition, offset, time, in.readUnsigned(), time + in.readSigned());
  }
}
