package dev.halite.server.connectors;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.halite.cli.commands.LoadCommand;
import dev.halite.connectors.client.Result;
import dev.halite.connectors.client.SqlRequest;
import dev.halite.connectors.sink.HaliteSinkTask;
import dev.halite.server.testing.TestNode;
import dev.halite.server.testing.TestRegistry;
import dev.halite.testkit.Pairs;
import dev.halite.testkit.Unused;
import dev.halite.testkit.kafka.SharedKafka;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.avro.Schema;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.io.DecoderFactory;
import org.apache.avro.io.EncoderFactory;
import org.apache.kafka.connect.data.SchemaAndValue;
import org.apache.kafka.connect.json.JsonConverter;
import org.apache.kafka.connect.sink.SinkRecord;
import org.apache.kafka.connect.sink.SinkTaskContext;
import org.junit.jupiter.api.Test;

/** Sources, the sink and {@code load} give each type the same column and the same value. */
class TypeMappingTest {
  private static final ObjectMapper JSON = new ObjectMapper();

  /**
   * One type, in JSON with single quotes.
   *
   * @param value as Connect writes it; base64 stands in angle brackets
   */
  private record Case(String connect, String avro, String value, String expected) {}

  private static final List<Case> CASES =
      List.of(
          new Case("'type':'int32'", "'int'", "1", "INT 1"),
          new Case("'type':'int16'", "{'type':'int','connect.type':'int16'}", "-7", "SMALLINT -7"),
          new Case("'type':'int64'", "'long'", "9007199254740993", "BIGINT 9007199254740993"),
          new Case("'type':'float'", "'float'", "0.1", "FLOAT 0.1"),
          new Case("'type':'boolean'", "'boolean'", "true", "BOOLEAN true"),
          new Case("'type':'bytes'", "'bytes'", "<AP8=>", "VARBINARY AP8="),
          new Case(
              "'type':'string','optional':true,'default':'x'",
              "['null','string']",
              "null",
              "VARCHAR null"),
          decimal(10, 2, "<BEw=>", "DECIMAL(10,2) 11"),
          decimal(50, 3, "</w==>", "DECIMAL(50,3) -0.001"),
          connectTime("int32", "Date", "date", "-1", "DATE 1969-12-31"),
          connectTime("int32", "Time", "time-millis", "86400000", "TIME 24:00:00"),
          connectTime(
              "int64", "Timestamp", "timestamp-millis", "1", "TIMESTAMP 1970-01-01T00:00:00.001Z"),
          connectTime(
              "int64",
              "Timestamp",
              "timestamp-millis",
              "9223372036825200000",
              "TIMESTAMP infinity"),
          debezium("int32", "time.Date", "2146033979", "DATE infinity"),
          debezium("int32", "time.Year", "2024", "INT 2024"),
          debezium("int64", "time.MicroTime", "1", "TIME 00:00:00.000001"),
          debezium("int64", "time.NanoTime", "1999", "TIME 00:00:00.000001"),
          debezium("int64", "time.MicroTimestamp", "-9223372036854775808", "TIMESTAMP -infinity"),
          debezium("int64", "time.NanoTimestamp", "1999", "TIMESTAMP 1970-01-01T00:00:00.000001Z"),
          debezium("int64", "time.MicroDuration", "86400000000", "BIGINT 86400000000"),
          debezium("string", "time.Interval", "'P1Y2M'", "VARCHAR P1Y2M"),
          debezium("string", "time.ZonedTime", "'10:00:00+02:00'", "TIME 08:00:00"),
          debezium("string", "time.IsoDate", "'2024-06-10Z'", "DATE 2024-06-10"),
          debezium("string", "time.ZonedTimestamp", "'infinity'", "TIMESTAMP infinity"),
          debezium(
              "string",
              "time.ZonedTimestamp",
              "'2024-06-10T08:00:00.1234567+02:00'",
              "TIMESTAMP 2024-06-10T06:00:00.123456Z"),
          debezium("string", "data.Json", "'[1, {}]'", "JSON [1,{}]"),
          debezium("string", "data.Json", "'12'", "JSON 12"),
          debezium("string", "data.Enum", "'red'", "VARCHAR red"),
          debezium("string", "data.Uuid", "'0-0-0-0-0'", "VARCHAR 0-0-0-0-0"),
          debezium("bytes", "data.Bits", "<BQE=>", "VARBINARY BQE="),
          struct(
              "VariableScaleDecimal",
              "scale",
              "value",
              "{'scale':20,'value':<Ac6Xyg8hBVVV>}",
              "DECIMAL(76,30) 0.33333333333333333333"),
          struct(
              "geometry.Geometry",
              "srid",
              "wkb",
              "{'srid':4326,'wkb':<AQE=>}",
              "JSON {\"srid\":4326,\"wkb\":\"AQE=\"}"),
          array(debezium("int32", "time.Date", "1", ""), "JSON [\"1970-01-02\"]"),
          array(debezium("string", "data.Json", "'{}'", ""), "JSON [{}]"),
          array(decimal(10, 2, "<AP8=>", ""), "JSON [2.55]"));

