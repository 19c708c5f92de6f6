package dev.halite.benchmarks.ingest;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.halite.benchmarks.orders.ChangeEvents;
import dev.halite.benchmarks.orders.Encodings;
import dev.halite.benchmarks.orders.Order;
import dev.halite.benchmarks.orders.Orders;
import dev.halite.benchmarks.rig.Rig;
import dev.halite.benchmarks.rig.Timing;
import dev.halite.benchmarks.rig.Topic;
import dev.halite.connectors.client.HaliteClient;
import java.io.IOException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** A topic, and a table of the same name that has it as its source. */
public final class SourceLane implements Lane {
  private final Feed feed;
  private final OrderTable table;

  private SourceLane(
      Rig rig, HaliteClient node, String name, String format, Function<Order, byte[]> encoding) {
    this(
        new Feed(rig.broker(), name, encoding),
        new OrderTable(
            node,
            name,
            "WITH (KAFKA_TOPIC = '%s', KEY_FORMAT = 'string', VALUE_FORMAT = '%s')"
                .formatted(name, format)));
  }

  private SourceLane(Feed feed, OrderTable table) {
    this.feed = feed;
    this.table = table;
  }

  /** A mirror, with these parts in its primary key, of a database whose key is the order's id. */
  public static SourceLane debezium(Rig rig, String name, String key) {
    return new SourceLane(
        new Feed(new Topic(rig.broker(), name, ChangeEvents::key), ChangeEvents::value),
        OrderTable.withKey(
            rig.client(),
            name,
            key,
            "WITH (KAFKA_TOPIC = '%s', KEY_FORMAT = 'json', ENVELOPE = 'debezium')"
                .formatted(name)));
  }

  public static SourceLane json(Rig rig, String name) {
    return json(rig, name, Encodings::json);
  }

  /** With its table on another node of the same broker. */
  public static SourceLane jsonOn(HaliteClient node, Rig rig, String name) {
    return new SourceLane(rig, node, name, "json", Encodings::json);
  }

  static SourceLane json(Rig rig, String name, Function<Order, byte[]> encoding) {
    return new SourceLane(rig, rig.client(), name, "json", encoding);
  }

  public static SourceLane avro(Rig rig, String name) throws IOException, InterruptedException {
    ObjectMapper json = new ObjectMapper();
    HttpRequest register =
        HttpRequest.newBuilder(rig.registry().resolve("/subjects/" + name + "-value/versions"))
            .header("Content-Type", "application/vnd.schemaregistry.v1+json")
            .POST(
                HttpRequest.BodyPublishers.ofString(
                    json.writeValueAsString(Map.of("schema", Encodings.AVRO_SCHEMA.toString()))))
            .timeout(Timing.PATIENCE)
            .build();
    String reply =
        HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .build()
            .send(register, HttpResponse.BodyHandlers.ofString())
            .body();
    int schemaId = json.readTree(reply).required("id").intValue();
    return new SourceLane(
        rig, rig.client(), name, "avro", order -> Encodings.avro(order, schemaId));
  }

  public OrderTable table() {
    return table;
  }

  @Override
  public double ingest(List<Order> events) {
    return feed.time(events, table::awaitFresh);
  }

  @Override
  public void check(Orders orders) {
    table.check(orders);
  }

  @Override
  public void close() {
    feed.close();
    table.close();
  }
}
