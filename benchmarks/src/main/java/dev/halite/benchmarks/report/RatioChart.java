package dev.halite.benchmarks.report;

import com.google.common.math.DoubleMath;
import com.google.common.primitives.Doubles;
import com.google.errorprone.annotations.FormatMethod;
import dev.halite.benchmarks.report.Figures.Summary;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;

/**
 * The ratios as an SVG of bars on a logarithmic axis: wins to the right of 1, losses to the left.
 */
final class RatioChart {
  private static final int WIDTH = 720;
  private static final int TOP = 64;
  private static final int BAR = 14;
  private static final int GAP = 10;
  private static final int X_OF_ONE = 420;
  private static final int DOUBLING = 64;
  private static final int FEWEST_DOUBLINGS = -4;
  private static final int MOST_DOUBLINGS = 4;
  private static final List<String> COLOURS = List.of("#2f6fb3", "#e08a1e", "#4a9b5c");

  private final StringBuilder svg = new StringBuilder();

  private RatioChart() {}

  static String of(List<Summary> sizes) {
    List<Measure> measures = List.copyOf(EnumSet.range(Measure.INGEST, Measure.DISK));
    int band = sizes.size() * BAR + GAP;
    int bottom = TOP + measures.size() * band;
    RatioChart chart = new RatioChart();
    chart.add(
        "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' font-family='sans-serif'"
            + " font-size='12'>",
        WIDTH, bottom + 30);
    chart.add("<rect width='100%%' height='100%%' fill='white'/>");
    chart.add(
        "<text x='16' y='24' font-size='15'>Halite against Kafka plus the best OpenSearch: above 1,"
            + " Halite is ahead</text>");
    chart.add(
        "<text x='%d' y='44' text-anchor='end'>A black tick marks the target. The axis is"
            + " logarithmic.</text>",
        WIDTH - 16);
    for (int doublings = FEWEST_DOUBLINGS; doublings <= MOST_DOUBLINGS; doublings++) {
      int x = X_OF_ONE + doublings * DOUBLING;
      chart.add(
          "<path d='M%d %dV%d' stroke='%s'/>",
          x, TOP - GAP, bottom, doublings == 0 ? "#444" : "#ddd");
      chart.add(
          "<text x='%d' y='%d' text-anchor='middle'>%s</text>",
          x, bottom + 16, MarkdownTable.rounded(Math.pow(2, doublings)));
    }

    for (int size = 0; size < sizes.size(); size++) {
      String colour = COLOURS.get(size % COLOURS.size());
      chart.add(
          "<text x='%d' y='44' fill='%s'>&#9632; %,d rows</text>",
          16 + 150 * size, colour, sizes.get(size).rows());
      for (int row = 0; row < measures.size(); row++) {
        Double ratio = sizes.get(size).ratios().get(measures.get(row).label);
        if (ratio != null) {
          chart.bar(ratio, measures.get(row).target, TOP + row * band + size * BAR, colour);
        }
      }
    }
    for (int row = 0; row < measures.size(); row++) {
      int y = TOP + row * band;
      Measure measure = measures.get(row);
      chart.add("<text x='16' y='%d'>%s</text>", y + band / 2 - 1, measure.label);
      chart.add(
          "<path d='M%.1f %dv%d' stroke='black' stroke-width='3'/>",
          xOf(measure.target), y - 3, band - GAP + 4);
    }
    chart.add("</svg>");
    return chart.svg.toString();
  }

  private static double xOf(double ratio) {
    return X_OF_ONE
        + DOUBLING
            * Doubles.constrainToRange(DoubleMath.log2(ratio), FEWEST_DOUBLINGS, MOST_DOUBLINGS);
  }

  private void bar(double ratio, double target, int y, String colour) {
    double end = xOf(ratio);
    add("<path d='M%d %dH%.1fv%dH%dz' fill='%s'/>", X_OF_ONE, y, end, BAR - 2, X_OF_ONE, colour);
    add(
        "<text x='%.1f' y='%d' text-anchor='%s'>%s</text>",
        ratio < 1 ? end - 4 : Math.max(end, xOf(target)) + 5,
        y + BAR - 3,
        ratio < 1 ? "end" : "start",
        MarkdownTable.rounded(ratio) + (ratio < target ? ", missed" : ""));
  }

  @FormatMethod
  private void add(String element, Object... values) {
    svg.append(String.format(Locale.ROOT, element, values)).append('\n');
  }
}
