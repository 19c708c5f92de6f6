package dev.halite.server.debezium;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.internals.RecordHeader;
import org.apache.kafka.common.utils.Utils;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.SchemaBuilder;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.json.JsonConverter;

/**
 * Turns a {@link TableHistory} into the records that Debezium writes for a table with the default
 * replica identity, through Connect's own converter.
 */
final class SimulatedConnector {
  static final int PARTITIONS = 3;

  /** A busy connector gives several records one time, so times alone do not order them. */
  private static final int RECORDS_A_MILLISECOND = 4;

  private static final Schema KEY =
      SchemaBuilder.struct().name("shop.public.items.Key").field("id", Schema.INT32_SCHEMA).build();
  private static final Schema SOURCE =
      SchemaBuilder.struct()
          .name("io.debezium.connector.postgresql.Source")
          .field("connector", Schema.STRING_SCHEMA)
          .field("ts_ms", Schema.INT64_SCHEMA)
          .field("snapshot", Schema.OPTIONAL_STRING_SCHEMA)
          .field("sequence", Schema.OPTIONAL_STRING_SCHEMA)
          .field("table", Schema.STRING_SCHEMA)
          .field("lsn", Schema.OPTIONAL_INT64_SCHEMA)
          .build();

  private final EventForm form;
  private final String topic;
  private final long startMillis;
  private final DebeziumValues values;
  private final JsonConverter converter = new JsonConverter();
  private final Set<PostgresColumn> columns = EnumSet.copyOf(TableHistory.FIRST_COLUMNS);
  private final List<ProducerRecord<byte[], byte[]>> pending = new ArrayList<>();
  private long written;
  private long lsn = 30_000_000;
  private Long lastCommit;

  SimulatedConnector(EventForm form, String topic, long startMillis) {
    this.form = form;
    this.topic = topic;
    this.startMillis = startMillis;
    this.values = new DebeziumValues(!form.hasSchemas());
    converter.configure(
        Map.of("schemas.enable", form.hasSchemas(), "replace.null.with.default", false), false);
  }

  /** The records since the last call, in the order of the database's log. */
  List<ProducerRecord<byte[], byte[]>> drain() {
    List<ProducerRecord<byte[], byte[]>> records = List.copyOf(pending);
    pending.clear();
    return records;
  }

  void snapshot(List<PostgresRow> rows) {
    rows.forEach(row -> write("r", row, whole(row), source("true", lsn), List.of()));
  }

  void commit(List<TableChange> transaction) {
    for (TableChange change : transaction) {
      lsn += 200;
      Struct source = source(null, lsn);
      if (change instanceof TableChange.Insert insert) {
        write("c", insert.row(), whole(insert.row()), source, List.of());
      } else if (change instanceof TableChange.Update update) {
        update(update.before(), update.after(), source);
      } else if (change instanceof TableChange.Delete delete) {
        delete(delete.row(), source, List.of());
      } else if (change instanceof TableChange.AddColumn added) {
        columns.add(added.column());
      } else if (change instanceof TableChange.Snapshot snapshot) {
        snapshot
            .rows()
            .forEach(row -> write("r", row, whole(row), source("incremental", null), List.of()));
      } else {
        send(null, envelope("t", null, null, source), List.of());
      }
    }
    lsn += 48;
    lastCommit = lsn;
  }

  private void update(PostgresRow before, PostgresRow after, Struct source) {
    Struct image =
        image(
            column ->
                PostgresType.isLarge(after.get(column))
                        && after.get(column).equals(before.get(column))
                    ? DebeziumValues.placeholderOf(column.type)
                    : values.valueOf(column, after.get(column)));
    if (before.id() == after.id()) {
      write("u", after, image, source, List.of());
    } else {
      delete(before, source, link("__debezium.newkey", after));
      write("c", after, image, source, link("__debezium.oldkey", before));
    }
  }

  private static List<Header> link(String name, PostgresRow other) {
    return List.of(new RecordHeader(name, ("{\"id\":" + other.id() + "}").getBytes(UTF_8)));
  }

