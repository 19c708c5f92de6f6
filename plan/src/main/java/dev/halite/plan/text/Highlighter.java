package dev.halite.plan.text;

import static java.util.Objects.requireNonNull;

import com.google.common.html.HtmlEscapers;
import dev.halite.config.limits.Budget;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.lucene.search.matchhighlight.OffsetRange;
import org.apache.lucene.search.matchhighlight.Passage;
import org.apache.lucene.search.matchhighlight.PassageSelector;

/** Gives the passage of a text that best answers a search, as HTML. It serves one thread. */
public final class Highlighter {
  private static final long MARK_BYTES = 128;
  private static final int MOST_MARKS_OF_A_PART = 32;

  /**
   * The passage with most of the search's parts is best, then the one with most matches, then the
   * first.
   */
  private static final Comparator<Passage> BEST_LAST =
      Comparator.<Passage>comparingLong(
              passage ->
                  passage.markers.stream().mapToInt(mark -> ((Mark) mark).part).distinct().count())
          .thenComparingInt(passage -> passage.markers.size())
          .thenComparingInt(passage -> -passage.from);

  private final List<TextSearch.Part> parts;
  private final ClauseFinder finder;
  private final Budget budget;

  /** A word that matches a part of the search. */
  private static final class Mark extends OffsetRange {
    final int part;

    Mark(int from, int to, int part) {
      super(from, to);
      this.part = part;
    }

    @Override
    public OffsetRange slice(int start, int end) {
      return new Mark(start, end, part);
    }
  }

  public Highlighter(TextAnalyzer analyzer, SearchText search, Budget budget) {
    TextSearch parsed = TextSearch.of(List.of(analyzer), search, budget);
    this.parts = parsed.wanted();
    this.finder = new ClauseFinder(parsed.clausesOf(0), analyzer, budget);
    this.budget = budget;
  }

  /**
   * At most {@code length} characters of the text, escaped, with {@code <mark>} around each match.
   */
  public String highlight(String text, int length) {
    List<Mark> marks = marksOf(text);
    OffsetRange passage =
        text.length() <= length
            ? new OffsetRange(0, text.length())
            : passageOf(text, marks, length);
    StringBuilder html = new StringBuilder();
    int done = passage.from;
    for (OffsetRange mark : merged(marks)) {
      int from = Math.max(mark.from, done);
      int to = Math.min(mark.to, passage.to);
      if (from < to) {
        html.append(escaped(text, done, from))
            .append("<mark>")
            .append(escaped(text, from, to))
            .append("</mark>");
        done = to;
      }
    }
    return html.append(escaped(text, done, passage.to)).toString();
  }

  /** The matching words, in order. */
  private List<Mark> marksOf(String text) {
    Map<Integer, Token> tokens = new HashMap<>();
    finder.read(
        text,
        token -> {
          budget.claim(MARK_BYTES);
          tokens.put(token.position(), token);
        });
    Map<Integer, Mark> marks = new TreeMap<>();
    for (int part = 0; part < parts.size(); part++) {
      int number = part;
      for (Clause clause : parts.get(part).clauses()) {
        finder.forEachPosition(
            clause,
            position -> {
              Token token = requireNonNull(tokens.get(position));
              marks.putIfAbsent(position, new Mark(token.start(), token.end(), number));
            });
      }
    }
    return List.copyOf(marks.values());
  }

  private OffsetRange passageOf(String text, List<Mark> marks, int length) {
    // The selector compares each mark with all that share a passage with it, so close ones are
    // thinned out.
    Map<Integer, Integer> lastStarts = new HashMap<>();
    List<Mark> spaced = new ArrayList<>();
    for (Mark mark : marks) {
      if (mark.from - lastStarts.getOrDefault(mark.part, -length)
          >= length / MOST_MARKS_OF_A_PART) {
        lastStarts.put(mark.part, mark.from);
        spaced.add(mark);
      }
    }
    budget.spend((long) spaced.size() * MOST_MARKS_OF_A_PART * lastStarts.size());
    List<Passage> best =
        marks.isEmpty()
            ? List.of()
            : new PassageSelector(BEST_LAST, null).pickBest(text, spaced, length, 1);
    List<OffsetRange> inside = best.isEmpty() ? List.of() : best.get(0).markers;
    int first =
        inside.isEmpty()
            ? marks.stream().findFirst().map(mark -> mark.from).orElse(0)
            : inside.get(0).from;
    int last =
        Math.min(first + length, inside.stream().mapToInt(mark -> mark.to).max().orElse(first));
    int from =
        Math.max(
            0,
            Math.min(
                text.length() - length,
                first - (inside.isEmpty() ? 0 : (length - (last - first)) / 2)));
    return new OffsetRange(
        from == 0 ? 0 : wordStart(text, from, first),
        from + length == text.length() ? text.length() : wordEnd(text, last, from + length));
  }

  /**
   * The first start of a word from an index on, or that index where none starts by {@code latest}.
   */
  private static int wordStart(String text, int from, int latest) {
    for (int at = from; at <= latest; at++) {
      if (Character.isWhitespace(text.charAt(at - 1)) && !Character.isWhitespace(text.charAt(at))) {
        return at;
      }
    }
    return Character.isLowSurrogate(text.charAt(from)) ? from + 1 : from;
  }

  /**
   * The last end of a word up to an index, or that index where none ends from {@code earliest} on.
   */
  private static int wordEnd(String text, int earliest, int to) {
    for (int at = to; at >= Math.max(1, earliest); at--) {
      if (Character.isWhitespace(text.charAt(at)) && !Character.isWhitespace(text.charAt(at - 1))) {
        return at;
      }
    }
    return Character.isLowSurrogate(text.charAt(to)) ? to - 1 : to;
  }

  /** Joins marks that overlap or touch, as those of Chinese characters do. */
  private static List<OffsetRange> merged(List<Mark> marks) {
    List<OffsetRange> merged = new ArrayList<>();
    for (Mark mark : marks) {
      int last = merged.size() - 1;
      if (last >= 0 && merged.get(last).to >= mark.from) {
        merged.set(last, new OffsetRange(merged.get(last).from, mark.to));
      } else {
        merged.add(mark);
      }
    }
    return merged;
  }

  private static String escaped(String text, int from, int to) {
    return HtmlEscapers.htmlEscaper().escape(text.substring(from, to));
  }
}
