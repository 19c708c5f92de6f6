package dev.halite.serdes.protobuf;

import static dev.halite.serdes.registry.SchemaText.PROTOBUF;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.primitives.Bytes;
import com.google.protobuf.ByteString;
import com.google.protobuf.DynamicMessage;
import com.google.protobuf.TextFormat;
import com.google.protobuf.UnknownFieldSet;
import dev.halite.config.sources.SourceOptions.Format;
import dev.halite.config.sources.TopicTraits;
import dev.halite.serdes.events.Event;
import dev.halite.serdes.events.Feed;
import dev.halite.serdes.registry.FakeRegistry;
import dev.halite.serdes.registry.RegistryClient;
import dev.halite.serdes.registry.SchemaBundle;
import dev.halite.serdes.registry.SchemaText;
import dev.halite.serdes.registry.SchemaText.Reference;
import dev.halite.serdes.schemas.RegistryPayloads;
import java.io.IOException;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Protobuf records through a source that has no option for its format. */
class ProtobufEventsTest {
  private static final String PROTO3 = "syntax = 'proto3';\n";

  @AutoClose private final FakeRegistry registry = new FakeRegistry();

  private Feed feed(String columns) {
    return new Feed(1, columns).withRegistry(registry);
  }

  private static byte[] hex(String digits) {
    return HexFormat.of().parseHex(digits.replace(" ", ""));
  }

  private byte[] record(String schema, String digits, Reference... references) {
    return Bytes.concat(
        registry.register("topic-value", PROTOBUF, schema, references), hex(digits));
  }

  /**
   * Has protobuf-java encode the schema's first message, which is given in Protobuf's text format.
   */
  private byte[] written(String schema, String message) throws IOException {
    DynamicMessage.Builder builder =
        DynamicMessage.newBuilder(
            ProtoLinker.link(
                    SchemaBundle.of(
                        new SchemaText(PROTOBUF, schema, List.of()), reference -> Optional.empty()))
                .getMessageTypes()
                .get(0));
    TextFormat.merge(message, builder);
    return Bytes.concat(record(schema, "00"), builder.build().toByteArray());
  }

  private String inferredColumns() {
    return feed("id INT").inferredColumns(registry).entrySet().stream()
        .map(column -> column.getKey() + " " + column.getValue())
        .collect(Collectors.joining(", "));
  }

  @Test
  void absentFieldsAreDefaultsUnlessTheirAbsenceCanBeTold() {
    String schema =
        PROTO3
            + """
            message M {
              int32 id = 1; bool flag = 2; optional bool maybe = 3;
              oneof either { string a = 4; uint64 b = 5; }
              E kind = 6; repeated string tags = 7; map<int32, M> more = 8; M next = 9;
              enum E { FIRST = 0; }
            }\
            """;
    String columns =
        "id INT, flag BOOLEAN, maybe BOOLEAN, a VARCHAR, b DECIMAL(20,0), kind VARCHAR, tags JSON,"
            + " more JSON, next JSON";
    assertThat(feed(columns).read(null, record(schema, "00")))
        .isEqualTo(
            "MERGE [0] flag=false maybe=NULL a=NULL b=NULL kind=FIRST tags=[] more={} next=NULL");
    assertThat(
            feed(columns)
                .read(null, record(schema, "00 1800 220161 28ffffffffffffffffff01 3007 7801")))
        .contains("maybe=false a=NULL b=18446744073709551615 kind=7 ");
    assertThat(inferredColumns()).isEqualTo(columns);
    assertThat(
            feed("id INT, n INT, s VARCHAR, none INT, e VARCHAR")
                .read(
                    null,
                    record(
                        "message M { required int32 id = 1; optional int32 n = 2 [default = -5];"
                            + " optional string s = 3 [default = 'x']; optional int32 none = 4;"
                            + " optional E e = 5 [default = B]; enum E { A = 1; B = 2; } }",
                        "00 0801")))
        .isEqualTo("MERGE [1] n=-5 s=x none=NULL e=B");
  }