  private void write(
      String operation, PostgresRow row, Struct image, Struct source, List<Header> headers) {
    send(
        row,
        form.isFlattened() ? flagged(image, false) : envelope(operation, null, image, source),
        headers);
  }

  /** The log has only the key of a deleted row. Columns that are NOT NULL get fillers. */
  private void delete(PostgresRow row, Struct source, List<Header> headers) {
    Map<PostgresColumn, Object> known =
        Map.of(PostgresColumn.ID, row.id(), PostgresColumn.TENANT, 0, PostgresColumn.CODE, "");
    Struct before = image(known::get);
    if (form == EventForm.REWRITTEN) {
      send(row, flagged(before, true), headers);
    } else if (form == EventForm.FLATTENED) {
      // The delete keeps its schema, so the converter writes its missing value as the text null.
      sendBytes(row, converter.fromConnectData(topic, before.schema(), null), headers);
    } else {
      send(row, envelope("d", before, null, source), headers);
      sendBytes(row, null, headers);
    }
  }

  private Struct whole(PostgresRow row) {
    return image(column -> values.valueOf(column, row.get(column)));
  }

  private Struct image(Function<PostgresColumn, Object> cells) {
    Struct image = new Struct(rowSchema().build());
    columns.forEach(column -> image.put(column.toString(), cells.apply(column)));
    return image;
  }

  private SchemaBuilder rowSchema() {
    SchemaBuilder schema = SchemaBuilder.struct().name("shop.public.items.Value").optional();
    columns.forEach(column -> schema.field(column.toString(), values.schemaOf(column)));
    return schema;
  }

  private Struct flagged(Struct image, boolean deleted) {
    if (form != EventForm.REWRITTEN) {
      return image;
    }
    Struct flagged =
        new Struct(rowSchema().field("__deleted", Schema.OPTIONAL_STRING_SCHEMA).build());
    columns.forEach(
        column -> flagged.put(column.toString(), image.getWithoutDefault(column.toString())));
    return flagged.put("__deleted", Boolean.toString(deleted));
  }

  private Struct envelope(String operation, Struct before, Struct after, Struct source) {
    Schema row = rowSchema().build();
    Schema envelope =
        SchemaBuilder.struct()
            .name("shop.public.items.Envelope")
            .field("before", row)
            .field("after", row)
            .field("source", SOURCE)
            .field("op", Schema.STRING_SCHEMA)
            .field("ts_ms", Schema.OPTIONAL_INT64_SCHEMA)
            .build();
    return new Struct(envelope)
        .put("before", before)
        .put("after", after)
        .put("source", source)
        .put("op", operation)
        .put("ts_ms", now());
  }

  /** An incremental snapshot has a place in {@code sequence} only. */
  private Struct source(String snapshot, Long position) {
    return new Struct(SOURCE)
        .put("connector", "postgresql")
        .put("ts_ms", now())
        .put("snapshot", snapshot)
        .put(
            "sequence",
            "[%s,\"%d\"]".formatted(lastCommit == null ? null : "\"" + lastCommit + "\"", lsn))
        .put("table", "items")
        .put("lsn", position);
  }

  private long now() {
    return startMillis + written / RECORDS_A_MILLISECOND;
  }

  private void send(PostgresRow row, Struct value, List<Header> headers) {
    sendBytes(row, bytesOf(value), headers);
  }

  /** Kafka's partitioner hashes the key's bytes, and puts a record without a key anywhere. */
  private void sendBytes(PostgresRow row, byte[] value, List<Header> headers) {
    byte[] key = row == null ? null : bytesOf(new Struct(KEY).put("id", row.id()));
    int partition =
        key == null
            ? (int) (written % PARTITIONS)
            : Utils.toPositive(Utils.murmur2(key)) % PARTITIONS;
    pending.add(new ProducerRecord<>(topic, partition, now(), key, value, headers));
    written++;
  }

  private byte[] bytesOf(Struct struct) {
    return converter.fromConnectData(topic, struct.schema(), struct);
  }
}
