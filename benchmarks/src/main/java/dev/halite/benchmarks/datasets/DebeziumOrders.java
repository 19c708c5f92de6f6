package dev.halite.benchmarks.datasets;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.base.Splitter;
import dev.halite.benchmarks.harness.InputTopic;

/**
 * Orders as Debezium writes them for a PostgreSQL table whose key is {@code id}: JSON with schemas,
 * and no {@code before} in an update. Every second update gives the order to another customer.
 */
public final class DebeziumOrders {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final String PREFIX = "shop.public.orders.";
  private static final String KEY_SCHEMA = struct(PREFIX + "Key", "id:int64").toString();
  private static final String ENVELOPE_SCHEMA = envelopeSchema().toString();

  private DebeziumOrders() {}

  public static byte[] key(long id) {
    return wrapped(KEY_SCHEMA, JSON.createObjectNode().put("id", id));
  }

  public static InputTopic.Event event(Order order) {
    boolean isUpdate = GeneratedOrders.isUpdate(order.revision());
    long lsn = order.revision() * 256;
    long millis = order.orderTime();
    ObjectNode after = JSON.valueToTree(order);
    if (isUpdate && order.revision() % 2 == 0) {
      after.put("customerId", order.revision());
    }
    ObjectNode envelope = JSON.createObjectNode().putNull("before");
    envelope.set("after", after);
    ObjectNode source =
        envelope
            .putObject("source")
            .put("version", "3.7.1.Final")
            .put("connector", "postgresql")
            .put("name", "shop")
            .put("snapshot", "false")
            .put("db", "shop")
            .put("sequence", "[\"" + (lsn - 64) + "\",\"" + lsn + "\"]")
            .put("schema", "public")
            .put("table", "orders")
            .put("txId", order.revision())
            .put("lsn", lsn)
            .putNull("xmin")
            .putNull("origin")
            .putNull("origin_lsn");
    envelope.putNull("transaction").put("op", isUpdate ? "u" : "c");
    stamp(source, millis);
    stamp(envelope, millis);
    return new InputTopic.Event(order.id(), wrapped(ENVELOPE_SCHEMA, envelope));
  }

  private static void stamp(ObjectNode node, long millis) {
    node.put("ts_ms", millis).put("ts_us", millis * 1000).put("ts_ns", millis * 1_000_000);
  }

  private static byte[] wrapped(String schema, ObjectNode payload) {
    return ("{\"schema\":" + schema + ",\"payload\":" + payload + "}").getBytes(UTF_8);
  }

  private static ObjectNode envelopeSchema() {
    String times = " ts_ms:int64 ts_us:int64 ts_ns:int64";
    ObjectNode row =
        struct(
            PREFIX + "Value",
            "customerId:int64 id:int64 storeId:string goodsId:string price:int32 quantity:int32"
                + " status:string revision:int64 note:string");
    add(
        row,
        "orderTime",
        JSON.createObjectNode()
            .put("type", "int64")
            .put("name", "io.debezium.time.Timestamp")
            .put("version", 1));
    ObjectNode envelope = struct(PREFIX + "Envelope", "op:string" + times);
    add(envelope, "before", row.deepCopy());
    add(envelope, "after", row);
    add(
        envelope,
        "source",
        struct(
            "io.debezium.connector.postgresql.Source",
            "version:string connector:string name:string snapshot:string db:string sequence:string"
                + " schema:string table:string txId:int64 lsn:int64 xmin:int64 origin:string"
                + " origin_lsn:int64"
                + times));
    add(
        envelope,
        "transaction",
        struct("event.block", "id:string total_order:int64 data_collection_order:int64"));
    return envelope;
  }

  /** The fields are {@code name:type}, with spaces between them. */
  private static ObjectNode struct(String name, String fields) {
    ObjectNode struct = JSON.createObjectNode().put("type", "struct");
    Splitter.on(' ')
        .withKeyValueSeparator(':')
        .split(fields)
        .forEach((field, type) -> add(struct, field, JSON.createObjectNode().put("type", type)));
    return struct.put("optional", false).put("name", name);
  }

  private static void add(ObjectNode struct, String field, ObjectNode schema) {
    struct.withArrayProperty("fields").add(schema.put("optional", true).put("field", field));
  }
}