  @Test
  void wellKnownTypesNeedNoReferenceAndAreSingleValues() throws IOException {
    String schema =
        PROTO3
            + """
            import "google/protobuf/timestamp.proto"; import "google/protobuf/duration.proto";
            import "google/protobuf/wrappers.proto"; import "google/protobuf/struct.proto";
            import "google/protobuf/field_mask.proto"; import "google/type/date.proto";
            import "google/type/timeofday.proto"; import "google/type/latlng.proto";
            import "confluent/meta.proto"; import "confluent/type/decimal.proto";
            message M {
              google.protobuf.Int32Value id = 1;
              google.protobuf.Timestamp at = 2;
              google.protobuf.Duration took = 3;
              google.protobuf.StringValue note = 4;
              google.protobuf.Struct doc = 5;
              google.protobuf.FieldMask mask = 6;
              google.type.Date day = 7;
              google.type.TimeOfDay clock = 8;
              google.type.LatLng place = 9;
              confluent.type.Decimal price = 10 [(confluent.field_meta) = {
                params: [{key: "precision", value: "8"}, {key: "scale", value: "2"}]
              }];
              confluent.type.Decimal tax = 11 [(confluent.field_meta).params = {key: "scale", value: "1"}];
              confluent.type.Decimal free = 12;
            }\
            """;
    String columns =
        "id INT, at TIMESTAMP, took DECIMAL(21,9), note VARCHAR, doc JSON, mask VARCHAR, day DATE,"
            + " clock TIME, place JSON, price DECIMAL(8,2), tax DECIMAL(76,1), free DECIMAL(76,30)";
    byte[] value =
        written(
            schema,
            """
            id {} at { seconds: -1 nanos: 123456789 } took { seconds: -1 nanos: -500000000 }
            doc { fields { key: "a" value { list_value {
              values { number_value: 1 } values { number_value: 1.5 } values { null_value: NULL_VALUE } values { struct_value {} }
            } } } }
            mask { paths: "a.b" paths: "c" } day { year: 2024 month: 2 day: 29 } clock { hours: 7 nanos: 1999 }
            place { latitude: 59.9 } price { value: "\\377\\001" scale: 2 } tax {}\
            """);
    assertThat(feed(columns).read(null, value))
        .isEqualTo(
            "MERGE [0] at=1969-12-31T23:59:59.123456Z took=-1.500000000 note=NULL"
                + " doc={'a':[1,1.5,null,{}]} mask=a.b,c day=2024-02-29 clock=07:00:00.000001"
                + " place={'latitude':59.9,'longitude':0.0} price=-2.55 tax=0.0 free=NULL");
    assertThat(inferredColumns()).isEqualTo(columns);
    assertThat(feed(columns).read(null, written(schema, "id {} at { seconds: 999999999999 }")))
        .contains("Rejected", "years 1 to 9999");
    assertThat(
            feed("id INT, day VARCHAR")
                .read(null, written(schema, "id {} day { month: 5 day: 17 }")))
        .isEqualTo("MERGE [0] day=0000-05-17");
  }

  @Test
  void importsAreFollowedThroughPublicOnes() {
    registry.register("inner", PROTOBUF, PROTO3 + "package p.q; message Inner { sint32 n = 1; }");
    registry.register(
        "relay",
        PROTOBUF,
        PROTO3 + "import public 'p/inner.proto';",
        new Reference("p/inner.proto", "inner", 1));
    String schema =
        PROTO3 + "package p; import 'relay.proto'; message M { int32 id = 1; q.Inner inner = 2; }";
    Feed feed = feed("id INT, inner JSON");
    assertThat(
            feed.read(
                null, record(schema, "00 0801 12020801", new Reference("relay.proto", "relay", 1))))
        .isEqualTo("MERGE [1] inner={'n':-1}");
    assertThat(feed.read(null, record(schema, "00")))
        .contains("Rejected", "q.Inner", "references for its imports relay.proto");
    assertThat(
            feed.read(
                null,
                record(
                    PROTO3 + "import 'relay.proto';",
                    "00",
                    new Reference("relay.proto", "topic-value", 1))))
        .contains("Rejected", "imports itself");
  }

  @Test
  void theMessageIsNamedAfterTheIdOrInTheHeader() {
    String schema =
        PROTO3
            + "message A { int32 other = 1; } message B { map<string, string> m = 1; message C {"
            + " int32 id = 1; } }";
    Feed feed = feed("id INT");
    assertThat(feed.read(null, record(schema, "040200 0807"))).isEqualTo("MERGE [7]");
    Map<String, byte[]> headers = Map.of("__value_schema_id", record(schema, "040200"));
    assertThat(feed.show(feed.decode(new Event(null, hex("0807"), headers, 0, 0))))
        .isEqualTo("MERGE [7]");
    assertThat(feed.show(feed.decode(new Event(null, new byte[0], headers, 0, 0))))
        .isEqualTo("MERGE [0]");
    for (String indexes : List.of("0204", "01", "040202", "feffffff0f02")) {
      assertThat(feed.read(null, record(schema, indexes + "0807")))
          .contains("Rejected", "name no message");
    }
    assertThatThrownBy(this::inferredColumns)
        .hasMessageContainingAll("topic-value", "A, B", "Declare the columns");
    registry.register(
        "topic-value",
        PROTOBUF,
        PROTO3 + "message A { int32 other = 1; } message B { A a = 1; B b = 2; }");
    assertThat(inferredColumns()).isEqualTo("a JSON, b JSON");
  }

