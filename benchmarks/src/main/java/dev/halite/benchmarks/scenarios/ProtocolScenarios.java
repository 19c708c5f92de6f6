package dev.halite.benchmarks.scenarios;

import static com.google.common.base.Preconditions.checkState;

import com.google.common.io.Closer;
import dev.halite.benchmarks.harness.AnswerChecks;
import dev.halite.benchmarks.harness.ProcessUsage;
import dev.halite.benchmarks.harness.Testbed;
import dev.halite.benchmarks.harness.Timing;
import dev.halite.benchmarks.report.Measure;
import dev.halite.benchmarks.systems.HaliteNode;
import dev.halite.benchmarks.systems.PostgresClients;
import dev.halite.benchmarks.systems.PostgresDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyOut;

/** The scenarios of PostgreSQL's protocol, with PostgreSQL's own clients. */
final class ProtocolScenarios {
  private static final int ROWS = 1_000_000;
  private static final int ROUNDS = 5;
  private static final int SECONDS_A_ROUND = 4;
  private static final int READS_A_ROUND = 15_000;
  private static final int IDLE_CONNECTIONS = 1_000;
  private static final int IDLE_MEGABYTES = 100;
  private static final double MEGABYTE = 1 << 20;
  private static final String BY_KEY = "SELECT * FROM orders WHERE id = ";
  private static final String COPY_OUT = "COPY orders TO STDOUT";

  private ProtocolScenarios() {}

  /** One read of a row. */
  private interface Read {
    void run(int id) throws IOException, SQLException;
  }

  /** Prepared reads by key: with pgbench beside PostgreSQL, and with pgJDBC beside HTTP. */
  static void reads(ScenarioRun run) throws IOException {
    OrderFile orders = ordersOf(run);
    HaliteNode node = run.node();
    PostgresClients halite = node.postgresClients();
    String script = "\\set id random(0, " + (orders.rows() - 1) + ")\n" + BY_KEY + ":id";
    try (PostgresDatabase postgres = new PostgresDatabase(run.testbed())) {
      orders.fill(node, postgres);
      // With gset, pgbench fails unless a statement gives exactly one row.
      halite.pgbench(
          Files.writeString(run.testbed().file("checked.sql"), script + " \\gset\n"), 1, 1);
      Path file = Files.writeString(run.testbed().file("read.sql"), script + "\n");
      int seconds = run.scaledDown(SECONDS_A_ROUND);
      run.compare(
          Measure.ONE_READER,
          ROUNDS,
          () -> halite.pgbench(file, 1, seconds),
          () -> postgres.clients().pgbench(file, 1, seconds));
      run.compare(
          Measure.MANY_READERS,
          ROUNDS,
          () -> halite.pgbench(file, 32, seconds),
          () -> postgres.clients().pgbench(file, 32, seconds));
      run.compareCold(
          Measure.READ_CPU,
          3,
          () -> cpuMicrosARead(node.usage(), halite, file, seconds),
          () -> cpuMicrosARead(postgres.usage(), postgres.clients(), file, seconds));
    }
    try (Connection connection = halite.connect();
        PreparedStatement statement = connection.prepareStatement(BY_KEY + "?")) {
      ScenarioRun.Side prepared = reading(run, orders, id -> read(statement, id));
      run.compare(
          Measure.READ_AGAINST_SQL_ROUTE,
          ROUNDS,
          prepared,
          reading(
              run,
              orders,
              id ->
                  node.send(
                      "POST", "/v1/sql", "{\"sql\":\"" + BY_KEY + "?\",\"params\":[" + id + "]}")));
      run.compare(
          Measure.READ_AGAINST_ROW_ROUTE,
          ROUNDS,
          prepared,
          reading(run, orders, id -> node.send("GET", "/v1/tables/orders/rows/" + id, "")));
    } catch (SQLException e) {
      throw new IOException(e);
    }
  }

  /** A whole table to psql beside PostgreSQL, and the node's heap early and late in the stream. */
  static void copyOut(ScenarioRun run) throws IOException {
    OrderFile orders = ordersOf(run);
    HaliteNode node = run.node();
    PostgresClients halite = node.postgresClients();
    try (PostgresDatabase postgres = new PostgresDatabase(run.testbed())) {
      orders.fill(node, postgres);
      Timing.Work tested = () -> halite.psql(COPY_OUT);
      Timing.Work reference = () -> postgres.clients().psql(COPY_OUT);
      run.compare(
          Measure.COPY_OUT,
          ROUNDS,
          () -> rateOf(orders.rows(), tested),
          () -> rateOf(orders.rows(), reference));
      run.compareCold(
          Measure.COPY_OUT_CPU,
          3,
          () -> cpuMillis(node.usage(), tested),
          () -> cpuMillis(postgres.usage(), reference));
    }
    try (Connection connection = halite.connect()) {
      CopyOut stream = connection.unwrap(PGConnection.class).getCopyAPI().copyOut(COPY_OUT);
      List<Double> heaps = new ArrayList<>();
      int rows = 0;
      while (stream.readFromCopy() != null) {
        rows++;
        // The sockets' buffers must not be able to hold the rest, or the node would have finished.
        if (rows == orders.rows() / 10 || rows == orders.rows() / 4 * 3) {
          heaps.add(node.liveHeapBytes() / MEGABYTE);
        }
      }
      AnswerChecks.expect("the copied rows", rows, orders.rows());
      run.compareWithLimit(Measure.COPY_OUT_HEAP, heaps.get(1), heaps.get(0));
    } catch (SQLException e) {
      throw new IOException(e);
    }
  }

