package dev.halite.server.registry;

import static dev.halite.testkit.Waiting.awaitAsserted;
import static dev.halite.testkit.Waiting.patiently;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsParameters;
import com.sun.net.httpserver.HttpsServer;
import dev.halite.config.errors.HaliteException;
import dev.halite.serdes.registry.RegistryClient;
import dev.halite.server.security.Tls;
import dev.halite.server.testing.Certificates;
import dev.halite.testkit.Unused;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.HashMap;
import java.util.Map;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.TrustManagerFactory;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The registry's client, against a server that demands a client certificate. */
class RegistryTlsTest {

  private final Certificates certificates = Certificates.forLoopback();
  private final Map<String, String> settings = new HashMap<>();
  private HttpsServer registry;

  @BeforeEach
  void start() throws IOException, GeneralSecurityException {
    registry = HttpsServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    registry.setHttpsConfigurator(
        new HttpsConfigurator(mutualTls()) {
          @Override
          public void configure(HttpsParameters connection) {
            SSLParameters parameters = getSSLContext().getDefaultSSLParameters();
            parameters.setNeedClientAuth(true);
            connection.setSSLParameters(parameters);
          }
        });
    registry.createContext(
        "/",
        exchange -> {
          exchange.sendResponseHeaders(200, 0);
          exchange.getResponseBody().write("{\"schema\": \"{}\"}".getBytes(UTF_8));
          exchange.close();
        });
    registry.start();
    settings.put("url", "https://127.0.0.1:" + registry.getAddress().getPort());
    settings.put("tls.ca.file", certificates.pem().toString());
    settings.put("tls.keystore", certificates.keystore().toString());
    settings.put("tls.keystore.password", Certificates.PASSWORD);
  }

  @AfterEach
  void stop() {
    registry.stop(0);
  }

  @Test
  void readsWithBothCertificatesAndNotWithoutItsOwn() {
    RegistryClient client = new RegistryClient(settings, Tls.forRegistry(settings));
    patiently()
        .ignoreException(HaliteException.class)
        .untilAsserted(() -> assertThat(client.byId(1, "t-value")).isPresent());

    settings.remove("tls.keystore");
    assertFailsWith("is not available");
  }

  @Test
  void aRegistryThatIsNotTrustedIsAnOutageThatNamesTheSettings() {
    settings.remove("tls.ca.file");
    assertFailsWith("registry.tls");
  }

  @Test
  void aFileWithoutCertificatesStopsTheStart() {
    settings.put("tls.ca.file", Unused.file("").toString());
    assertFailsWith("holds no certificate");
  }

  @Test
  void anUnknownSettingIsRefusedWithTheNearestName() {
    assertThatThrownBy(() -> Tls.forRegistry(Map.of("tls.cafile", "x")))
        .hasMessageContaining("tls.ca.file");
  }

  /** A first handshake on a slow machine can outlast a call's limit, and so fail for that. */
  private void assertFailsWith(String cause) {
    ThrowingCallable read =
        () -> new RegistryClient(settings, Tls.forRegistry(settings)).byId(1, "t-value");
    awaitAsserted(() -> assertThatThrownBy(read).hasMessageContaining(cause));
  }

  private SSLContext mutualTls() throws IOException, GeneralSecurityException {
    char[] password = Certificates.PASSWORD.toCharArray();
    KeyStore store = KeyStore.getInstance(certificates.keystore().toFile(), password);
    KeyManagerFactory keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
    keys.init(store, password);
    TrustManagerFactory trust =
        TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
    trust.init(store);
    SSLContext context = SSLContext.getInstance("TLS");
    context.init(keys.getKeyManagers(), trust.getTrustManagers(), null);
    return context;
  }
}
