package dev.halite.topology.streams;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.URI;
import org.apache.kafka.streams.state.HostInfo;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StreamsSettingsTest {
  @ParameterizedTest
  @CsvSource({
    "http://[::1]:7070, [::1]:7071, http://[::1]:7071",
    "http://[::1]:7070, [::1]:7070, http://[::1]:7070",
    "https://[::1], [::1]:443, https://[::1]",
    "https://one, one:443, https://one",
    "http://127.0.0.1:7070, two:7070, http://two:7070"
  })
  void aNodeIsFoundAtTheAddressThatItGaveToStreams(URI self, String endpoint, URI expected) {
    assertThat(StreamsSettings.urlOf(HostInfo.buildFromEndpoint(endpoint), self))
        .isEqualTo(expected);
  }
}
