package dev.halite.stores.search.queries;

import dev.halite.plan.partition.Collector;
import dev.halite.plan.partition.Output;
import dev.halite.stores.search.queries.text.ScoreUpperBounds;
import dev.halite.stores.search.queries.text.Scorer;
import dev.halite.stores.search.queries.views.SegmentScan;
import dev.halite.stores.search.segments.SearchSchema;
import dev.halite.stores.search.sets.EntrySet;
import it.unimi.dsi.fastutil.chars.CharArrayList;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.doubles.DoubleHeapPriorityQueue;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Rows by falling score. Only entries that could reach the best scores so far are filtered and
 * scored, and no other value is read until the best of all segments are known.
 */
final class TopByScore implements CollectionStrategy {
  /** Entries are scored in growing slices, so that {@code floor} has risen before most are read. */
  private static final int FIRST_SLICE_WORDS = 16;

  private static final int SLICE_GROWTH = 8;
  private static final int MOST_HELD = 1 << 16;

  private final Scorer scorer;
  private final boolean allMatch;
  private final int limit;
  private final double cursor;
  private final TopCandidates tieBreak;
  private final Collector collector;
  private final CurrentEntry current;
  private final DoubleHeapPriorityQueue best = new DoubleHeapPriorityQueue();
  private final List<Scorer.Scores> held = new ArrayList<>();
  private int heldEntries;
  private long seenWords;

  /** The lowest score that can still reach the result. */
  private double floor;

  /** With {@code allMatch}, the filter passes only entries that the scored search matches. */
  TopByScore(
      SearchSchema schema,
      Scorer scorer,
      boolean allMatch,
      Output.Rows output,
      Collector collector,
      CurrentEntry current) {
    this.scorer = scorer;
    this.allMatch = allMatch;
    this.limit = output.limit();
    List<@Nullable Object> after = output.after();
    this.cursor =
        after != null && after.get(0) instanceof Double score ? score : Double.POSITIVE_INFINITY;
    this.tieBreak = new TopCandidates(schema, output.order().subList(1, output.order().size()));
    this.collector = collector;
    this.current = current;
  }

  @Override
  public void visit(SegmentScan scan, UnaryOperator<EntrySet> filter) {
    ScoreUpperBounds upperBounds = scorer.upperBoundsIn(scan);
    int words = EntrySet.wordsFor(scan.view().size());
    for (int from = 0, to; from < words; from = to) {
      to = (int) Math.min(words, from + Math.max(FIRST_SLICE_WORDS, seenWords * SLICE_GROWTH));
      EntrySet slice = to - from == words ? scan.visible() : scan.visible().inWords(from, to);
      seenWords += to - from;
      EntrySet matches = filter.apply(upperBounds.reaching(floor, slice));
      if (!matches.isEmpty()) {
        hold(scorer.of(scan, matches, allMatch));
      }
    }
  }

  @Override
  public void finish() {
    for (Scorer.Scores scores : held) {
      EntrySet ahead = select(scores, Math.nextUp(floor), Double.MAX_VALUE).entries();
      EntrySet tying = select(scores, floor, floor).entries();
      offer(scores, ahead.or(tieBreak.of(scores.scan(), tying, limit)));
      scores.scan().release();
    }
    held.clear();
    heldEntries = 0;
  }

  private void hold(Scorer.Scores scores) {
    for (double score : scores.scores()) {
      if (score < cursor && (score > floor || best.size() < limit)) {
        best.enqueue(score);
        if (best.size() > limit) {
          best.dequeueDouble();
        }
        floor = best.size() == limit ? best.firstDouble() : 0;
      }
    }
    // Later sort keys decide whether entries that tie with the cursor come after it.
    offer(scores, select(scores, cursor, cursor).entries());
    Scorer.Scores contenders = select(scores, floor, Math.nextDown(cursor));
    if (!contenders.entries().isEmpty()) {
      held.add(contenders);
      heldEntries += contenders.entries().count();
    }
    if (heldEntries > MOST_HELD) {
      finish();
    }
  }

  private void offer(Scorer.Scores scores, EntrySet entries) {
    scorer.withScores(scores, () -> current.offer(scores.scan(), entries, collector));
  }

  /** The entries whose score is in an inclusive range. */
  private static Scorer.Scores select(Scorer.Scores scores, double low, double high) {
    char[] entries = scores.entries().sorted();
    CharArrayList kept = new CharArrayList();
    DoubleArrayList keptScores = new DoubleArrayList();
    for (int at = 0; at < scores.scores().length; at++) {
      double score = scores.scores()[at];
      if (score >= low && score <= high) {
        kept.add(entries[at]);
        keptScores.add(score);
      }
    }
    return new Scorer.Scores(
        scores.scan(), EntrySet.ofSorted(kept.elements(), kept.size()), keptScores.toDoubleArray());
  }
}
