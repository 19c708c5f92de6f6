package dev.halite.serdes.schemas;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.primitives.Bytes;
import com.google.common.primitives.Ints;
import dev.halite.config.errors.HaliteException;
import dev.halite.serdes.events.Event;
import dev.halite.serdes.events.PayloadReader;
import dev.halite.serdes.events.PayloadReader.Part;
import dev.halite.serdes.registry.FakeRegistry;
import dev.halite.serdes.registry.SchemaText.Reference;
import java.time.Instant;
import java.util.HexFormat;
import java.util.Map;
import java.util.function.Function;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** How a payload's schema is found. */
class RegistryPayloadsTest {
  private static final long LONG_AGO = 1000;

  @AutoClose private final FakeRegistry registry = new FakeRegistry();
  private volatile Instant now = Instant.parse("2024-06-10T00:00:00Z");
  private final Function<String, RegistryPayloads> readers =
      RegistryPayloads.byTopic(registry.client(), () -> now);
  private final PayloadReader orders = readers.apply("orders");

  private static String read(PayloadReader reader, Part part, int id, String hex, long time) {
    byte[] bytes = Bytes.concat(new byte[] {0}, Ints.toByteArray(id), HexFormat.of().parseHex(hex));
    try {
      return String.valueOf(reader.read(new Event(bytes, bytes, Map.of(), time, 0), part));
    } catch (HaliteException problem) {
      return problem.code() + " " + problem.getMessage();
    }
  }

  private String read(int id, long time) {
    return read(orders, Part.VALUE, id, "02", time);
  }

  private static String colors(String symbols) {
    return "{'type': 'enum', 'name': 'Color', 'symbols': [" + symbols + "]}";
  }

  @Test
  void theFirstOfTwoVersionsOfANameServesBoth() {
    Reference older = new Reference("Color", "color", 1);
    Reference newer = new Reference("Color", "color", 2);
    Reference paint = new Reference("Paint", "paint", 1);
    registry.serve("/subjects/color/versions/1", colors("'RED', 'GREEN'"));
    registry.serve("/subjects/color/versions/2", colors("'RED', 'BLUE', 'GREEN'"));
    registry.serve(
        "/subjects/paint/versions/1",
        "{'type': 'record', 'name': 'Paint', 'fields': [{'name': 'color', 'type': 'Color'}]}",
        older);
    String either = "['Color', 'Paint']";

    assertThat(read(orders, Part.VALUE, registry.add(either, paint, newer), "0002", 0))
        .isEqualTo("GREEN");
    assertThat(read(orders, Part.VALUE, registry.add(either, newer, paint), "0002", 0))
        .isEqualTo("BLUE");
  }

  @Test
  void namesThatTheSchemaRepeatsCountAgainstTheBudgetOfARecord() {
    String array =
        "{'type': 'array', 'items': {'type': 'record', 'name': 'R', 'fields': [{'name': '%s',"
            + " 'type': 'boolean'}]}}";
    // 200,000 items of one byte.
    String items = "80b518" + "01".repeat(200_000) + "00";
    assertThat(read(orders, Part.VALUE, registry.add(array.formatted("n")), items, 0))
        .startsWith("[");
    assertThat(read(orders, Part.VALUE, registry.add(array.formatted("n".repeat(200))), items, 0))
        .startsWith("LIMIT_EXCEEDED")
        .contains("64 MB");
  }

  @Test
  void oneIdNamesAnotherSchemaInEachContext() {
    registry.serve("/schemas/ids/1", "'boolean'");
    registry.serve("/schemas/ids/1?subject=orders-key", "'long'");
    registry.serveFrom(
        ":.eu:orders-value",
        "/schemas/ids/1?subject=orders-value",
        "['Color']",
        new Reference("Color", "color", 1));
    registry.serve("/subjects/color/versions/1", colors("'RED', 'GREEN'"));
    registry.serve("/subjects/%3A.eu%3Acolor/versions/1", colors("'ROT', 'GRUEN'"));

    assertThat(read(orders, Part.VALUE, 1, "0002", 0)).isEqualTo("GRUEN");
    assertThat(read(orders, Part.KEY, 1, "02", 0)).isEqualTo("1");
    assertThat(read(readers.apply("other"), Part.VALUE, 1, "01", 0)).isEqualTo("true");
  }

  @Test
  void aSchemaOrAReferenceThatAReplicaLacksIsAwaited() {
    assertThat(read(orders, Part.VALUE, 7, "0002", LONG_AGO))
        .startsWith("UNAVAILABLE")
        .contains("schema 7");
    now = now.plus(ReplicaLag.GRACE).minusMillis(1);
    registry.serve("/schemas/ids/7", "['Color']", new Reference("Color", "color", 1));
    Awaitility.await()
        .until(
            () -> {
              assertThat(read(orders, Part.VALUE, 7, "0002", LONG_AGO)).startsWith("UNAVAILABLE");
              return registry.requests.toString().contains("color");
            });

    registry.serve("/subjects/color/versions/1", colors("'RED', 'GREEN'"));
    Awaitility.await().until(() -> read(orders, Part.VALUE, 7, "0002", LONG_AGO), "GREEN"::equals);
  }

  @Test
  void aBacklogOfBadIdsWaitsOnce() {
    assertThat(read(100, LONG_AGO)).startsWith("UNAVAILABLE");
    now = now.plus(ReplicaLag.GRACE);
    for (int id = 100; id < 120; id++) {
      assertThat(read(id, LONG_AGO)).startsWith("INVALID_VALUE").contains("no schema " + id);
      now = now.plus(ReplicaLag.GRACE);
    }

    assertThat(read(100, now.toEpochMilli()))
        .as("a new record of an id that is known to be bad")
        .startsWith("INVALID_VALUE");
    assertThat(read(200, now.toEpochMilli()))
        .as("a new record of a new id")
        .startsWith("UNAVAILABLE");
    assertThat(read(readers.apply("other"), Part.VALUE, 100, "02", LONG_AGO))
        .as("another topic")
        .startsWith("UNAVAILABLE");
    now = now.plus(ReplicaLag.DISTRUST);
    assertThat(read(201, LONG_AGO)).as("after a quiet time").startsWith("UNAVAILABLE");
  }
}
