package dev.halite.serdes.schemas;

import static dev.halite.serdes.registry.SchemaText.JSON;
import static dev.halite.serdes.registry.SchemaText.PROTOBUF;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.primitives.Bytes;
import com.google.common.primitives.Longs;
import dev.halite.config.sources.SourceOptions.Format;
import dev.halite.config.sources.TopicTraits.KeyForm;
import dev.halite.serdes.events.Event;
import dev.halite.serdes.events.Feed;
import dev.halite.serdes.registry.FakeRegistry;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Keys and values that only look as if they had a schema, and those that hide one. */
class SchemaDetectionTest {
  @AutoClose private final FakeRegistry registry = new FakeRegistry();
  private final byte[] keyId =
      registry.register("elsewhere", PROTOBUF, "syntax = 'proto3'; message K { int64 id = 1; }");
  private final byte[] key = Bytes.concat(keyId, new byte[] {0, 8, 7});

  private Feed feed(String columns) {
    return new Feed(1, columns).withRegistry(registry);
  }

  private byte[] registered(String json) {
    return Bytes.concat(registry.register("topic-value", JSON, "{}"), Feed.bytes(json));
  }

  @Test
  void aKeyWithAKnownSchemaIdIsNotTakenForAnInteger() {
    String change = "{'before': null, 'after': {'id': 7}, 'source': {}, 'op': 'c'}";
    for (byte[] value : new byte[][] {registered("{}"), registered(change), null}) {
      assertThat(feed("id BIGINT").read(key, value)).contains("KEY_FORMAT = 'registry'");
    }
    assertThat(feed("id BIGINT").read(Longs.toByteArray(1L << 40), registered("{}")))
        .isEqualTo("MERGE [1099511627776]");
    Feed known = feed("id BIGINT");
    known.traits = known.traits.with(KeyForm.BINARY);
    assertThat(known.read(key, registered("{}"))).isEqualTo("MERGE [16779271]");
    Feed declared = feed("id BIGINT");
    declared.valueFormat = Format.AVRO;
    assertThat(declared.read(key, registered("{}"))).isEqualTo("MERGE [16779271]");
  }

  @Test
  void integerKeysBesidePlainValuesNeedNoRegistry() {
    Feed feed = feed("id BIGINT");
    assertThat(feed.read(null, Feed.bytes("{'id': 1}"))).isEqualTo("MERGE [1]");
    assertThat(feed.read(key, null)).isEqualTo("DELETE [16779271]");
    assertThat(feed("id BIGINT").read(key, Feed.bytes("{}"))).isEqualTo("MERGE [16779271]");
    assertThat(registry.requests).isEmpty();
  }

  @Test
  void copiedHeadersLeavePlainRecordsAsTheyAre() {
    byte[] id = Bytes.concat(keyId, new byte[1]);
    for (Map<String, byte[]> headers :
        List.of(
            Map.of("__key_schema_id", id),
            Map.of("__key_schema_id", id, "__value_schema_id", id))) {
      for (String value : new String[] {"{'n': 1}", "[{'n': 1}]", " [{'n': 1}]\n", null}) {
        Feed feed = feed("id VARCHAR, n INT");
        assertThat(
                feed.show(
                    feed.decode(
                        new Event(Feed.bytes("order-1"), Feed.bytes(value), headers, 0, 0))))
            .isEqualTo(value == null ? "DELETE [order-1]" : "MERGE [order-1] n=1");
      }
    }
  }
}
