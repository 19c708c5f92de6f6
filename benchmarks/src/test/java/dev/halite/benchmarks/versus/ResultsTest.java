package dev.halite.benchmarks.versus;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.nio.file.Path;
import java.util.List;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class ResultsTest {
  @TempDir Path folder;

  @Test
  void aRatioIsAboveOneWhenHaliteIsAheadAndIsTheLowestOfAllSizes() throws Exception {
    new Results(folder, false).add(figures(1000, 300, 1).summary());
    new Results(folder, true).add(figures(2000, 200, 0.5).summary());

    assertThat(new ObjectMapper().readTree(folder.resolve("results.json").toFile()).path("ratios"))
        .hasToString("{\"ingest\":2.0,\"get\":4.0}");
    assertThat(
            DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(folder.resolve("results.svg").toFile())
                .getDocumentElement()
                .getTextContent())
        .contains("1,000 rows", "2,000 rows");
  }

  @Test
  void ingestAtTheLargestSizeIsSetAgainstTheSmallest() throws Exception {
    Results results = new Results(folder, false);
    results.add(figures(1000, 300, 1).summary());
    assertThat(results.ingestKept()).isEmpty();
    results.add(figures(2000, 150, 1).summary());
    assertThat(Markdown.ofIngestKept(results.ingestKept()).lines())
        .containsExactly(
            "- halite ingests the largest size at 50% of its rate at the smallest, **missed**",
            "- opensearch ingests the largest size at 100% of its rate at the smallest");
  }

  @Test
  void theTableShowsLossesAndSpreads() {
    assertThat(Markdown.of(figures(1000, 50, 1).summary()))
        .contains("| ingest (events/s) | 0.5, **missed** | 1.5 | 50 | 100 |")
        .contains("| get (ms) | 4 | 1 | 1 | 4 (3 to 9) |");
  }

  private static Figures figures(long rows, double rate, double millis) {
    Figures figures = new Figures(rows);
    figures.add(Measure.INGEST, "halite", rate);
    figures.add(Measure.INGEST, "opensearch", 100);
    figures.add(Measure.GET, "halite", millis);
    List.of(9, 3, 4).forEach(each -> figures.add(Measure.GET, "opensearch", each));
    return figures;
  }
}
