package dev.halite.benchmarks.report;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.halite.benchmarks.report.Figures.Spread;
import dev.halite.benchmarks.report.Figures.Summary;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;

/** The results file and the chart, which are written anew after each data set. */
public final class ResultsFile {
  private static final ObjectMapper JSON = new ObjectMapper();

  private final SortedMap<Long, Summary> sizes = new TreeMap<>();
  private final Path file;
  private final Path chart;

  /**
   * The file's contents.
   *
   * @param ratios by measure, the lowest ratio at any size, unless one of them is withheld
   * @param ingestKept by system, its rate at the largest size over that at the smallest
   */
  record Contents(
      Map<String, Double> ratios,
      Map<String, Double> clickhouseRatios,
      Map<String, Double> ingestKept,
      String machine,
      List<Summary> sizes) {}

  public ResultsFile(Path folder, boolean append) throws IOException {
    file = Files.createDirectories(folder).resolve("results.json");
    chart = folder.resolve("results.svg");
    if (append && Files.exists(file)) {
      JSON.readValue(file.toFile(), Contents.class)
          .sizes()
          .forEach(size -> sizes.put(size.rows(), size));
    }
  }

  public void add(Summary summary) throws IOException {
    sizes.put(summary.rows(), summary);

    List<Summary> all = List.copyOf(sizes.values());
    JSON.writerWithDefaultPrettyPrinter()
        .writeValue(
            file.toFile(),
            new Contents(
                lowest(Summary::ratios),
                lowest(Summary::clickhouseRatios),
                ingestKept(),
                machine(),
                all));
    Files.writeString(chart, RatioChart.of(all));
  }

  /** See {@link Contents}. Empty until there are two sizes. */
  public Map<String, Double> ingestKept() {
    Map<String, Double> kept = new LinkedHashMap<>();
    if (sizes.size() > 1) {
      Map<String, Spread> largest = ingestAt(sizes.lastKey());
      ingestAt(sizes.firstKey())
          .forEach(
              (system, small) -> {
                Spread large = largest.get(system);
                if (large != null) {
                  kept.put(system, large.median() / small.median());
                }
              });
    }
    return kept;
  }

  public static String machine() {
    return "%d cores, %s on %s, Java %s"
        .formatted(
            Runtime.getRuntime().availableProcessors(),
            System.getProperty("os.name"),
            System.getProperty("os.arch"),
            Runtime.version());
  }

  private Map<String, Double> lowest(Function<Summary, Map<String, Double>> ratios) {
    Map<String, Double> lowest = new LinkedHashMap<>();
    sizes
        .values()
        .forEach(
            size ->
                ratios.apply(size).forEach((name, ratio) -> lowest.merge(name, ratio, Math::min)));
    sizes
        .values()
        .forEach(
            size ->
                lowest
                    .keySet()
                    .removeIf(
                        name ->
                            size.withheld().contains(name)
                                && !ratios.apply(size).containsKey(name)));
    return lowest;
  }

  private Map<String, Spread> ingestAt(long rows) {
    return requireNonNull(sizes.get(rows)).figures().getOrDefault(Measure.INGEST.label, Map.of());
  }
}
