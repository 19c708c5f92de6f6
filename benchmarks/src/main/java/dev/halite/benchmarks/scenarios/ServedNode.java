package dev.halite.benchmarks.scenarios;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.halite.benchmarks.rig.Answers;
import dev.halite.benchmarks.rig.Launcher;
import dev.halite.benchmarks.rig.Rig;
import dev.halite.benchmarks.rig.Timing;
import dev.halite.connectors.client.Ack;
import dev.halite.connectors.client.HaliteClient;
import dev.halite.connectors.client.SqlRequest;
import dev.halite.testkit.processes.Child;
import java.io.IOException;
import java.net.URI;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A {@code halite serve} on the rig's broker, with default settings, that can start again. */
final class ServedNode implements AutoCloseable {
  private static final int ROWS_A_REQUEST = 50_000;

  private final Rig rig;
  private final String cluster;
  private final String name;
  private final URI url = Rig.urlOf(Rig.freePort());
  private final HaliteClient client = HaliteClient.builder(url).retryFor(Timing.PATIENCE).build();
  private @Nullable Child process;

  ServedNode(Rig rig, String cluster, String name) throws IOException {
    this.rig = rig;
    this.cluster = cluster;
    this.name = name;
  }

  HaliteClient client() {
    return client;
  }

  /** Returns when it has caught up. */
  void start() throws IOException {
    start(Launcher.current());
  }

  void start(String launcher) throws IOException {
    process = rig.serve(launcher, name, 1024, cluster, url);
    awaitCaughtUp();
  }

  void awaitCaughtUp() {
    requireNonNull(process).awaitReady(url.resolve("/health/ready?caughtUp=true"));
  }

  /** Creates the table {@code t} and its search index {@code idx}. */
  void createTable() {
    client.sql("CREATE TABLE t (id BIGINT PRIMARY KEY, n BIGINT, label VARCHAR)");
    client.sql("CREATE INDEX idx USING SEARCH ON t (n, label) PARTITIONS 4");
  }

  /** Writes the rows with a range of ids, in which {@code n} is the id. */
  void fill(int from, int to) {
    for (int first = from; first < to; first += ROWS_A_REQUEST) {
      String lines =
          IntStream.range(first, Math.min(to, first + ROWS_A_REQUEST))
              .mapToObj(
                  id ->
                      "{\"id\":"
                          + id
                          + ",\"n\":"
                          + id
                          + ",\"label\":\"label "
                          + id % 1000
                          + "\"}\n")
              .collect(Collectors.joining());
      client.write("t", lines.getBytes(UTF_8), Ack.VISIBLE);
    }
  }

  /** Reads a few rows from every partition of the table, and of the index. */
  void expectAnswers(UnaryOperator<SqlRequest> options) {
    String ids =
        IntStream.range(0, 200).mapToObj(String::valueOf).collect(Collectors.joining(", "));
    for (String source : List.of("(PRIMARY) WHERE id IN (" + ids + ")", "(idx) WHERE n < 200")) {
      SqlRequest count =
          options.apply(SqlRequest.of("SELECT COUNT(*) FROM t FORCE INDEX " + source));
      Answers.expect("the first rows", client.sql(count).rows(), List.of(List.of(200L)));
    }
  }

  void shutDown() {
    requireNonNull(process).stop();
    process = null;
  }

  void kill() {
    if (process != null) {
      process.close();
      process = null;
    }
  }

  @Override
  public void close() {
    kill();
  }
}
