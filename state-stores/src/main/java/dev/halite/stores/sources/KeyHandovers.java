package dev.halite.stores.sources;

import com.google.common.collect.Iterables;
import dev.halite.plan.mutations.Mutation;
import dev.halite.plan.mutations.Origin;
import dev.halite.plan.mutations.SourceMutation.Handover;
import dev.halite.plan.mutations.SourceRowId;
import dev.halite.serdes.bytes.ByteReader;
import dev.halite.serdes.bytes.ByteWriter;
import dev.halite.serdes.mutations.MutationCodec;
import dev.halite.serdes.mutations.RecordLimits;
import dev.halite.serdes.mutations.RowSize;
import dev.halite.serdes.rows.OriginCodec;
import dev.halite.stores.layout.Keyspace;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Pairs the two halves of each change of a database's key from one value to another. The delete's
 * {@link Handover} and the put can arrive in either order, so the first to arrive is stored in a
 * note.
 *
 * <pre>
 * note  halves up to the end
 * half  1 and a handover as a mutation, or 0 and the origin of a put that needed none
 * </pre>
 */
final class KeyHandovers {
  static final int NOTE_KIND = 1;

  /** Must exceed the time by which one partition of a topic can lag behind another. */
  static final long LIFE_MILLIS = Duration.ofDays(7).toMillis();

  private static final int BYTES_OF_AN_ORIGIN = 64;

  /** One half of a key change, whose other half has not arrived. */
  private record Half(Origin origin, @Nullable Handover handover) {
    @Nullable List<Mutation.Cell> cells() {
      return handover == null ? null : handover.cells();
    }
  }

  private final SourceNotes.Handle note;
  private final long now;
  private final long mostBytes;
  private final List<Half> halves;

  KeyHandovers(
      SourceNotes notes,
      long source,
      SourceRowId from,
      SourceRowId to,
      long now,
      RecordLimits limits) {
    this.mostBytes = limits.noteBytes();
    this.note =
        notes.at(
            Keyspace.note(source, NOTE_KIND, SourceRowId.textOf(List.of(from.text(), to.text()))));
    this.now = now;
    halves = halvesIn(note.content());
  }

  /** The handovers in a note that still wait for their puts. */
  static List<Handover> waitingIn(ByteReader note) {
    return halvesIn(note).stream().flatMap(half -> Stream.ofNullable(half.handover())).toList();
  }

  /** Writes a note again with each of its handovers changed. */
  static void rewrite(ByteReader note, UnaryOperator<Handover> change, ByteWriter out) {
    for (Half half : halvesIn(note)) {
      write(
          out,
          half.handover() == null ? half : new Half(half.origin(), change.apply(half.handover())));
    }
  }

  private static List<Half> halvesIn(@Nullable ByteReader in) {
    List<Half> found = new ArrayList<>();
    while (in != null && in.remaining() > 0) {
      Handover handover = in.readByte() == 1 ? (Handover) MutationCodec.read(in) : null;
      found.add(new Half(handover == null ? OriginCodec.read(in, 0) : handover.origin(), handover));
    }
    return found;
  }

  void receive(Handover handover) {
    pairOrKeep(
        Iterables.indexOf(
            halves,
            half ->
                half.cells() == null
                    && !RecordOrder.isSurelyEarlier(half.origin(), handover.origin())),
        new Half(handover.origin(), handover));
  }

  /**
   * The cells handed over for a put, or null if they have not arrived.
   *
   * @param last the newest record that has reached the new key; an older handover is a repeat
   */
  @Nullable List<Mutation.Cell> cellsFor(Origin put, @Nullable Origin last) {
    if (last != null) {
      halves.removeIf(
          half -> half.cells() != null && RecordOrder.isSurelyEarlier(half.origin(), last));
    }
    int partner = partnerOf(put);
    return partner < 0 ? null : halves.get(partner).cells();
  }

  /** Records that a put has been applied or ignored, with or without its handed-over cells. */
  void recordPut(Origin put) {
    pairOrKeep(partnerOf(put), new Half(put, null));
  }

  private int partnerOf(Origin put) {
    return Iterables.indexOf(
        halves, half -> half.cells() != null && !RecordOrder.isSurelyEarlier(put, half.origin()));
  }

  private void pairOrKeep(int partner, Half half) {
    if (partner >= 0) {
      halves.remove(partner);
    } else {
      halves.add(half);
    }
    // A note must fit one log record. A put whose handover is dropped here pauses its source.
    while (halves.stream().mapToLong(KeyHandovers::bytesOf).sum() > mostBytes) {
      halves.remove(0);
    }
    if (halves.isEmpty()) {
      note.clear();
    } else {
      note.replace(now + LIFE_MILLIS, out -> halves.forEach(each -> write(out, each)));
    }
  }

  private static long bytesOf(Half half) {
    Handover handover = half.handover();
    return BYTES_OF_AN_ORIGIN
        + (handover == null
            ? 0
            : RowSize.of(handover.cells())
                + 3L * (handover.from().text().length() + handover.identity().text().length()));
  }

  private static void write(ByteWriter out, Half half) {
    if (half.handover() == null) {
      OriginCodec.write(out.writeByte(0), half.origin(), 0);
    } else {
      MutationCodec.write(out.writeByte(1), half.handover());
    }
  }
}
