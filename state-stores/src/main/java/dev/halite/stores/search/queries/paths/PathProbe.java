package dev.halite.stores.search.queries.paths;

import static dev.halite.stores.search.segments.PathTerms.start;
import static java.util.Objects.requireNonNull;

import com.google.common.base.CharMatcher;
import com.google.common.primitives.Doubles;
import dev.halite.config.values.ValueJson;
import dev.halite.plan.predicates.PathTest;
import dev.halite.plan.predicates.Range;
import dev.halite.stores.search.queries.views.SegmentScan;
import dev.halite.stores.search.segments.PathTerms;
import dev.halite.stores.search.segments.PathTerms.Kind;
import dev.halite.stores.search.segments.ValueSet;
import dev.halite.stores.search.segments.ValueSet.TermRange;
import dev.halite.stores.search.sets.EntrySet;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * Which terms a test of a JSON path has to look at.
 *
 * @param pathLength the bytes of the path in each of those terms
 * @param passing terms whose values are sure to pass
 * @param doubtful terms whose values may pass. No value of any other term does.
 */
public record PathProbe(int pathLength, ValueSet passing, ValueSet doubtful) {
  /** Parsing this many JSON values costs about what looking a path up does. */
  public static final int FEW_TO_PARSE = 4;

  static PathProbe of(PathTest test) {
    byte[] path = PathTerms.pathOf(test.steps());
    List<TermRange> passing = new ArrayList<>();
    List<TermRange> doubtful = new ArrayList<>();
    if (test.element() != null) {
      Object wanted = requireNonNull(ValueJson.unwrap(test.element()));
      addElement(path, wanted, passing, doubtful);
      addElement(start(path, Kind.ELEMENT), wanted, passing, doubtful);
    } else if (test.texts() != null) {
      test.texts().ranges().forEach(range -> addTexts(path, range, passing, doubtful));
    } else if (test.numbers() != null) {
      test.numbers().ranges().forEach(range -> addNumbers(path, range, passing, doubtful));
      doubtful.add(kinds(path, Kind.STRING, Kind.ELEMENT));
    } else {
      doubtful.add(values(path));
    }
    return new PathProbe(path.length, ValueSet.ofTerms(passing), ValueSet.ofTerms(doubtful));
  }

  /** The terms of all values at a path. */
  static TermRange values(byte[] path) {
    return kinds(path, Kind.NUMBER, Kind.ELEMENT);
  }

  /**
   * The entries for which a path's terms do not tell what is there: irregular ones, and those in
   * which a step of the path is a position in an array.
   */
  static EntrySet unindexed(SegmentScan scan, int field, List<String> steps) {
    EntrySet entries = scan.stored().postings(field, PathTerms.irregular()).entries();
    for (int step = 0; step < steps.size(); step++) {
      if (CharMatcher.inRange('0', '9').matchesAllOf(steps.get(step))) {
        entries =
            entries.or(
                scan.stored()
                    .postings(field, start(PathTerms.pathOf(steps.subList(0, step)), Kind.ARRAY))
                    .entries());
      }
    }
    return entries;
  }

  private static void addElement(
      byte[] path, Object wanted, List<TermRange> passing, List<TermRange> doubtful) {
    if (wanted instanceof String text) {
      passing.add(TermRange.only(PathTerms.ofString(path, text)));
    } else if (wanted instanceof Number number) {
      doubtful.add(around(path, number.doubleValue()));
    }
    if (!(wanted instanceof String text) || text.length() > PathTerms.LONGEST_SCALAR) {
      doubtful.add(kinds(path, Kind.OTHER, Kind.ARRAY));
    }
  }

  private static void addTexts(
      byte[] path, Range range, List<TermRange> passing, List<TermRange> doubtful) {
    String low = (String) range.low();
    String high = (String) range.high();
    passing.add(
        new TermRange(
            low == null ? start(path, Kind.STRING) : edge(path, low, !range.lowIncluded()),
            high == null ? start(path, Kind.OTHER) : edge(path, high, range.highIncluded())));
    if (low == null
        || !range.isPoint()
        || low.length() > PathTerms.LONGEST_SCALAR
        || low.startsWith("[")
        || low.startsWith("{")) {
      doubtful.add(kinds(path, Kind.NUMBER, Kind.STRING));
      doubtful.add(kinds(path, Kind.OTHER, Kind.ELEMENT));
      return;
    }
    Double number = Doubles.tryParse(low);
    if (number != null) {
      doubtful.add(around(path, number));
    }
    doubtful.add(kinds(path, Kind.OTHER, number == null ? Kind.LONG : Kind.ARRAY));
  }

  private static void addNumbers(
      byte[] path, Range range, List<TermRange> passing, List<TermRange> doubtful) {
    TermRange low = range.low() instanceof Double bound ? around(path, bound) : null;
    TermRange high = range.high() instanceof Double bound ? around(path, bound) : null;
    Stream.of(low, high).filter(Objects::nonNull).forEach(doubtful::add);
    if (!range.isPoint()) {
      passing.add(
          new TermRange(
              low == null ? start(path, Kind.NUMBER) : requireNonNull(low.to()),
              high == null ? start(path, Kind.STRING) : high.from()));
    }
  }

  /** The numbers that are too close to one for their doubles to decide a comparison. */
  private static TermRange around(byte[] path, double number) {
    return new TermRange(
        PathTerms.ofNumber(path, Math.nextDown(number)),
        TermRange.startingWith(PathTerms.ofNumber(path, Math.nextUp(number))).to());
  }

  private static byte[] edge(byte[] path, String text, boolean after) {
    return PathTerms.ofString(path, after ? text + '\0' : text);
  }

  /** The terms at a path from one kind up to, but without, another. */
  static TermRange kinds(byte[] path, Kind from, Kind to) {
    return new TermRange(start(path, from), start(path, to));
  }
}
