package dev.halite.server.security;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.halite.config.settings.Settings;
import dev.halite.server.testing.Certificates;
import dev.halite.server.testing.Http;
import dev.halite.server.testing.TestNode;
import dev.halite.sql.requests.Permissions;
import dev.halite.sql.requests.Permissions.Role;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ListenerSecurityTest {
  @Test
  void anOpenAddressNeedsAChoice() {
    assertThatThrownBy(() -> exposure(Map.of("http.host", "0.0.0.0")))
        .hasMessageContainingAll("auth.tokens.file", "auth.disabled");
    assertThat(exposure(Map.of("http.host", "0.0.0.0", "auth.disabled", "true")).tokens())
        .isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "127.0.0.1:7070,",
    "LOCALHOST:7070,http://localhost:7070",
    "[::1]:7070,http://[::1]:7070",
    "proxy.example,",
    "127.0.0.1:7070,https://proxy.example"
  })
  void programsAndTheNodesOwnPagesGetThrough(String host, String origin) {
    OriginGuard guard = exposure(Map.of("http.allowed.hosts", "Proxy.example")).origins();

    assertThatCode(() -> guard.check(host, origin)).doesNotThrowAnyException();
  }

  @ParameterizedTest
  @CsvSource({
    "127.0.0.1:7070,https://other.example",
    "127.0.0.1:7070,null",
    "localhost:7070,http://localhost:3000",
    "other.example:7070,",
    "other.example:7070,http://other.example:7070",
    "127.0.0.1.other.example,"
  })
  void otherSitesPagesDoNot(String host, String origin) {
    assertThatThrownBy(() -> exposure(Map.of()).origins().check(host, origin))
        .hasMessageContaining("http.allowed.hosts");
  }

  @Test
  void aRunningNodeRefusesAnotherOrigin() {
    Http stranger = TestNode.shared().http().with("Origin", "https://other.example");
    assertThat(stranger.sql("SELECT 1").outcome()).isEqualTo("403 FORBIDDEN");
  }

  @Test
  void theLinesOfOneTokenAddUp() {
    Permissions permissions =
        Tokens.parse(
                List.of(
                    "# a comment",
                    "",
                    "0123456789abcdef read",
                    "0123456789abcdef\tWRITE  shop, Billing"))
            .permissionsOf("0123456789abcdef")
            .orElseThrow();

    assertThat(permissions.allows(Role.READ, null)).isTrue();
    assertThat(permissions.allows(Role.WRITE, "billing")).isTrue();
    assertThat(permissions.allows(Role.WRITE, "other")).isFalse();
    assertThat(permissions.allows(Role.WRITE, null)).isFalse();
    assertThat(permissions.allows(Role.ADMIN, "shop")).isFalse();
  }

  @ParameterizedTest
  @CsvSource({
    "shop.orders, shop, true",
    "shop., Billing, true",
    "orders, shop, true",
    "a-x-b-a, shop, true",
    "a-b-a, shop, false",
    "shopXorders, shop, false",
    "my.shop.orders, shop, false",
    "orders2, shop, false",
    "Orders, shop, false",
    "payroll, shop, false",
    "orders, bare, false",
    "orders, written, false"
  })
  void anAdminLineGivesItsTopicsToItsDatabases(String topic, String database, boolean reached) {
    Tokens tokens =
        Tokens.parse(
            List.of(
                "0123456789abcdef admin shop, billing  topics=shop.*, orders,a-*-b*-a",
                "0123456789abcdef admin bare",
                "0123456789abcdef write shop,written topics=*",
                "0123456789abcdef read",
                "fedcba9876543210 admin"));

    assertThat(tokens.permissionsOf("0123456789abcdef").orElseThrow().reaches(topic, database))
        .isEqualTo(reached);
    assertThat(tokens.permissionsOf("fedcba9876543210").orElseThrow().reaches(topic, database))
        .isTrue();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "hunter2 admin",
        "admin hunter2-hunter2-hunter2",
        "hunter2-hunter2-hunter2",
        "0123456789abcdef hunter2",
        "hunter2-hunter2-hunter2 read shop,",
        "hunter2-hunter2-hunter2 admin topics=a",
        "hunter2-hunter2-hunter2 admin shop topic=a",
        "hunter2-hunter2-hunter2 admin shop topics=",
        "0123456789abcdef admin shop topics=a hunter2"
      })
  void aMalformedLineIsNamedButNeverQuoted(String line) {
    assertThatThrownBy(() -> Tokens.parse(List.of("", line)))
        .hasMessageContaining("Line 2")
        .hasMessageNotContaining("hunter2");
  }

  @Test
  void aWrongKeystorePasswordIsNotRepeated() {
    String keystore = Certificates.forLoopback().keystore().toString();

    assertThatThrownBy(
            () ->
                exposure(
                    Map.of("http.tls.keystore", keystore, "http.tls.keystore.password", "hunter2")))
        .hasMessageContaining("http.tls.keystore.password")
        .hasMessageNotContaining("hunter2");
  }

  @Test
  void nodesWithTokensButNoSecretAcceptNoPeer() {
    Settings guarded = Settings.of(Map.of("auth.tokens.file", "tokens"));
    Settings open = Settings.of(Map.of());

    assertThatThrownBy(
            () -> ClusterSecret.of("a", guarded).check(ClusterSecret.of("a", open).proof()))
        .hasMessageContaining("cluster.secret");
    assertThatThrownBy(
            () -> ClusterSecret.of("a", guarded).check(ClusterSecret.of("a", guarded).proof()))
        .hasMessageContaining("cluster.secret");
    assertThatThrownBy(() -> ClusterSecret.of("a", open).check(ClusterSecret.of("b", open).proof()))
        .hasMessageContaining("--cluster");
  }

  private static ListenerSecurity exposure(Map<String, String> settings) {
    return ListenerSecurity.of(Settings.of(settings));
  }
}
