package dev.halite.benchmarks.scenarios;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.halite.benchmarks.datasets.Order;
import dev.halite.benchmarks.harness.AnswerChecks;
import dev.halite.benchmarks.harness.InputTopic;
import dev.halite.benchmarks.harness.Timing;
import dev.halite.benchmarks.report.Measure;
import dev.halite.connectors.client.Result;
import java.io.IOException;
import java.util.stream.LongStream;

/** The time of {@code DESCRIBE TOPIC} on a topic, against that on a tenth of its records. */
final class InferenceScenario {
  private static final int FEWER_RECORDS = 50_000;
  private static final int STATEMENTS_A_ROUND = 10;
  private static final int ROUNDS = 7;

  private InferenceScenario() {}

  static void run(ScenarioRun run) throws IOException {
    int records = run.scaled(FEWER_RECORDS);
    try (InputTopic large = filledTopic(run, "large_topic", 10 * records);
        InputTopic small = filledTopic(run, "small_topic", records)) {
      run.compare(
          Measure.INFERENCE, ROUNDS, () -> describe(run, large), () -> describe(run, small));
      // The tables come last, so that their ingest does not run beside the timed statements.
      checkInferredTable(run, large);
      checkInferredTable(run, small);
    }
  }

  private static InputTopic filledTopic(ScenarioRun run, String name, int records) {
    InputTopic topic = new InputTopic(run.testbed().broker(), name);
    topic.stage(LongStream.range(0, records).mapToObj(OrderTable::newOrder).map(Order::event));
    topic.release();
    return topic;
  }

  private static double describe(ScenarioRun run, InputTopic topic) throws IOException {
    return Timing.meanMillis(STATEMENTS_A_ROUND, unused -> proposedStatement(run, topic));
  }

  private static void checkInferredTable(ScenarioRun run, InputTopic topic) {
    try (OrderTable table = OrderTable.inferred(run, topic, proposedStatement(run, topic))) {
      table.check();
    }
  }

  @CanIgnoreReturnValue
  private static String proposedStatement(ScenarioRun run, InputTopic topic) {
    Result result = run.node().client().sql("DESCRIBE TOPIC '" + topic.name() + "'");
    return String.valueOf(AnswerChecks.column(result, "STATEMENT").toList().get(0));
  }
}
