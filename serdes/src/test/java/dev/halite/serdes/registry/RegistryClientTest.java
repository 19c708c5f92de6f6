package dev.halite.serdes.registry;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.halite.config.errors.ErrorCode;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RegistryClientTest {
  @AutoClose private final FakeRegistry registry = new FakeRegistry();

  @Test
  void retriesAPassingFailure() {
    int id = registry.add("'int'");
    registry.failures.addAll(List.of(503, 429));
    assertThat(registry.client().byId(id, "t-value")).map(SchemaText::text).contains("\"int\"");
  }

  @Test
  void failsOverToTheNextUrl() {
    try (FakeRegistry broken = new FakeRegistry()) {
      broken.failures.addAll(List.of(500, 500, 500, 500));
      RegistryClient client =
          new RegistryClient(Map.of("url", broken.url() + ", " + registry.url()), () -> null);
      assertThat(client.byId(registry.add("'int'"), "t-value")).isPresent();
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {200, 401, 404, 500})
  void onlyTheRegistrysOwnWordMeansThatASchemaIsMissing(int status) {
    assertThat(registry.client().byId(9, "t-value")).isEmpty();
    registry.failures.addAll(List.of(status, status, status));
    assertThatThrownBy(() -> registry.client().byId(9, "t-value"))
        .hasFieldOrPropertyWithValue("code", ErrorCode.UNAVAILABLE);
  }

  @Test
  void sendsCredentialsAndEscapesSubjects() {
    new RegistryClient(Map.of("url", registry.url(), "auth.basic", "a:b"), () -> null)
        .latest("x/y z");
    new RegistryClient(Map.of("url", registry.url() + "/api", "auth.bearer", "t"), () -> null)
        .byId(1, "t-value");
    assertThat(registry.requests)
        .containsExactly(
            "/subjects/x%2Fy%20z/versions/latest Basic YTpi", "/api/schemas/ids/1 Bearer t");
  }

  @Test
  void refusesSettingsThatCannotWork() {

    assertThatThrownBy(
            () -> new RegistryClient(Map.of("url", "http://a:secret@localhost"), () -> null))
        .hasMessageContaining("registry.auth.basic")
        .hasMessageNotContaining("secret");
  }
}
