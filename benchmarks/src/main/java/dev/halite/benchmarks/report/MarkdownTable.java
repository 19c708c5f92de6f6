package dev.halite.benchmarks.report;

import dev.halite.benchmarks.report.Figures.Spread;
import dev.halite.benchmarks.systems.ClickHouseServer;
import dev.halite.benchmarks.systems.HaliteNode;
import java.math.BigDecimal;
import java.math.MathContext;
import java.text.NumberFormat;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Formats figures as a Markdown table. */
public final class MarkdownTable {
  private static final double INGEST_TO_KEEP = 0.75;

  private MarkdownTable() {}

  public static String of(Figures.Summary summary) {
    return of(String.format(Locale.ROOT, "%,d rows", summary.rows()), summary);
  }

  public static String of(String title, Figures.Summary summary) {
    List<String> systems =
        summary.figures().values().stream()
            .flatMap(each -> each.keySet().stream())
            .distinct()
            .toList();
    boolean hasClickHouse = systems.contains(ClickHouseServer.NAME);
    StringBuilder table = new StringBuilder();
    table
        .append("| ")
        .append(title)
        .append(" | Ratio | Target | ")
        .append(hasClickHouse ? "Against ClickHouse | " : "");
    table.append(String.join(" | ", systems)).append(" |\n");
    table.append("|---".repeat((hasClickHouse ? 4 : 3) + systems.size())).append("|\n");
    for (Measure measure : Measure.values()) {
      Map<String, Spread> spreads = summary.figures().get(measure.label);
      if (spreads != null) {
        List<String> cells = new ArrayList<>();
        cells.add(measure.label + " (" + measure.unit + ")");
        Double ratio = summary.ratios().get(measure.label);
        cells.add(
            ratio == null
                ? (summary.withheld().contains(measure.label) ? "withheld" : "")
                : rounded(ratio) + (measure.isMetBy(ratio) ? "" : ", **missed**"));
        cells.add(measure.describeTarget());
        if (hasClickHouse) {
          Double other = summary.clickhouseRatios().get(measure.label);
          cells.add(other == null ? "" : rounded(other));
        }
        systems.forEach(system -> cells.add(cell(spreads.get(system))));
        table.append("| ").append(String.join(" | ", cells)).append(" |\n");
      }
    }
    return table.toString();
  }

  /**
   * A line for each system, with the share of its ingest rate that it keeps at the largest size.
   */
  public static String ofIngestKept(Map<String, Double> shares) {
    StringBuilder lines = new StringBuilder();
    shares.forEach(
        (system, share) ->
            lines.append(
                "- %s ingests the largest size at %s%% of its rate at the smallest%s\n"
                    .formatted(
                        system,
                        rounded(100 * share),
                        system.equals(HaliteNode.NAME) && share < INGEST_TO_KEEP
                            ? ", **missed**"
                            : "")));
    return lines.toString();
  }

  /** Formats a value with three significant digits. */
  static String rounded(double value) {
    return NumberFormat.getInstance(Locale.ROOT).format(new BigDecimal(value, new MathContext(3)));
  }

  private static String cell(@Nullable Spread spread) {
    if (spread == null) {
      return "";
    }
    return spread.lowest() == spread.highest()
        ? rounded(spread.median())
        : "%s (%s to %s)"
            .formatted(
                rounded(spread.median()), rounded(spread.lowest()), rounded(spread.highest()));
  }
}
