package dev.halite.stores.search.queries.text;

import dev.halite.plan.partition.TextStatistics;
import dev.halite.plan.text.Clause;
import dev.halite.stores.search.queries.views.SegmentScan;
import dev.halite.stores.search.sets.EntrySet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The score of a search, which is the sum of what its {@linkplain PartScorer parts} add. */
public final class Scorer {
  private final TextMatcher matcher;
  private final List<PartScorer> parts = new ArrayList<>();
  private @Nullable Scores whole;
  private @Nullable Scores offered;

  /** The scores of some entries of a segment, in the entries' order. */
  public record Scores(SegmentScan scan, EntrySet entries, double[] scores) {}

  Scorer(TextMatcher matcher, TextStatistics statistics) {
    this.matcher = matcher;
    List<Bm25> columns = statistics.columns().stream().map(Bm25::new).toList();
    Set<Clause> scored = new HashSet<>();
    for (List<ClauseMatcher> part : matcher.wanted()) {
      // A synonym of several words answers each of them, but counts once.
      List<ClauseMatcher> own =
          part.stream().filter(each -> !scored.contains(each.clause())).toList();
      own.forEach(each -> scored.add(each.clause()));
      parts.add(
          new PartScorer(
              own,
              own.size() == part.size() && parts.size() < matcher.certainParts(),
              columns,
              statistics));
    }
  }

  /** The score of a visible entry. Outside {@link #withScores}, its whole segment is scored. */
  public double score(SegmentScan scan, int entry) {
    Scores known = offered;
    if (known == null) {
      if (whole == null || !whole.scan().equals(scan)) {
        whole = of(scan, matcher.select(scan, scan.visible()), true);
      }
      known = whole;
    }
    EntrySet entries = known.entries();
    int place = Arrays.binarySearch(entries.sorted(), 0, entries.count(), (char) entry);
    return place < 0 ? 0 : known.scores()[place];
  }

  /** Runs a task in which {@link #score} reads only these precomputed scores. */
  public void withScores(Scores scores, Runnable task) {
    offered = scores;
    task.run();
    offered = null;
  }

  /**
   * Scores some entries, a part at a time.
   *
   * @param allMatch whether every entry is known to match; an entry that does not match scores 0
   */
  public Scores of(SegmentScan scan, EntrySet entries, boolean allMatch) {
    EntrySet matches = allMatch ? entries : matcher.select(scan, entries);
    char[] sorted = matches.sorted();
    matches = EntrySet.ofSorted(sorted, matches.count());
    double[] scores = new double[matches.count()];
    for (PartScorer part : matches.isEmpty() ? List.<PartScorer>of() : parts) {
      part.addTo(scores, scan, matches);
    }
    Scores matched = new Scores(scan, matches, scores);
    return scores.length == entries.count() ? matched : widened(matched, entries);
  }

  /** Upper bounds of what the search's terms add to the scores of a segment's entries. */
  public ScoreUpperBounds upperBoundsIn(SegmentScan scan) {
    List<ScoreUpperBounds.Term> terms = new ArrayList<>();
    double besides = 0;
    for (PartScorer part : parts) {
      besides += part.addUpperBounds(scan, terms);
    }
    return new ScoreUpperBounds(terms, besides);
  }

  private static Scores widened(Scores some, EntrySet all) {
    char[] sorted = all.sorted();
    int[] places = some.entries().placesOf(sorted, all.count());
    double[] scores = new double[places.length];
    Arrays.setAll(scores, at -> places[at] < 0 ? 0 : some.scores()[places[at]]);
    return new Scores(some.scan(), EntrySet.ofSorted(sorted, scores.length), scores);
  }
}
