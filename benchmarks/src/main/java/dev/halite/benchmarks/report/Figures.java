package dev.halite.benchmarks.report;

import com.google.common.collect.Maps;
import com.google.common.math.Quantiles;
import dev.halite.benchmarks.systems.ClickHouseServer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The figure of each round, by measure and side. A side is a system, or a variant in a scenario.
 */
public final class Figures {
  private final Map<Measure, Map<String, List<Double>>> rounds = new EnumMap<>(Measure.class);
  private final Set<Map.Entry<Measure, String>> unsettled = new HashSet<>();
  private final long rows;
  private final String tested;
  private final String reference;

  /** The median of the rounds, and their extremes. */
  public record Spread(double median, double lowest, double highest) {
    static Spread of(List<Double> values) {
      return new Spread(
          Quantiles.median().compute(values), Collections.min(values), Collections.max(values));
    }
  }

  /**
   * The figures as the results file holds them.
   *
   * @param withheld the measures that have no ratio because a warm-up did not settle
   */
  public record Summary(
      long rows,
      Map<String, Double> ratios,
      Map<String, Double> clickhouseRatios,
      Set<String> withheld,
      Map<String, Map<String, Spread>> figures) {}

  /**
   * Ratios set the side named {@code tested} against the best side whose name starts with {@code
   * reference}.
   */
  public Figures(long rows, String tested, String reference) {
    this.rows = rows;
    this.tested = tested;
    this.reference = reference;
  }

  public void add(Measure measure, String system, double value) {
    System.err.printf(
        Locale.ROOT, "  %s, %s: %,.3f %s%n", system, measure.label, value, measure.unit);
    rounds
        .computeIfAbsent(measure, unused -> new LinkedHashMap<>())
        .computeIfAbsent(system, unused -> new ArrayList<>())
        .add(value);
  }

  /**
   * Notes that a side was still getting faster when it was measured, so that no ratio is given with
   * it.
   */
  public void markUnsettled(Measure measure, String system) {
    unsettled.add(Map.entry(measure, system));
  }

  public OptionalDouble median(Measure measure, String system) {
    List<Double> values = rounds.getOrDefault(measure, Map.of()).get(system);
    return values == null ? OptionalDouble.empty() : OptionalDouble.of(Spread.of(values).median());
  }

  /** Whether every ratio meets its target. */
  public boolean meetTargets() {
    Map<String, Double> ratios = summary().ratios();
    return rounds.keySet().stream()
        .allMatch(
            measure -> {
              Double ratio = ratios.get(measure.label);
              return ratio == null || measure.isMetBy(ratio);
            });
  }

  public Summary summary() {
    Summary summary =
        new Summary(
            rows,
            new LinkedHashMap<>(),
            new LinkedHashMap<>(),
            new LinkedHashSet<>(),
            new LinkedHashMap<>());
    rounds.forEach(
        (measure, systems) -> {
          Map<String, Spread> spreads = new LinkedHashMap<>();
          systems.forEach((system, values) -> spreads.put(system, Spread.of(values)));
          summary.figures().put(measure.label, spreads);
          addRatio(measure, spreads, reference, summary.ratios(), summary.withheld());
          addRatio(
              measure,
              spreads,
              ClickHouseServer.NAME,
              summary.clickhouseRatios(),
              summary.withheld());
        });
    return summary;
  }

  private void addRatio(
      Measure measure,
      Map<String, Spread> spreads,
      String peer,
      Map<String, Double> ratios,
      Set<String> withheld) {
    Spread own = spreads.get(tested);
    Map<String, Spread> setups = Maps.filterKeys(spreads, name -> name.startsWith(peer));
    if (!measure.hasRatio() || own == null || setups.isEmpty()) {
      return;
    } else if (Stream.concat(Stream.of(tested), setups.keySet().stream())
        .anyMatch(side -> unsettled.contains(Map.entry(measure, side)))) {
      withheld.add(measure.label);
    } else {
      setups
          .values()
          .forEach(
              setup ->
                  ratios.merge(
                      measure.label, measure.ratio(own.median(), setup.median()), Math::min));
    }
  }
}
