package dev.halite.config.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SettingsTest {
  @Test
  void theEnvironmentOverridesTheFileAndTheCommandLineOverridesBoth() {
    Settings settings =
        Settings.of(
            Map.of("stream.threads", "2", "standby.replicas", "2", "replication.factor", "2 "),
            Map.of(
                "HALITE_STREAM_THREADS", "3", "HALITE_STANDBY_REPLICAS", "3", "HALITE_HOME", "/"),
            Map.of("stream.threads", "4"));

    assertThat(settings.get(Setting.STREAM_THREADS)).isEqualTo(4);
    assertThat(settings.get(Setting.STANDBY_REPLICAS)).isEqualTo(3);
    assertThat(settings.get(Setting.REPLICATION_FACTOR)).isEqualTo(2);
    assertThat(settings.get(Setting.COMMIT_INTERVAL)).isEqualTo(Duration.ofMillis(100));
    assertThat(settings.find(Setting.CLUSTER_SECRET)).isEmpty();
  }

  @Test
  void anUnknownSettingNamesTheClosestKnownOne() {
    assertThatThrownBy(() -> Settings.of(Map.of("standby.replica", "2")))
        .hasMessageStartingWith(
            "There is no setting standby.replica. Did you mean standby.replicas?");
  }

  @ParameterizedTest
  @CsvSource({"1000,1000", "64k,65536", "512MB,536870912", "2 GiB,2147483648"})
  void sizesTakeUnits(String text, long bytes) {
    assertThat(
            Settings.of(Map.of("memory.max.bytes", text))
                .find(Setting.MEMORY_MAX_BYTES)
                .orElseThrow())
        .isEqualTo(bytes);
  }

  @ParameterizedTest
  @CsvSource({
    "memory.max.bytes,lots",
    "memory.max.bytes,999999999999999g",
    "family.max.bytes,13MB",
    "stream.threads,0",
    "auth.disabled,yes",
    "advertised.url,node1:7070",
    "advertised.url,http://user:hunter2@node1",
    "commit.interval.ms,1s"
  })
  void aValueThatDoesNotFitIsRefusedAtOnceAndNotRepeated(String name, String text) {
    assertThatThrownBy(() -> Settings.of(Map.of(name, text)))
        .hasMessageContaining(name)
        .hasMessageNotContaining(text);
  }

  @Test
  void clientsGetTheirSettingsWithoutThePrefixAndNoValuePrints() {
    Settings settings =
        Settings.of(
            Map.of("registry.auth.basic", "me:hunter2"),
            Map.of("HALITE_KAFKA_SSL_KEY_PASSWORD", "hunter2"),
            Map.of());

    assertThat(settings.kafka()).isEqualTo(Map.of("ssl.key.password", "hunter2"));
    assertThat(settings.registry()).isEqualTo(Map.of("auth.basic", "me:hunter2"));
    assertThat(settings.toString()).doesNotContain("hunter2");
  }
}
