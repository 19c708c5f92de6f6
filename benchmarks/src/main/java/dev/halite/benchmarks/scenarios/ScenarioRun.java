package dev.halite.benchmarks.scenarios;

import static com.google.common.base.Preconditions.checkState;

import com.google.common.io.Closer;
import dev.halite.benchmarks.harness.Testbed;
import dev.halite.benchmarks.harness.Timing;
import dev.halite.benchmarks.harness.WarmUp;
import dev.halite.benchmarks.report.Figures;
import dev.halite.benchmarks.report.Measure;
import dev.halite.benchmarks.systems.HaliteNode;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/** One run of a scenario, which starts a node on a new testbed. Closing the run stops its nodes. */
final class ScenarioRun implements Closeable {
  static final String TESTED = "tested";
  static final String REFERENCE = "reference";

  private static final int WARM_UP_SECONDS = 90;
  private static final int MOST_WARM_UP_SECONDS = 360;

  private final Closer resources = Closer.create();
  private final double scale;
  private final Figures figures;
  private final Testbed testbed;
  private final HaliteNode node;

  /** One of the two variants that a scenario compares. */
  interface Side {
    /** Runs one round, and returns its figure. */
    double measure() throws IOException;
  }

  ScenarioRun(Testbed testbed, double scale, Figures figures) throws IOException {
    this.scale = scale;
    this.figures = figures;
    this.testbed = testbed;
    node = resources.register(new HaliteNode(testbed));
  }

  Testbed testbed() {
    return testbed;
  }

  HaliteNode node() {
    return node;
  }

  int scaled(int amount) {
    return (int) Math.max(1, Math.round(amount * scale));
  }

  /** As {@link #scaled}, for an amount that a scale above 1 leaves as it is. */
  int scaledDown(int amount) {
    return Math.min(amount, scaled(amount));
  }

  /** Starts a further node, which stops with the run. */
  HaliteNode startNode(String launcher, String cluster, String name) throws IOException {
    return resources.register(new HaliteNode(testbed, launcher, cluster, name));
  }

  /** Starts a node of another build, as a cluster of its own. */
  HaliteNode startReleasedNode() throws IOException {
    String launcher = System.getenv().getOrDefault("RELEASED_HALITE", "");
    checkState(
        Files.isRegularFile(Path.of(launcher)),
        "Set RELEASED_HALITE to the bin/halite of an unpacked release.");
    return startNode(launcher, "released", "released");
  }

  /** Warms both sides up with the same number of rounds, and then records the given number. */
  void compare(Measure measure, int rounds, Side tested, Side reference) throws IOException {
    double exponent = measure.isRate() ? -1 : 1; // The cost of a rate is its inverse.
    WarmUp.untilSteady(
        "the costs of both sides,",
        Duration.ofSeconds(Math.min(scaled(WARM_UP_SECONDS), MOST_WARM_UP_SECONDS)),
        () ->
            List.of(Math.pow(tested.measure(), exponent), Math.pow(reference.measure(), exponent)));
    compareCold(measure, rounds, tested, reference);
  }

  /** Records the given number of rounds, for work that no warm-up would make faster. */
  void compareCold(Measure measure, int rounds, Side tested, Side reference) throws IOException {
    for (int round = 0; round < rounds; round++) {
      for (String side : Timing.orderIn(round, List.of(TESTED, REFERENCE))) {
        figures.add(measure, side, (side.equals(TESTED) ? tested : reference).measure());
      }
    }
  }

  /** Records a single figure, against a limit or another single figure. */
  void compareWithLimit(Measure measure, double figure, double limit) {
    figures.add(measure, TESTED, figure);
    figures.add(measure, REFERENCE, limit);
  }

  /** Records a figure that has no target. */
  void note(Measure measure, double figure) {
    figures.add(measure, TESTED, figure);
  }

  @Override
  public void close() throws IOException {
    resources.close();
  }
}