  @Test
  void aKeyIsReadByItsSchemaOnlyIfTheTopicHasASubjectForKeys() {
    byte[] value = record(PROTO3 + "message V { int32 n = 1; }", "00 0805");
    byte[] key =
        Bytes.concat(
            registry.register("elsewhere", PROTOBUF, PROTO3 + "message K { int64 id = 1; }"),
            hex("00 0807"));
    assertThat(feed("id BIGINT, n INT").read(key, value))
        .contains("Rejected", "KEY_FORMAT = 'registry'");
    assertThat(feed("id VARCHAR, n INT").read("plain".getBytes(UTF_8), value))
        .isEqualTo("MERGE [plain] n=5");
    assertThat(feed("id VARCHAR").read(Bytes.concat(key, hex("0807")), value))
        .contains("Rejected", "KEY_FORMAT = 'registry'");
    assertThat(feed("id BIGINT").withFormat(Format.REGISTRY, registry).read(key, null))
        .isEqualTo("DELETE [7]");

    registry.register("topic-key", PROTOBUF, PROTO3 + "message K { int64 id = 1; }");
    Feed feed = feed("id BIGINT, n INT");
    assertThat(feed.read(key, value)).isEqualTo("MERGE [7] n=5");
    assertThat(feed.read(key, null)).isEqualTo("DELETE [7]");
    assertThat(feed.traits).isEqualTo(TopicTraits.UNKNOWN);
    assertThat(inferredColumns()).isEqualTo("id BIGINT, n INT");
  }

  @Test
  void plainJsonIsStillReadAndNeedsNoRegistry() {
    Feed feed = feed("id INT");
    assertThat(feed.read("1", "{'id': 1}")).isEqualTo("MERGE [1]");
    assertThat(registry.requests).isEmpty();
    byte[] value = record(PROTO3 + "message V { int32 id = 1; }", "00");
    Map<String, byte[]> copied = Map.of("__value_schema_id", value);
    assertThat(feed.show(feed.decode(new Event(null, Feed.bytes("{'id': 1}"), copied, 0, 0))))
        .isEqualTo("MERGE [1]");
    feed.avro = new RegistryPayloads(new RegistryClient(Map.of(), () -> null), "topic", Feed.CLOCK);
    assertThat(feed.read(null, value)).contains("Rejected", "registry.url");
  }

  @Test
  void whatIsNotBuiltOrTooLargeIsRefused() {
    Feed feed = feed("id INT");
    String tree =
        PROTO3 + "message M { int32 id = 1; M next = 2; string s = 3; repeated M %s = 4; }";
    ByteString deep = ByteString.EMPTY;
    for (int level = 0; level < 200; level++) {
      deep = UnknownFieldSet.newBuilder().mergeLengthDelimitedField(2, deep).build().toByteString();
    }
    Map<String, byte[]> refusals = new LinkedHashMap<>();
    refusals.put(
        "128 levels", Bytes.concat(record(tree.formatted("all"), "00"), deep.toByteArray()));
    refusals.put("64 MB", record(tree.formatted("n".repeat(500)), "00" + "2200".repeat(100_000)));
    refusals.put("invalid UTF-8", record(tree.formatted("all"), "00 1a01ff"));
    refusals.put("field id is not encoded", record(tree.formatted("all"), "00 0a00"));
    refusals.put(
        "extensions are not read", record("message M { extensions 5 to max; }", "00 2801"));
    refusals.put("groups are not read", record("message M { optional group G = 1 {} }", "00"));
    refusals.put("64 levels", record("message M { /* } */ option x = '}';".repeat(50_000), "00"));
    refusals.put("4 MB", record(" ".repeat(5 << 20), "00"));
    refusals.put("512 characters", record("package " + "a.".repeat(100_000) + "a;", "00"));
    refusals.put("edition", record("edition = '2023'; message M {}", "00"));
    refusals.forEach(
        (reason, value) -> assertThat(feed.read(null, value)).contains("Rejected", reason));
  }
}