  /** A file into an empty table, by psql's copy against {@code halite load}. */
  static void copyIn(ScenarioRun run) throws IOException {
    OrderFile orders = ordersOf(run);
    ProcessBuilder load =
        run.testbed()
            .halite(
                Testbed.LAUNCHER,
                "load",
                Testbed.MEGABYTES,
                "load",
                "--url=" + run.node().url(),
                "orders",
                orders.path().toString());
    run.compare(
        Measure.COPY_IN,
        3,
        () -> loadRate(run.node(), orders, () -> orders.copyTo(run.node().postgresClients())),
        () -> loadRate(run.node(), orders, () -> run.testbed().run(load)));
  }

  /** What connections cost the node once each has prepared and run a statement. */
  static void idleConnections(ScenarioRun run) throws IOException {
    HaliteNode node = run.node();
    OrderFile.createTable(node.postgresClients());
    OrderFile.write(run.testbed().file("orders.csv"), 1).copyTo(node.postgresClients());
    node.usage().awaitQuiet();
    // The collection comes first, since it may give memory back.
    long heap = node.liveHeapBytes();
    node.usage().awaitQuiet();
    long resident = node.usage().residentBytes();
    int threads = node.usage().threads();
    try (Closer open = Closer.create()) {
      for (int i = 0; i < run.scaledDown(IDLE_CONNECTIONS); i++) {
        Connection connection = node.postgresClients().connect();
        open.register(() -> close(connection));
        PreparedStatement statement = connection.prepareStatement(BY_KEY + "?");
        // From its fifth run on, pgJDBC keeps a statement prepared on the server.
        for (int times = 0; times < 6; times++) {
          read(statement, 0);
        }
      }
      node.usage().awaitQuiet();
      run.compareWithLimit(
          Measure.IDLE_CONNECTIONS_RESIDENT,
          (node.usage().residentBytes() - resident) / MEGABYTE,
          IDLE_MEGABYTES);
      run.note(Measure.IDLE_CONNECTIONS_THREADS, node.usage().threads() - threads);
      run.compareWithLimit(
          Measure.IDLE_CONNECTIONS_HEAP, (node.liveHeapBytes() - heap) / MEGABYTE, IDLE_MEGABYTES);
    } catch (SQLException e) {
      throw new IOException(e);
    }
  }

  private static OrderFile ordersOf(ScenarioRun run) throws IOException {
    return OrderFile.write(run.testbed().file("orders.csv"), run.scaled(ROWS));
  }

  private static ScenarioRun.Side reading(ScenarioRun run, OrderFile orders, Read read) {
    SplittableRandom random = new SplittableRandom(1);
    int reads = run.scaledDown(READS_A_ROUND);
    return () ->
        rateOf(
            reads,
            () -> {
              try {
                for (int i = 0; i < reads; i++) {
                  read.run(random.nextInt(orders.rows()));
                }
              } catch (SQLException e) {
                throw new IOException(e);
              }
            });
  }

  private static void read(PreparedStatement statement, int id) throws SQLException {
    statement.setInt(1, id);
    try (ResultSet rows = statement.executeQuery()) {
      checkState(rows.next() && rows.getInt(1) == id, "Order %s was not found.", id);
    }
  }

  private static double loadRate(HaliteNode node, OrderFile orders, Timing.Work load)
      throws IOException {
    OrderFile.createTable(node.postgresClients());
    node.usage().awaitQuiet();
    double rate = rateOf(orders.rows(), load);
    AnswerChecks.expect(
        "the loaded rows",
        node.client().sql("SELECT COUNT(*) FROM orders").rows().get(0).get(0),
        (long) orders.rows());
    node.client().sql("DROP TABLE orders");
    return rate;
  }

  private static double rateOf(int count, Timing.Work work) throws IOException {
    return count * 1000.0 / Timing.millis(work);
  }

  private static double cpuMicrosARead(
      ProcessUsage server, PostgresClients clients, Path script, int seconds) throws IOException {
    double before = server.cpuSeconds();
    double reads = clients.pgbench(script, 1, seconds) * seconds;
    server.awaitQuiet();
    return (server.cpuSeconds() - before) * 1e6 / reads;
  }

  private static double cpuMillis(ProcessUsage server, Timing.Work work) throws IOException {
    double before = server.cpuSeconds();
    work.run();
    server.awaitQuiet();
    return (server.cpuSeconds() - before) * 1000;
  }

  private static void close(Connection connection) throws IOException {
    try {
      connection.close();
    } catch (SQLException e) {
      throw new IOException(e);
    }
  }
}
