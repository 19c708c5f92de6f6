package dev.halite.benchmarks.scenarios;

import static java.util.Objects.requireNonNull;

import com.google.common.util.concurrent.Futures;
import dev.halite.benchmarks.harness.AnswerChecks;
import dev.halite.benchmarks.harness.Timing;
import dev.halite.connectors.client.HaliteClient;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** Raises a row's {@code quantity} by visible writes, one after another, and times each. */
final class TimedWriter {
  private static final Duration PAUSE = Duration.ofMillis(20);

  private final HaliteClient client;
  private final String table;
  private final String where;
  private long expected;

  /** {@code key} is a condition that names one existing row. */
  TimedWriter(HaliteClient client, String table, String key) {
    this.client = client;
    this.table = table;
    this.where = " WHERE " + key;
    expected = (Long) requireNonNull(quantity());
  }

  /** Writes while the work runs, and returns each write's milliseconds. Throws if one is lost. */
  List<Double> during(Timing.Work work) throws IOException {
    AtomicBoolean done = new AtomicBoolean();
    FutureTask<List<Double>> writes =
        new FutureTask<>(
            () -> {
              List<Double> times = new ArrayList<>();
              do {
                times.add(
                    Timing.millis(
                        () ->
                            client.sql(
                                "UPDATE " + table + " SET quantity = quantity + 1" + where)));
                Timing.pause(PAUSE);
              } while (!done.get());
              return times;
            });
    new Thread(writes).start();
    try {
      work.run();
    } finally {
      done.set(true);
    }
    List<Double> times = requireNonNull(Futures.getUnchecked(writes));
    expected += times.size();
    AnswerChecks.expect("the quantity in " + table, quantity(), expected);
    return times;
  }

  private @Nullable Object quantity() {
    return client.sql("SELECT quantity FROM " + table + where).rows().get(0).get(0);
  }
}
