package dev.halite.serdes.mutations;

import dev.halite.config.columns.Field;
import dev.halite.config.values.Binary;
import dev.halite.plan.mutations.Mutation;
import dev.halite.plan.mutations.Mutation.Cell;
import dev.halite.plan.mutations.Mutation.InsertOrUpdate;
import dev.halite.plan.mutations.Mutation.Put;
import dev.halite.plan.mutations.Mutation.Stamp;
import dev.halite.plan.mutations.MutationBatch;
import dev.halite.plan.mutations.SourceMutation;
import dev.halite.plan.mutations.SourceRowId;
import dev.halite.plan.mutations.Transfer;
import dev.halite.serdes.bytes.ByteReader;
import dev.halite.serdes.bytes.ByteWriter;
import dev.halite.serdes.bytes.Format;
import dev.halite.serdes.bytes.ValueCodec;
import dev.halite.serdes.records.RecordCodec;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A batch of mutations. Those that sources produce have a compact form; the rest, which hold
 * expressions, are {@link RecordCodec} bytes.
 *
 * <pre>
 * batch     version, table version, request, then mutations up to the end
 * request   0 for none; or 1 (2 for the last batch, 3 if that is not awaited), text id, sequence, scan
 * mutation  0 (merge), 1 (replace) or 2 (if absent), stamp, key, count, cells
 *           3 (delete a row, unconditionally), stamp, key, version value
 *           4, bytes
 *           5 (restore), key, image as bytes
 *           6 (row write), 7 (change event), 8 (handover) or 9 (link): see {@link RecordWrites}
 *           10 (insert), as 0
 *           11 (insert or update), as bytes the mutation without its rows, count, rows as mutations
 *           12 (copied row), key, owner value, part, image value
 *           13 (copied note), 1 for a table key or else 0, identity, key as bytes, value
 * stamp     signed milliseconds, 1 if explicit or else 0
 * cell      id * 4 + (0 for a column, 1 for a qualifier, 2 for a family), text qualifier if 1, value
 * </pre>
 *
 * <p>At table version 3, setting column 2 of row 7 to TRUE at time 1 is {@code 02 03 00 00 0200
 * 01030e 01 0802}.
 */
public final class MutationCodec {
  private static final Format FORMAT = new Format("mutation", 2);
  private static final RecordCodec<Mutation> COMPUTED =
      RecordCodec.stored("computed mutation", 2, Mutation.class);
  private static final List<Mutation.Mode> PUT_MODES =
      List.of(Mutation.Mode.MERGE, Mutation.Mode.REPLACE, Mutation.Mode.IF_ABSENT);
  private static final int DELETE_ROW = 3;
  private static final int OTHER = 4;
  private static final int RESTORE = 5;
  private static final int ROW_WRITE = 6;
  private static final int CHANGE_EVENT = 7;
  private static final int HANDOVER = 8;
  private static final int LINK = 9;
  private static final int INSERT = 10;
  private static final int INSERT_OR_UPDATE = 11;
  private static final int COPIED_ROW = 12;
  private static final int COPIED_NOTE = 13;
  private static final int NO_REQUEST = 0;
  private static final int MORE_BATCHES = 1;
  private static final int LAST_BATCH = 2;
  private static final int LAST_UNAWAITED = 3;
  private static final int FIELD_KINDS = 4;
  private static final int DECLARED = 0;
  private static final int QUALIFIED = 1;
  private static final int WHOLE_FAMILY = 2;

  private MutationCodec() {}

  /** A batch of the mutations that {@link #write} has put in {@code body}. */
  public static byte[] encode(
      long tableVersion, MutationBatch.@Nullable Request request, byte[] body) {
    ByteWriter out = FORMAT.newWriter().writeUnsigned(tableVersion);
    if (request == null) {
      out.writeByte(NO_REQUEST);
    } else {
      out.writeByte(
              !request.last() ? MORE_BATCHES : request.awaited() ? LAST_BATCH : LAST_UNAWAITED)
          .writeText(request.id())
          .writeUnsigned(request.sequence())
          .writeUnsigned(request.scan());
    }
    return out.writeRaw(body).toArray();
  }

  public static void write(ByteWriter body, Mutation mutation) {
    if (mutation instanceof Put
        || (mutation instanceof Mutation.Delete delete
            && delete.keys().size() == 1
            && delete.condition() == null
            && delete.targets().isEmpty())) {
      writeToRow(body, (Mutation.Write) mutation);
    } else if (mutation instanceof InsertOrUpdate insert) {
      body.writeByte(INSERT_OR_UPDATE)
          .writeBytes(COMPUTED.encode(new InsertOrUpdate(List.of(), insert.onConflict())))
          .writeUnsigned(insert.rows().size());
      insert.rows().forEach(row -> write(body, row));
    } else if (mutation instanceof Mutation.Restore restore) {
      ValueCodec.writeList(body.writeByte(RESTORE), restore.key());
      body.writeBytes(restore.image().bytes());
    } else if (mutation instanceof Transfer.CopiedRow row) {
      ValueCodec.writeList(body.writeByte(COPIED_ROW), row.key());
      ValueCodec.write(body, row.owner());
      ValueCodec.write(body.writeUnsigned(row.part()), row.image());
    } else if (mutation instanceof Transfer.CopiedNote note) {
      body.writeByte(COPIED_NOTE).writeByte(note.identity().isTableKey() ? 1 : 0);
      ValueCodec.writeList(body, note.identity().values());
      ValueCodec.write(body.writeBytes(note.key().bytes()), note.value());
    } else if (mutation instanceof SourceMutation.RowWrite write) {
      RecordWrites.write(body.writeByte(ROW_WRITE), write);
    } else if (mutation instanceof SourceMutation.ChangeEvent event) {
      RecordWrites.write(body.writeByte(CHANGE_EVENT), event);
    } else if (mutation instanceof SourceMutation.Handover handover) {
      RecordWrites.write(body.writeByte(HANDOVER), handover);
    } else if (mutation instanceof SourceMutation.Link link) {
      RecordWrites.write(body.writeByte(LINK), link);
    } else {
      body.writeByte(OTHER).writeBytes(COMPUTED.encode(mutation));
    }
  }

