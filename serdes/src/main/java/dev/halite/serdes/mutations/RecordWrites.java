package dev.halite.serdes.mutations;

import dev.halite.config.columns.Field;
import dev.halite.plan.mutations.ArrivalOrder;
import dev.halite.plan.mutations.Mutation.Write;
import dev.halite.plan.mutations.Origin;
import dev.halite.plan.mutations.SourceMutation;
import dev.halite.plan.mutations.SourceMutation.ChangeEvent;
import dev.halite.plan.mutations.SourceMutation.Evidence;
import dev.halite.plan.mutations.SourceMutation.RowWrite;
import dev.halite.plan.mutations.SourceRowId;
import dev.halite.serdes.bytes.ByteReader;
import dev.halite.serdes.bytes.ByteWriter;
import dev.halite.serdes.bytes.ValueCodec;
import dev.halite.serdes.rows.OriginCodec;
import java.util.Arrays;
import java.util.List;

/**
 * The mutations of sources that carry cells, in {@link MutationCodec}'s terms.
 *
 * <pre>
 * head          flags, a put or a delete, origin based on its stamp
 * flags         the arrival (0 in order, 1 forwarded, 2 retried, 3 replayed), + 4 with a record key,
 *               + 8 for a tombstone, + 16 with a counterpart, + 32 with a former key,
 *               + 64 with a doubtful key, + 128 for a row that was filtered out
 * row write     head; with a record key, that text and the carried cells
 * change event  head, the record key's text, count and unavailable fields,
 *               the counterpart's values, the former key
 * handover      origin, 1 for the table's keys or else 0, the values of both identities, cells
 * link          origin, the record key's text, key, cells
 * </pre>
 */
final class RecordWrites {
  private static final List<ArrivalOrder> ARRIVALS =
      List.of(
          ArrivalOrder.IN_ORDER,
          ArrivalOrder.FORWARDED,
          ArrivalOrder.RETRIED,
          ArrivalOrder.REPLAYED);
  private static final int RECORD_KEY = 4;
  private static final int TOMBSTONE = 8;
  private static final int COUNTERPART = 16;
  private static final int FORMER_KEY = 32;
  private static final int DOUBTFUL_KEY = 64;
  private static final int FILTERED_OUT = 128;

  private RecordWrites() {}

  static void write(ByteWriter out, RowWrite write) {
    String owner = write.owner();
    writeHead(out, owner == null ? 0 : RECORD_KEY, write.arrival(), write.write(), write.origin());
    if (owner != null) {
      MutationCodec.writeCells(out.writeText(owner), write.carried());
    }
  }

  static RowWrite readRowWrite(ByteReader in) {
    int flags = in.readByte();
    Write write = MutationCodec.readToRow(in, in.readByte());
    Origin origin = OriginCodec.read(in, write.stamp().millis());
    return (flags & RECORD_KEY) == 0
        ? new RowWrite(origin, arrivalIn(flags), write)
        : new RowWrite(origin, arrivalIn(flags), write, in.readText(), MutationCodec.readCells(in));
  }

  static void write(ByteWriter out, ChangeEvent event) {
    SourceRowId counterpart = event.counterpart();
    List<Object> formerKey = event.formerKey();
    int flags =
        (event.identity().isTableKey() ? 0 : RECORD_KEY)
            | (event.evidence() == Evidence.TOMBSTONE ? TOMBSTONE : 0)
            | (event.evidence() == Evidence.DOUBTFUL_KEY ? DOUBTFUL_KEY : 0)
            | (event.evidence() == Evidence.FILTERED_OUT ? FILTERED_OUT : 0)
            | (counterpart == null ? 0 : COUNTERPART)
            | (formerKey == null ? 0 : FORMER_KEY);
    writeHead(out, flags, event.arrival(), event.write(), event.origin());
    if (!event.identity().isTableKey()) {
      out.writeText(event.identity().text());
    }
    out.writeUnsigned(event.unavailable().size());
    event.unavailable().forEach(field -> MutationCodec.writeField(out, field));
    if (counterpart != null) {
      ValueCodec.writeList(out, counterpart.values());
    }
    if (formerKey != null) {
      ValueCodec.writeList(out, formerKey);
    }
  }

  static ChangeEvent readChangeEvent(ByteReader in) {
    int flags = in.readByte();
    Write write = MutationCodec.readToRow(in, in.readByte());
    Origin origin = OriginCodec.read(in, write.stamp().millis());
    SourceRowId identity =
        (flags & RECORD_KEY) == 0
            ? SourceRowId.ofTableKey(write.key())
            : SourceRowId.ofRecordKey(in.readText());
    Field[] unavailable = new Field[in.readCount()];
    Arrays.setAll(unavailable, unused -> MutationCodec.readField(in));
    return new ChangeEvent(
        origin,
        arrivalIn(flags),
        identity,
        write,
        evidenceIn(flags),
        List.of(unavailable),
        (flags & COUNTERPART) == 0 ? null : new SourceRowId(readKey(in), identity.isTableKey()),
        (flags & FORMER_KEY) == 0 ? null : readKey(in));
  }

  static void write(ByteWriter out, SourceMutation.Handover handover) {
    OriginCodec.write(out, handover.origin(), 0);
    out.writeByte(handover.identity().isTableKey() ? 1 : 0);
    ValueCodec.writeList(out, handover.identity().values());
    ValueCodec.writeList(out, handover.from().values());
    MutationCodec.writeCells(out, handover.cells());
  }

  static SourceMutation.Handover readHandover(ByteReader in) {
    Origin origin = OriginCodec.read(in, 0);
    boolean tableKeys = in.readByte() == 1;
    return new SourceMutation.Handover(
        origin,
        new SourceRowId(readKey(in), tableKeys),
        new SourceRowId(readKey(in), tableKeys),
        MutationCodec.readCells(in));
  }

  static void write(ByteWriter out, SourceMutation.Link link) {
    OriginCodec.write(out, link.origin(), 0);
    ValueCodec.writeList(out.writeText(link.identity().text()), link.key());
    MutationCodec.writeCells(out, link.cells());
  }

  static SourceMutation.Link readLink(ByteReader in) {
    return new SourceMutation.Link(
        OriginCodec.read(in, 0),
        SourceRowId.ofRecordKey(in.readText()),
        readKey(in),
        MutationCodec.readCells(in));
  }

  private static List<Object> readKey(ByteReader in) {
    return List.copyOf(ValueCodec.readList(in));
  }

  private static void writeHead(
      ByteWriter out, int flags, ArrivalOrder arrival, Write write, Origin origin) {
    MutationCodec.writeToRow(out.writeByte(flags | ARRIVALS.indexOf(arrival)), write);
    OriginCodec.write(out, origin, write.stamp().millis());
  }

  private static Evidence evidenceIn(int flags) {
    return switch (flags & (TOMBSTONE | DOUBTFUL_KEY | FILTERED_OUT)) {
      case TOMBSTONE -> Evidence.TOMBSTONE;
      case DOUBTFUL_KEY -> Evidence.DOUBTFUL_KEY;
      case FILTERED_OUT -> Evidence.FILTERED_OUT;
      default -> Evidence.EVENT;
    };
  }

  private static ArrivalOrder arrivalIn(int flags) {
    return ARRIVALS.get(flags % ARRIVALS.size());
  }
}