  private static String avroOf(String connectType) {
    return connectType.replace("int32", "int").replace("int64", "long");
  }

  private static Case debezium(String type, String name, String value, String expected) {
    return new Case(
        "'type':'%s','name':'io.debezium.%s'".formatted(type, name),
        "{'type':'%s','connect.name':'io.debezium.%s'}".formatted(avroOf(type), name),
        value,
        expected);
  }

  private static Case connectTime(
      String type, String name, String logicalType, String value, String expected) {
    return new Case(
        "'type':'%s','name':'org.apache.kafka.connect.data.%s'".formatted(type, name),
        "{'type':'%s','logicalType':'%s'}".formatted(avroOf(type), logicalType),
        value,
        expected);
  }

  private static Case decimal(int precision, int scale, String value, String expected) {
    return new Case(
        "'type':'bytes','name':'org.apache.kafka.connect.data.Decimal','parameters':{'connect.decimal.precision':'%d','scale':'%d'}"
            .formatted(precision, scale),
        "{'type':'bytes','logicalType':'decimal','precision':%d,'scale':%d}"
            .formatted(precision, scale),
        value,
        expected);
  }

  private static Case struct(
      String name, String number, String bytes, String value, String expected) {
    return new Case(
        "'type':'struct','name':'io.debezium.data.%s','fields':[{'field':'%s','type':'int32'},{'field':'%s','type':'bytes'}]"
            .formatted(name, number, bytes),
        "{'type':'record','name':'io.debezium.data.%s','fields':[{'name':'%s','type':'int'},{'name':'%s','type':'bytes'}]}"
            .formatted(name, number, bytes),
        value,
        expected);
  }

  private static Case array(Case item, String expected) {
    return new Case(
        "'type':'array','items':{" + item.connect() + "}",
        "{'type':'array','items':" + item.avro() + "}",
        "[" + item.value() + "]",
        expected);
  }

  @Test
  void everyWayInAgrees() throws Exception {
    try (TestRegistry registry = new TestRegistry(SharedKafka.bootstrapServers());
        TestNode node = registry.startNode()) {
      String json = Unused.name("json");
      SharedKafka.topics().produce(json, connectJson());
      node.sql(
          "CREATE TABLE json_source (c0 INT PRIMARY KEY) PARTITIONS 1 WITH (KAFKA_TOPIC = '"
              + json
              + "', ON_UNKNOWN_FIELD = 'add')");
      String avro = Unused.name("avro");
      SharedKafka.topics().produce(avro, avroMessage(registry, avro));
      node.sql(
          "CREATE TABLE avro_source (PRIMARY KEY (c0)) PARTITIONS 1 WITH (KAFKA_TOPIC = '"
              + avro
              + "', VALUE_FORMAT = 'avro')");
      try (JsonConverter converter = new JsonConverter()) {
        converter.configure(Map.of("replace.null.with.default", "false"), false);
        sink(node, "sink_of_structs", converter.toConnectData("t", connectJson()));
      }
      sink(node, "sink_of_bytes", new SchemaAndValue(null, connectJson()));
      node.run(LoadCommand::new, "--create", "--key", "c0", "loaded", avroFile()).assertDone();

      for (String table :
          List.of("json_source", "avro_source", "sink_of_structs", "sink_of_bytes", "loaded")) {
        assertThat(columnsOf(node, table))
            .as(table)
            .containsExactlyElementsOf(CASES.stream().map(Case::expected).toList());
      }
    }
  }