  public static MutationBatch decode(byte[] bytes) {
    ByteReader in = FORMAT.open(bytes);
    long tableVersion = in.readUnsigned();
    int requestKind = in.readByte();
    MutationBatch.Request request =
        requestKind == NO_REQUEST
            ? null
            : new MutationBatch.Request(
                in.readText(),
                in.readCount(),
                requestKind != MORE_BATCHES,
                in.readUnsigned(),
                requestKind == LAST_BATCH);
    List<Mutation> mutations = new ArrayList<>();
    while (in.remaining() > 0) {
      mutations.add(read(in));
    }
    return new MutationBatch(tableVersion, request, mutations);
  }

  /** Reads what {@link #write} has written. */
  public static Mutation read(ByteReader in) {
    int kind = in.readByte();
    if (kind == OTHER) {
      return COMPUTED.decode(in.readBytes());
    } else if (kind == INSERT_OR_UPDATE) {
      InsertOrUpdate empty = (InsertOrUpdate) COMPUTED.decode(in.readBytes());
      List<Put> rows = new ArrayList<>();
      for (int left = in.readCount(); left > 0; left--) {
        rows.add((Put) read(in));
      }
      return new InsertOrUpdate(rows, empty.onConflict());
    } else if (kind == ROW_WRITE) {
      return RecordWrites.readRowWrite(in);
    } else if (kind == CHANGE_EVENT) {
      return RecordWrites.readChangeEvent(in);
    } else if (kind == HANDOVER) {
      return RecordWrites.readHandover(in);
    } else if (kind == LINK) {
      return RecordWrites.readLink(in);
    } else if (kind == COPIED_ROW) {
      return new Transfer.CopiedRow(
          List.copyOf(ValueCodec.readList(in)),
          (String) ValueCodec.read(in),
          in.readCount(),
          (Binary) ValueCodec.read(in));
    } else if (kind == COPIED_NOTE) {
      boolean isTableKey = in.readByte() == 1;
      return new Transfer.CopiedNote(
          new SourceRowId(List.copyOf(ValueCodec.readList(in)), isTableKey),
          new Binary(in.readBytes()),
          (Binary) ValueCodec.read(in));
    } else if (kind == RESTORE) {
      return new Mutation.Restore(List.copyOf(ValueCodec.readList(in)), new Binary(in.readBytes()));
    }
    return readToRow(in, kind);
  }

  /** Writes a put, or the unconditional delete of one whole row. */
  static void writeToRow(ByteWriter out, Mutation.Write write) {
    if (write instanceof Put put) {
      int kind = put.mode() == Mutation.Mode.INSERT ? INSERT : PUT_MODES.indexOf(put.mode());
      writeHead(out, kind, put.stamp(), put.key());
      writeCells(out, put.cells());
    } else {
      writeHead(out, DELETE_ROW, write.stamp(), write.key());
      ValueCodec.write(out, ((Mutation.Delete) write).version());
    }
  }

  static Mutation.Write readToRow(ByteReader in, int kind) {
    Stamp stamp = new Stamp(in.readSigned(), in.readByte() != 0);
    List<Object> key = List.copyOf(ValueCodec.readList(in));
    if (kind == DELETE_ROW) {
      return new Mutation.Delete(List.of(key), null, List.of(), ValueCodec.read(in), stamp);
    }
    return new Put(
        key, readCells(in), kind == INSERT ? Mutation.Mode.INSERT : PUT_MODES.get(kind), stamp);
  }

  public static void writeCells(ByteWriter out, List<Cell> cells) {
    out.writeUnsigned(cells.size());
    for (Cell cell : cells) {
      writeField(out, cell.field());
      ValueCodec.write(out, cell.value());
    }
  }

  public static List<Cell> readCells(ByteReader in) {
    int count = in.readCount();
    List<Cell> cells = new ArrayList<>(count);
    for (int i = 0; i < count; i++) {
      cells.add(new Cell(readField(in), ValueCodec.read(in)));
    }
    return cells;
  }

  private static void writeHead(ByteWriter out, int kind, Stamp stamp, List<Object> key) {
    out.writeByte(kind).writeSigned(stamp.millis()).writeByte(stamp.explicit() ? 1 : 0);
    ValueCodec.writeList(out, key);
  }

  public static void writeField(ByteWriter out, Field field) {
    if (field instanceof Field.Declared declared) {
      out.writeUnsigned((long) declared.columnId() * FIELD_KINDS + DECLARED);
    } else if (field instanceof Field.Qualified qualified) {
      out.writeUnsigned((long) qualified.familyId() * FIELD_KINDS + QUALIFIED)
          .writeText(qualified.qualifier());
    } else {
      out.writeUnsigned((long) ((Field.WholeFamily) field).familyId() * FIELD_KINDS + WHOLE_FAMILY);
    }
  }

  public static Field readField(ByteReader in) {
    int packed = in.readCount();
    int id = packed / FIELD_KINDS;
    return switch (packed % FIELD_KINDS) {
      case DECLARED -> new Field.Declared(id);
      case QUALIFIED -> new Field.Qualified(id, in.readText());
      default -> new Field.WholeFamily(id);
    };
  }
}
