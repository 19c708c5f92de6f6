package dev.halite.benchmarks.scenarios;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Stopwatch;
import dev.halite.benchmarks.rig.Answers;
import dev.halite.benchmarks.rig.Timing;
import dev.halite.connectors.client.Ack;
import dev.halite.connectors.client.SqlRequest;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** One of two nodes is killed while both apply writes, so it leaves transactions open. */
final class Failover implements Scenario {
  private static final int DEFAULT_SESSION_TIMEOUT_MILLIS = 6000;
  private static final int WARM_UP_READS = 20;

  @Override
  public List<Finding> run(Workbench bench) throws IOException {
    try (ServedNode survivor = new ServedNode(bench.rig(), "failover", "survivor");
        ServedNode victim = new ServedNode(bench.rig(), "failover", "victim")) {
      survivor.start();
      victim.start();
      survivor.createTable();
      Timing.await(
          "both nodes to own partitions",
          () -> owners(survivor, "t") == 2 && owners(survivor, "t INDEX idx") == 2);
      survivor.fill(0, bench.scaled(200_000));
      survivor.awaitCaughtUp();

      AtomicBoolean done = new AtomicBoolean();
      CompletableFuture<Void> writer =
          CompletableFuture.runAsync(() -> write(survivor, done), work -> new Thread(work).start());
      try {
        for (int read = 0; read < WARM_UP_READS; read++) {
          survivor.expectAnswers(SqlRequest::allowStale);
        }
        Stopwatch watch = Stopwatch.createStarted();
        victim.kill();
        survivor.expectAnswers(SqlRequest::allowStale);
        double stale = watch.elapsed().toNanos() / 1e6;
        survivor.expectAnswers(UnaryOperator.identity());
        double full = watch.elapsed().toNanos() / 1e6;
        return List.of(
            Finding.of(
                "Full answer after a kill / session timeout plus 3 s",
                Finding.atMost(1),
                full,
                DEFAULT_SESSION_TIMEOUT_MILLIS + 3000,
                "ms"),
            Finding.of(
                "Answer with `allowStale` after a kill / 1 s",
                Finding.atMost(1),
                stale,
                1000,
                "ms"));
      } finally {
        done.set(true);
        writer.join();
      }
    }
  }

  /** Rewrites rows in every partition, about a hundred times a second. */
  private static void write(ServedNode node, AtomicBoolean done) {
    for (long round = 0; !done.get(); round++) {
      String label = "round " + round;
      String lines =
          IntStream.range(0, 50)
              .mapToObj(id -> "{\"id\":" + id + ",\"label\":\"" + label + "\"}\n")
              .collect(Collectors.joining());
      node.client().write("t", lines.getBytes(UTF_8), Ack.DURABLE);
      Timing.pause(Duration.ofMillis(10));
    }
  }

  private static long owners(ServedNode node, String path) {
    return Answers.column(node.client().sql("SHOW PARTITIONS FROM " + path), "NODE")
        .distinct()
        .count();
  }
}
