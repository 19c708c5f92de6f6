package dev.halite.benchmarks.report;

import com.google.common.math.Quantiles;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalDouble;

/**
 * The figure of each round, by measure and side. A side is a system, or a variant in a scenario.
 */
public final class Figures {
  private final Map<Measure, Map<String, List<Double>>> rounds = new EnumMap<>(Measure.class);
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

  /** The figures as the results file holds them. */
  public record Summary(
      long rows, Map<String, Double> ratios, Map<String, Map<String, Spread>> figures) {}

  /** Ratios set the side named {@code tested} against the side named {@code reference}. */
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
    Summary summary = new Summary(rows, new LinkedHashMap<>(), new LinkedHashMap<>());
    rounds.forEach(
        (measure, systems) -> {
          Map<String, Spread> spreads = new LinkedHashMap<>();
          systems.forEach((system, values) -> spreads.put(system, Spread.of(values)));
          summary.figures().put(measure.label, spreads);
          Spread first = spreads.get(tested);
          Spread second = spreads.get(reference);
          if (measure.target > 0 && first != null && second != null) {
            summary.ratios().put(measure.label, measure.ratio(first.median(), second.median()));
          }
        });
    return summary;
  }
}
