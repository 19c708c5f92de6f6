package dev.halite.benchmarks.ingest;

import dev.halite.benchmarks.orders.Encodings;
import dev.halite.benchmarks.orders.Order;
import dev.halite.benchmarks.orders.Orders;
import dev.halite.benchmarks.rig.Rig;
import dev.halite.connectors.client.HaliteClient;
import dev.halite.testkit.processes.Child;
import dev.halite.testkit.processes.Commands;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A JSON topic that one task of the sink writes to a table, in a standalone Connect worker. */
public final class SinkLane implements Lane {
  private static final String NAME = "sunk";

  private final HaliteClient client;
  private final Feed feed;
  private final OrderTable table;
  private final Child worker;

  public SinkLane(Rig rig) throws IOException {
    client = rig.client();
    feed = new Feed(rig.broker(), NAME, Encodings::json);
    table = new OrderTable(client, NAME, "");
    Path workerSettings =
        Files.write(
            rig.file("worker.properties"),
            List.of(
                "bootstrap.servers=" + rig.broker().address(),
                "listeners=" + Rig.urlOf(Rig.freePort()),
                "plugin.discovery=service_load",
                "offset.storage.file.filename=" + rig.file("connect.offsets"),
                "consumer.isolation.level=read_committed",
                "key.converter=org.apache.kafka.connect.storage.StringConverter",
                "value.converter=org.apache.kafka.connect.json.JsonConverter",
                "value.converter.schemas.enable=false"));
    Path sinkSettings =
        Files.write(
            rig.file("sink.properties"),
            List.of(
                "name=" + NAME,
                "connector.class=dev.halite.connectors.sink.HaliteSinkConnector",
                "topics=" + NAME,
                "consumer.override.isolation.level=read_committed",
                "halite.url=" + rig.url()));
    worker =
        new Child(
            Commands.java(
                List.of("-Xmx512m"),
                "org.apache.kafka.connect.cli.ConnectStandalone",
                List.of(workerSettings.toString(), sinkSettings.toString())),
            rig.log("connect"));
  }

  /**
   * The sink keeps each partition's order, so it has sent all once the last event of each shows.
   */
  @Override
  public double ingest(List<Order> events) {
    Map<Integer, Order> lastOfPartition = new HashMap<>();
    events.forEach(order -> lastOfPartition.put(Feed.partitionOf(order), order));
    return feed.time(
        events,
        () -> {
          lastOfPartition.values().forEach(order -> worker.await("a row", () -> shows(order)));
          table.awaitFresh();
        });
  }

  private boolean shows(Order order) {

    return !client
        .sql(
            "SELECT id FROM " + NAME + " WHERE customerId = ? AND id = ? AND revision = ?",
            order.customerId(),
            order.id(),
            order.revision())
        .rows()
        .isEmpty();
  }

  @Override
  public void check(Orders orders) {
    table.check(orders);
  }

  @Override
  public void close() {
    worker.close();
    feed.close();
    table.close();
  }
}
