package dev.halite.server.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.halite.config.settings.Settings;
import dev.halite.connectors.client.HaliteClient;
import dev.halite.server.http.HttpServer;
import dev.halite.server.limits.AdmissionControl;
import dev.halite.server.peers.HttpPeers;
import dev.halite.server.peers.PeerRoute;
import dev.halite.server.security.ClusterSecret;
import dev.halite.server.security.ListenerSecurity;
import dev.halite.sql.requests.StatementRequest;
import dev.halite.sql.requests.StatementResult;
import dev.halite.testkit.Unused;
import java.io.IOException;
import java.net.Socket;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Work that would go on for an hour, and a caller who leaves. */
@Timeout(120)
class CancellationTest {
  private final Settings settings = Settings.of(Map.of());
  private final ClusterSecret secret = ClusterSecret.of("cluster", settings);
  private final int port = Unused.port();
  private final URI url = URI.create("http://127.0.0.1:" + port);
  private final Semaphore started = new Semaphore(0);
  private final Semaphore stopped = new Semaphore(0);

  @AutoClose
  final HttpServer server =
      HttpServer.start(
          ListenerSecurity.of(settings),
          port,
          List.of(
              new SqlRoute(this::execute, new AdmissionControl(4, 1 << 20), settings),
              new PeerRoute(
                  secret,
                  new AdmissionControl(4, 1 << 20),
                  (request, deadlines) -> {
                    workUntil(deadlines.apply(Duration.ofHours(1))::hasPassed);
                    return request;
                  })));

  @Test
  void interruptingAClientStopsItsStatement() throws InterruptedException {
    HaliteClient client = HaliteClient.builder(url).build();
    var endless =
        dev.halite.connectors.client.SqlRequest.of("endless").timeout(Duration.ofHours(1));
    Thread caller = new Thread(() -> assertThatThrownBy(() -> client.sql(endless)));
    caller.start();
    started.acquire();

    caller.interrupt();

    stopped.acquire();
  }

  @Test
  void aNodeThatGivesUpStopsTheWorkOfItsPeer() throws InterruptedException {
    CompletableFuture<byte[]> call =
        new HttpPeers(secret, Optional.empty()).call(url, new byte[1], Duration.ofHours(1));
    started.acquire();

    call.cancel(true);

    stopped.acquire();
  }

  @Test
  void aPeerThatDiesInTheMiddleOfItsCallIsNoIncident() throws IOException {
    String unfinished =
        "POST /internal/peer HTTP/1.1\r\nHost: localhost\r\nHalite-Peer: "
            + secret.proof()
            + "\r\nContent-Length: 9\r\n\r\nhalf";
    try (Socket socket = new Socket(url.getHost(), port)) {
      socket.getOutputStream().write(unfinished.getBytes(UTF_8));
      socket.shutdownOutput();

      assertThat(socket.getInputStream()).asString(UTF_8).startsWith("HTTP/1.1 400");
    }
  }

  @Test
  void aPipelinedRequestCancelsNothing() throws IOException, InterruptedException {
    String body = "{\"sql\": \"slow\"}";
    byte[] request =
        "POST /v1/sql HTTP/1.1\r\nHost: localhost\r\nContent-Length: %d\r\n\r\n%s"
            .formatted(body.length(), body)
            .getBytes(UTF_8);
    try (Socket socket = new Socket(url.getHost(), port)) {
      socket.getOutputStream().write(request);
      started.acquire();
      socket.getOutputStream().write(request);
      stopped.release();

      assertThat(new String(socket.getInputStream().readAllBytes(), UTF_8))
          .startsWith("HTTP/1.1 200")
          .containsOnlyOnce("HTTP/1.1")
          .contains("Connection: close");
    }
  }

  private StatementResult execute(StatementRequest request) {
    if (request.sql().equals("endless")) {
      workUntil(request.deadline()::hasPassed);
    } else {
      started.release();
      stopped.acquireUninterruptibly();
      await().forever().during(Duration.ofMillis(500)).until(() -> !request.deadline().hasPassed());
    }
    request.deadline().check();
    return StatementResult.DONE;
  }

  private void workUntil(BooleanSupplier condition) {
    started.release();
    await().forever().until(condition::getAsBoolean);
    stopped.release();
  }
}
