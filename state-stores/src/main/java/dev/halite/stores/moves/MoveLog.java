package dev.halite.stores.moves;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import dev.halite.config.limits.Deadline;
import dev.halite.config.values.Binary;
import dev.halite.plan.partition.ConsistentCut;
import dev.halite.serdes.entries.MoveNote;
import dev.halite.stores.rocks.MoveBudget;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The undo log of one index partition, in memory: the earlier value of each key that a recent move
 * has touched. It reaches back a minute, or less if the node runs short of memory. No note may be
 * applied between a {@link #rollBackTo rollback} and the snapshot that it is used with; hold this
 * object's monitor across both.
 */
public final class MoveLog {
  private static final Duration RETENTION = Duration.ofMinutes(1);
  private static final int BYTES_BESIDE_AN_UNDO = 128;

  private final MoveBudget budget;
  private final Map<Integer, Source> sources = new HashMap<>();

  /** The retained undos, oldest first. */
  private final Deque<RetainedUndo> undos = new ArrayDeque<>();

  private long bytes;
  private boolean retaining = true;
  private @Nullable ConsistentCut reached;

  /**
   * The last note from a partition of the table, which a store keeps along with its offset.
   *
   * @param ended whether that note was a mark
   */
  public record Position(int source, long epoch, boolean ended) {
    public static Position of(MoveNote note) {
      return new Position(note.source(), note.epoch(), note instanceof MoveNote.Mark);
    }
  }

  private record RetainedUndo(MoveNote.Undo undo, Deadline expiry) {
    long bytes() {
      Binary before = undo.before();
      return BYTES_BESIDE_AN_UNDO
          + (long) undo.key().bytes().length
          + (before == null ? 0 : before.bytes().length);
    }
  }

  /**
   * The moves from one partition of the table. The index can be read at that partition's epochs
   * from {@code floor} to {@code ended}.
   */
  private static final class Source {
    final Deque<MoveNote.Undo> undos = new ArrayDeque<>();
    long floor;
    long ended;
    long begun;

    long latest() {
      return floor <= ended ? ended : ConsistentCut.TORN;
    }

    long nearest(long wanted) {
      return wanted < floor ? floor : Math.min(wanted, ended);
    }
  }

  public MoveLog(MoveBudget budget, List<Position> stored) {
    this.budget = budget;
    for (Position position : stored) {
      advance(position).floor = position.epoch();
    }
  }

  public synchronized void apply(MoveNote note) {
    Source source = advance(Position.of(note));
    if (note instanceof MoveNote.Undo undo) {
      RetainedUndo retained = new RetainedUndo(undo, Deadline.after(RETENTION));
      source.undos.add(undo);
      undos.add(retained);
      resize(bytes + retained.bytes());
    }
    if (!retaining) {
      // Compaction may have removed notes from a log that is being restored.
      source.floor = note.epoch();
    }
    trim();
  }

  /** Starts or stops keeping undos. Without them, only the latest cut can be read. */
  public synchronized void retain(boolean keep) {
    retaining = keep;
    trim();
  }

  /** Drops the undos that are too old, or that exceed the node's budget. */
  public synchronized void trim() {
    while (!undos.isEmpty()
        && (!retaining || budget.isExceededBy(bytes) || undos.getFirst().expiry().hasPassed())) {
      RetainedUndo oldest = undos.removeFirst();
      Source source = requireNonNull(sources.get(oldest.undo().source()));
      source.floor = Math.max(source.floor, source.undos.removeFirst().epoch());
      resize(bytes - oldest.bytes());
      reached = null;
    }
  }

  public synchronized List<Position> positions() {
    List<Position> positions = new ArrayList<>();
    sources.forEach(
        (number, source) ->
            positions.add(new Position(number, source.begun, source.begun == source.ended)));
    return positions;
  }

  /** Returns the rollback to a cut or, given null, to the latest cut that is fully applied. */
  public synchronized MoveRollback rollBackTo(@Nullable ConsistentCut wanted) {
    if (reached == null) {
      reached = new ConsistentCut(Maps.transformValues(sources, Source::latest));
    }
    ConsistentCut cut = wanted == null ? reached : nearest(wanted);
    if (undos.isEmpty() || (wanted != null && !cut.equals(wanted))) {
      return new MoveRollback(cut, Map.of());
    }
    Map<Binary, @Nullable Binary> entries = new HashMap<>();
    sources.forEach((number, source) -> undoAfter(cut.epochOf(number), source, entries));
    return new MoveRollback(cut, entries);
  }

  /** Iterates newest first, so that each key ends up with the value of its earliest undo. */
  private static void undoAfter(long epoch, Source source, Map<Binary, @Nullable Binary> entries) {
    for (Iterator<MoveNote.Undo> newest = source.undos.descendingIterator(); newest.hasNext(); ) {
      MoveNote.Undo undo = newest.next();
      if (undo.epoch() <= epoch) {
        return;
      }
      entries.put(undo.key(), undo.before());
    }
  }

  private ConsistentCut nearest(ConsistentCut wanted) {
    Map<Integer, Long> epochs = new HashMap<>();
    sources.forEach((number, source) -> epochs.put(number, source.nearest(wanted.epochOf(number))));
    return new ConsistentCut(epochs);
  }

  private Source advance(Position position) {
    Source source = sources.computeIfAbsent(position.source(), unused -> new Source());
    source.begun = position.epoch();
    if (position.ended()) {
      source.ended = position.epoch();
      reached = null;
    }
    return source;
  }

  private void resize(long newBytes) {
    budget.resize(bytes, newBytes);
    bytes = newBytes;
  }
}
