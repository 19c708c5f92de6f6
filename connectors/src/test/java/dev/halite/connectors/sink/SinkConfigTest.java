package dev.halite.connectors.sink;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.halite.testkit.Pairs;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.config.ConfigValue;
import org.apache.kafka.connect.connector.ConnectRecord;
import org.junit.jupiter.api.Test;

class SinkConfigTest {
  private static final String URL = "http://127.0.0.1:7070";
  private static final String ISOLATION = "consumer.override.isolation.level";

  @Test
  void validationNamesEverySettingAtFault() {
    assertThat(faults(Map.of())).containsExactlyInAnyOrder("halite.url", ISOLATION);
    assertThat(faults(Map.of("halite.url", URL, ISOLATION, "read_committed"))).isEmpty();
    assertThat(
            faults(
                Pairs.of(
                    "halite.url=host:1",
                    ISOLATION + "=read_uncommitted",
                    "topic.table.map=a:b,a:c",
                    "on.unknown.field=drop",
                    "batch.size=0")))
        .containsExactlyInAnyOrder(
            "halite.url", ISOLATION, "topic.table.map", "on.unknown.field", "batch.size");
  }

  @Test
  void aMappedTopicOverridesTheFormat() {
    SinkConfig config =
        new SinkConfig(
            Pairs.of(
                "halite.url=" + URL,
                ISOLATION + "=read_committed",
                "table.name.format=raw_${topic}",
                "topic.table.map=a.b : c"));

    assertThat(config.tableOf("a.b")).isEqualTo("c");
    assertThat(config.tableOf("shop.order-lines")).isEqualTo("raw_shop_order_lines");
  }

  @Test
  void aTaskOfAStoredConnectorThatWouldReadAbortedRecordsDoesNotStart() {
    assertThatThrownBy(() -> new HaliteSinkTask().start(Map.of("halite.url", URL)))
        .hasMessageContaining(ISOLATION);
  }

  @Test
  void aWorkerWhoseRecordsLackTheirOriginalPlaceIsTooOld() {
    assertThatThrownBy(() -> ConnectVersion.require(ConnectRecord.class))
        .hasMessageContaining("Connect 3.6 or later");
  }

  private static List<String> faults(Map<String, String> settings) {
    return new HaliteSinkConnector()
        .validate(settings).configValues().stream()
            .filter(value -> !value.errorMessages().isEmpty())
            .map(ConfigValue::name)
            .toList();
  }
}
