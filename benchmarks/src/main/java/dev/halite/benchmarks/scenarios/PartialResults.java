package dev.halite.benchmarks.scenarios;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.summingLong;

import dev.halite.benchmarks.ingest.OrderTable;
import dev.halite.benchmarks.orders.Order;
import dev.halite.benchmarks.orders.Orders;
import dev.halite.benchmarks.rig.Answers;
import dev.halite.benchmarks.rig.Rig;
import dev.halite.benchmarks.rig.Timing;
import dev.halite.connectors.client.HaliteClient;
import dev.halite.connectors.client.SqlRequest;
import dev.halite.testkit.processes.Child;
import dev.halite.testkit.processes.Relay;
import java.io.IOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.TreeMap;

/**
 * The bytes that one node of two sends the other for a GROUP BY and a top ten, against all the
 * rows.
 */
final class PartialResults implements Scenario {
  @Override
  public List<Finding> run(Workbench bench) throws IOException {
    Rig rig = bench.rig();
    URI near = Rig.urlOf(Rig.freePort());
    URI far = Rig.urlOf(Rig.freePort());
    try (Relay relay = new Relay(far.getPort());
        Child nearNode = rig.serve("near", 512, "pair", near);
        Child farNode = rig.serve("far", 512, "pair", far, "advertised.url=" + relay.url())) {
      nearNode.awaitReady(near.resolve("/health/ready"));
      farNode.awaitReady(far.resolve("/health/ready"));
      HaliteClient client = HaliteClient.builder(near).build();
      try (OrderTable table = new OrderTable(client, "spread", "")) {
        int events = bench.scaled(50_000);
        Orders orders = bench.ordersOver(90, events);
        Timing.await("partitions on both nodes", () -> nodesHolding(client) == 2);
        table.fill(orders, events);
        return measure(client, relay, orders.rows());
      }
    }
  }

  private static List<Finding> measure(HaliteClient client, Relay relay, List<Order> rows) {
    List<List<?>> groups = new ArrayList<>();
    rows.stream()
        .collect(groupingBy(Order::status, TreeMap::new, summingLong(Order::price)))
        .forEach((status, sum) -> groups.add(List.of(status, sum)));
    List<List<Object>> dearest =
        rows.stream()
            .sorted(Comparator.comparingLong(Order::price).reversed().thenComparingLong(Order::id))
            .limit(10)
            .map(order -> List.<Object>of(order.status(), order.price()))
            .toList();
    double all =
        (double)
            relay.bytesRepliedDuring(
                () ->
                    Answers.expect(
                        "all rows",
                        client
                            .sql(
                                SqlRequest.of("SELECT status, price FROM spread").pageSize(100_000))
                            .rows()
                            .size(),
                        rows.size()));
    double grouped =
        (double)
            relay.bytesRepliedDuring(
                () ->
                    Answers.expect(
                        "the groups",
                        client
                            .sql(
                                "SELECT status, SUM(price) FROM spread GROUP BY status ORDER BY"
                                    + " status")
                            .rows(),
                        groups));
    double top =
        (double)
            relay.bytesRepliedDuring(
                () ->
                    Answers.expect(
                        "the top ten",
                        client
                            .sql("SELECT status, price FROM spread ORDER BY price DESC LIMIT 10")
                            .rows(),
                        dearest));
    return List.of(
        Finding.of(
            "Moved for a GROUP BY / for its rows", Finding.atMost(0.05), grouped, all, "bytes"),
        Finding.of("Moved for a top ten / for its rows", Finding.atMost(0.05), top, all, "bytes"));
  }

  private static long nodesHolding(HaliteClient client) {
    return Answers.column(client.sql("SHOW PARTITIONS FROM spread"), "NODE").distinct().count();
  }
}
