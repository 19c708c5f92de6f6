package dev.halite.benchmarks.ingest;

import static com.google.common.base.Preconditions.checkState;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.halite.benchmarks.orders.Encodings;
import dev.halite.benchmarks.orders.Order;
import dev.halite.benchmarks.orders.Orders;
import dev.halite.benchmarks.rig.Rig;
import dev.halite.benchmarks.rig.Timing;
import dev.halite.cli.commands.LoadCommand;
import dev.halite.cli.commands.Terminal;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine;

/**
 * The {@code load} command on CSV files. It runs in this JVM, so that it is as warm as a source.
 */
public final class LoadLane implements Lane {
  private static final String NAME = "loaded";

  private final Rig rig;
  private final OrderTable table;

  public LoadLane(Rig rig) {
    this.rig = rig;
    this.table = new OrderTable(rig.client(), NAME, "");
  }

  @Override
  public double ingest(List<Order> events) throws IOException {
    Path file = Files.write(rig.file("orders.csv"), Encodings.csv(events));
    try (PrintStream log = new PrintStream(rig.log(NAME).toFile(), UTF_8)) {
      CommandLine load =
          new CommandLine(
              new LoadCommand(new Terminal(InputStream.nullInputStream(), log, log, false)));
      return Timing.millis(
          () ->
              checkState(
                  load.execute("--url=" + rig.url(), NAME, file.toString()) == 0,
                  "The load failed. See %s.",
                  rig.log(NAME)));
    }
  }

  @Override
  public void check(Orders orders) {
    table.check(orders);
  }

  @Override
  public void close() {
    table.close();
  }
}
