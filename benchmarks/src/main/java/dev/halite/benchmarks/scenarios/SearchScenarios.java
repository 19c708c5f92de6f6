package dev.halite.benchmarks.scenarios;

import static com.google.common.base.Preconditions.checkState;
import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.halite.benchmarks.datasets.GeneratedGoods;
import dev.halite.benchmarks.datasets.GeneratedGoods.SearchKind;
import dev.halite.benchmarks.datasets.GeneratedGoods.ShopSearch;
import dev.halite.benchmarks.harness.AnswerChecks;
import dev.halite.benchmarks.harness.InputTopic;
import dev.halite.benchmarks.harness.Timing;
import dev.halite.benchmarks.report.Measure;
import dev.halite.benchmarks.systems.HaliteShop;
import dev.halite.benchmarks.systems.OpenSearchNode;
import dev.halite.benchmarks.systems.OpenSearchShop;
import dev.halite.benchmarks.systems.ShopIndex;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** A shop's searches beside OpenSearch, and what positions and JSON paths cost ingest. */
final class SearchScenarios {
  private static final int ROUNDS = 7;
  private static final int SEARCHES_A_ROUND = 150;
  private static final int SEARCHES_CHECKED = 30;
  private static final int EVENTS_A_BATCH = 100_000;
  private static final Map<SearchKind, Measure> MEASURES =
      Map.of(
          SearchKind.PHRASE,
          Measure.SHOP_PHRASE,
          SearchKind.TYPOS,
          Measure.SHOP_TYPOS,
          SearchKind.KEYSTROKE,
          Measure.SHOP_KEYSTROKE,
          SearchKind.FACETS,
          Measure.SHOP_FACETS);

  private SearchScenarios() {}

  static void searches(ScenarioRun run) throws IOException {
    String home = System.getenv().getOrDefault("OPENSEARCH_HOME", "");
    checkState(
        Files.isDirectory(Path.of(home, "modules")),
        "Set OPENSEARCH_HOME to an installation of OpenSearch.");
    int rows = run.scaled(1_000_000);
    try (OpenSearchNode server = new OpenSearchNode(run.testbed(), Path.of(home));
        InputTopic topic = new InputTopic(run.testbed().broker(), "goods");
        ShopIndex halite = new HaliteShop(run.node(), topic, true);
        ShopIndex peer = new OpenSearchShop(run.testbed(), server, topic)) {
      while (topic.sent() < rows) {
        ingest(topic, halite, Math.min(EVENTS_A_BATCH, rows - topic.sent()));
        peer.awaitSearchable();
      }
      server.usage().awaitQuiet();
      peer.awaitSearchable();
      run.node().usage().awaitQuiet();
      for (SearchKind kind : SearchKind.values()) {
        check(kind, rows, halite, peer);
        run.compare(
            requireNonNull(MEASURES.get(kind)),
            ROUNDS,
            searching(halite, kind, rows),
            searching(peer, kind, rows));
      }
    }
  }

  static void ingestCost(ScenarioRun run) throws IOException {
    int events = run.scaled(EVENTS_A_BATCH);
    try (InputTopic first = new InputTopic(run.testbed().broker(), "complete");
        InputTopic second = new InputTopic(run.testbed().broker(), "plain");
        ShopIndex complete = new HaliteShop(run.node(), first, true);
        ShopIndex plain = new HaliteShop(run.node(), second, false)) {
      run.compare(
          Measure.SHOP_INGEST,
          ROUNDS,
          () -> ingestAndSettle(run, first, complete, events),
          () -> ingestAndSettle(run, second, plain, events));
      ShopSearch search = GeneratedGoods.search(SearchKind.PHRASE, events, new SplittableRandom(1));
      AnswerChecks.expect("the matches of " + search, complete.count(search), plain.count(search));
    }
  }

  /** Blocks that are still being sealed would otherwise slow the other side's turn. */
  private static double ingestAndSettle(
      ScenarioRun run, InputTopic topic, ShopIndex index, int events) throws IOException {
    double rate = ingest(topic, index, events);
    run.node().usage().awaitQuiet();
    return rate;
  }

  @CanIgnoreReturnValue
  private static double ingest(InputTopic topic, ShopIndex index, long events) throws IOException {
    topic.stage(
        LongStream.range(topic.sent(), topic.sent() + events).mapToObj(GeneratedGoods::event));
    return events / topic.timeRelease(index::awaitSearchable);
  }

  /** Both sides get the same searches in a round, and new ones in each. */
  private static ScenarioRun.Side searching(ShopIndex index, SearchKind kind, int rows) {
    SplittableRandom random = new SplittableRandom(2);
    return () -> {
      List<ShopSearch> searches =
          Stream.generate(() -> GeneratedGoods.search(kind, rows, random))
              .limit(SEARCHES_A_ROUND)
              .toList();
      return Timing.millis(
              () -> {
                for (ShopSearch search : searches) {
                  index.search(search);
                }
              })
          / SEARCHES_A_ROUND;
    };
  }

  /**
   * With typos Halite may find more: it also tries stems, and OpenSearch keeps only 50 near words.
   */
  private static void check(SearchKind kind, int rows, ShopIndex halite, ShopIndex peer)
      throws IOException {
    SplittableRandom random = new SplittableRandom(1);
    for (int checked = 0; checked < SEARCHES_CHECKED; checked++) {
      ShopSearch search = GeneratedGoods.search(kind, rows, random);
      ShopIndex.Matches ours = halite.count(search);
      ShopIndex.Matches theirs = peer.count(search);
      if (kind == SearchKind.TYPOS) {
        checkState(
            ours.total() > 0 && ours.total() >= theirs.total(),
            "%s finds %s, against %s.",
            search,
            ours,
            theirs);
      } else {
        AnswerChecks.expect("the matches of " + search, ours, theirs);
      }
    }
  }
}