  /** The type and the value of each column. The first read waits for a source to add them. */
  private static List<String> columnsOf(TestNode node, String table) {
    assertThat(node.freshRows("SELECT c0 FROM " + table)).as(table).hasSize(1);
    Result result = node.client().sql(SqlRequest.of("SELECT * FROM " + table).fresh());
    return IntStream.range(0, result.columns().size())
        .mapToObj(
            i -> {
              Object value = result.rows().get(0).get(i);
              return result.columns().get(i).type()
                  + " "
                  + (value instanceof BigDecimal number
                      ? number.stripTrailingZeros().toPlainString()
                      : value);
            })
        .toList();
  }

  /** Joins one part for each case, in which $ stands for its column's name. */
  private static String each(Function<Case, String> part) {
    return IntStream.range(0, CASES.size())
        .mapToObj(i -> part.apply(CASES.get(i)).replace("$", "c" + i).replace('\'', '"'))
        .collect(joining(","));
  }

  private static byte[] connectJson() {
    return "{\"schema\":{\"type\":\"struct\",\"fields\":[%s]},\"payload\":{%s}}"
        .formatted(
            each(type -> "{'field':'$'," + type.connect() + "}"),
            each(type -> "'$':" + type.value().replaceAll("[<>]", "'")))
        .getBytes(UTF_8);
  }

  private static Schema avroSchema() {
    return new Schema.Parser()
        .parse(
            "{\"type\":\"record\",\"name\":\"Row\",\"fields\":[%s]}"
                .formatted(each(type -> "{'name':'$','type':" + type.avro() + "}")));
  }

  /** Avro's JSON has a character for each byte. */
  private static Object avroRecord(Schema schema) throws IOException {
    String[] parts = ("{" + each(type -> "'$':" + type.value()) + "}").split("[<>]", -1);
    for (int i = 1; i < parts.length; i += 2) {
      parts[i] =
          JSON.writeValueAsString(new String(Base64.getDecoder().decode(parts[i]), ISO_8859_1));
    }
    return new GenericDatumReader<>(schema)
        .read(null, DecoderFactory.get().jsonDecoder(schema, String.join("", parts)));
  }

  private static byte[] avroMessage(TestRegistry registry, String topic) throws IOException {
    Schema schema = avroSchema();
    ByteArrayOutputStream message = new ByteArrayOutputStream();
    message.write(registry.register(topic + "-value", schema.toString()));
    new GenericDatumWriter<>(schema)
        .write(avroRecord(schema), EncoderFactory.get().directBinaryEncoder(message, null));
    return message.toByteArray();
  }

  private static Path avroFile() throws IOException {
    Schema schema = avroSchema();
    Path path = Unused.path();
    try (DataFileWriter<Object> file = new DataFileWriter<>(new GenericDatumWriter<>())) {
      file.create(schema, Files.newOutputStream(path)).append(avroRecord(schema));
    }
    return path;
  }

  /** Without a reporter of errant records, the task throws for any that it cannot write. */
  static void sink(TestNode node, String table, SchemaAndValue value) {
    HaliteSinkTask task = new HaliteSinkTask();
    task.initialize(
        (SinkTaskContext)
            Proxy.newProxyInstance(
                TypeMappingTest.class.getClassLoader(),
                new Class<?>[] {SinkTaskContext.class},
                (context, method, arguments) -> null));
    task.start(
        Pairs.of(
            "halite.url=" + node.url(),
            "consumer.override.isolation.level=read_committed",
            "auto.create=true",
            "key.columns=c0"));
    task.put(List.of(new SinkRecord(table, 0, null, null, value.schema(), value.value(), 0)));
    task.preCommit(Map.of());
    task.put(List.of());
    task.stop();
  }
}
