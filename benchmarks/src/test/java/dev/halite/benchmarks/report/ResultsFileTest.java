package dev.halite.benchmarks.report;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class ResultsFileTest {
  @TempDir Path folder;

  @Test
  void aRatioIsAboveOneWhenHaliteIsAheadAndIsTheLowestOfAllSizes() throws Exception {
    new ResultsFile(folder, false).add(figures(1000, 300, 1).summary());
    new ResultsFile(folder, true).add(figures(2000, 200, 0.5).summary());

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
    ResultsFile results = new ResultsFile(folder, false);
    results.add(figures(1000, 300, 1).summary());
    assertThat(results.ingestKept()).isEmpty();
    results.add(figures(2000, 150, 1).summary());
    assertThat(MarkdownTable.ofIngestKept(results.ingestKept()).lines())
        .containsExactly(
            "- halite ingests the largest size at 50% of its rate at the smallest, **missed**",
            "- opensearch ingests the largest size at 100% of its rate at the smallest");
  }

  @Test
  void theTableShowsLossesAndSpreads() {
    assertThat(MarkdownTable.of(figures(1000, 50, 1).summary()))
        .contains("| ingest (events/s) | 0.5, **missed** | 2 | 50 | 100 |")
        .contains("| get (ms) | 4 | 1.2 | 1 | 4 (3 to 9) |");
  }

  @Test
  void theBestSetupOfAPeerCountsAndAnUnsettledOneWithholdsTheRatio() {
    Figures figures = figures(1000, 300, 1);
    figures.add(Measure.INGEST, "opensearch-writes", 200);
    figures.add(Measure.GET, "opensearch-writes", 8);
    figures.add(Measure.GET, "clickhouse", 10);
    assertThat(figures.summary().ratios()).isEqualTo(Map.of("ingest", 1.5, "get", 4.0));
    figures.markUnsettled(Measure.GET, "opensearch-writes");
    assertThat(figures.summary().ratios()).containsOnlyKeys("ingest");
    assertThat(figures.summary().clickhouseRatios()).isEqualTo(Map.of("get", 10.0));
    assertThat(MarkdownTable.of(figures.summary())).contains("| get (ms) | withheld | 1.2 | 10 |");
  }

  @Test
  void theTargetOfACostIsAMaximum() {
    Figures figures = new Figures(0, "tested", "reference");
    figures.add(Measure.DEEP_PAGE, "reference", 2);
    figures.add(Measure.DEEP_PAGE, "tested", 3);
    assertThat(figures.meetTargets()).isTrue();

    figures.add(Measure.DEEP_PAGE, "tested", 7);
    assertThat(figures.meetTargets()).isFalse();
    assertThat(MarkdownTable.of("Scenario", figures.summary()))
        .contains("| deep-page (ms) | 2.5, **missed** | at most 2 | 2 | 5 (3 to 7) |");
  }

  private static Figures figures(long rows, double rate, double millis) {
    Figures figures = new Figures(rows, "halite", "opensearch");
    figures.add(Measure.INGEST, "halite", rate);
    figures.add(Measure.INGEST, "opensearch", 100);
    figures.add(Measure.GET, "halite", millis);
    List.of(9, 3, 4).forEach(each -> figures.add(Measure.GET, "opensearch", each));
    return figures;
  }
}
