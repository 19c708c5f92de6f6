package dev.halite.stores.sources;

import static java.util.Objects.requireNonNull;

import dev.halite.config.columns.Field;
import dev.halite.config.values.Binary;
import dev.halite.plan.mutations.Mutation;
import dev.halite.plan.mutations.SourceMutation.Handover;
import dev.halite.plan.mutations.SourceRowId;
import dev.halite.plan.mutations.Transfer;
import dev.halite.serdes.bytes.ByteReader;
import dev.halite.serdes.bytes.ByteWriter;
import dev.halite.serdes.mutations.MutationCodec;
import dev.halite.stores.conversion.LayoutMapping;
import dev.halite.stores.layout.Keyspace;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns a mirror's notes into those of its table's next layout. */
public final class NoteMapper {
  private NoteMapper() {}

  /**
   * Returns null for a note that has no meaning there. Under a key of other columns none has, since
   * the mirror links its rows again.
   */
  public static Transfer.@Nullable CopiedNote copyOf(
      SourceNotes.Change note, LayoutMapping mapping) {
    int kind = Keyspace.kindOfNote(note.key());
    SourceRowId identity =
        kind == SourceRow.NOTE_KIND
            ? SourceRowId.ofRecordKey(Keyspace.nameOfNote(note.key()))
            : Stream.concat(handoversIn(kind, note.after()), handoversIn(kind, note.before()))
                .map(Handover::identity)
                .findFirst()
                .orElse(null);
    if (identity == null
        || !mapping.change().keepsKeyColumnsOf(mapping.from())
        || (identity.isTableKey() && !mapping.change().keepsKeysOf(mapping.from()))) {
      return null;
    }
    byte[] value = note.after();
    // Only a handover names the note's partition, so a note without one could not be removed later.
    boolean stays =
        value != null
            && (kind == SourceRow.NOTE_KIND || handoversIn(kind, value).findAny().isPresent());
    return new Transfer.CopiedNote(
        identity,
        new Binary(note.key()),
        stays ? new Binary(mapped(kind, requireNonNull(value), mapping)) : null);
  }

  private static Stream<Handover> handoversIn(int kind, byte @Nullable [] value) {
    if (value == null) {
      return Stream.empty();
    }
    ByteReader in = SourceNotes.FORMAT.open(value);
    in.readSigned();
    return kind == KeyHandovers.NOTE_KIND
        ? KeyHandovers.waitingIn(in).stream()
        : Stream.of((Handover) MutationCodec.read(in));
  }

  private static byte[] mapped(int kind, byte[] value, LayoutMapping mapping) {
    if (mapping.isIdentity()) {
      return value;
    }
    ByteReader in = SourceNotes.FORMAT.open(value);
    ByteWriter out = SourceNotes.FORMAT.newWriter().writeSigned(in.readSigned());
    if (kind == SourceRow.NOTE_KIND) {
      mapped(SourceRow.read(in), mapping).writeTo(out);
    } else if (kind == KeyHandovers.NOTE_KIND) {
      KeyHandovers.rewrite(in, handover -> mapped(handover, mapping), out);
    } else {
      MutationCodec.write(out, mapped((Handover) MutationCodec.read(in), mapping));
    }
    return out.toArray();
  }

  private static SourceRow mapped(SourceRow row, LayoutMapping mapping) {
    LayoutMapping.RowValues none = field -> null;
    LayoutMapping.RowValues old =
        (row.exists() ? mapping.valuesOf(row.key()) : none).with(row.cells());
    Map<Field, SourceRow.TimedValue> values = new LinkedHashMap<>(row.values());
    values.replaceAll(
        (field, timed) -> new SourceRow.TimedValue(mapping.valueOf(field, old), timed.time()));
    return new SourceRow(
        row.origin(),
        row.afterDelete(),
        row.deletedAt(),
        row.keyedAt(),
        mapping.versionOf(row.version(), old),
        row.exists() ? mapping.keyOf(row.key(), old) : row.key(),
        values);
  }

  private static Handover mapped(Handover handover, LayoutMapping mapping) {
    LayoutMapping.RowValues none = field -> null;
    LayoutMapping.RowValues old = none.with(handover.cells());
    return new Handover(
        handover.origin(),
        handover.identity(),
        handover.from(),
        handover.cells().stream()
            .map(
                cell ->
                    mapping.change().retypes(cell.field())
                        ? new Mutation.Cell(cell.field(), mapping.valueOf(cell.field(), old))
                        : cell)
            .toList());
  }
}
