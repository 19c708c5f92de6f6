package dev.halite.server.http;

import static dev.halite.testkit.Waiting.patiently;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.halite.config.settings.Settings;
import dev.halite.server.security.ListenerSecurity;
import dev.halite.server.testing.Http;
import dev.halite.testkit.Unused;
import io.javalin.http.Handler;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class HttpServerTest {
  private final int port = Unused.port();
  private final Http http = Http.to(URI.create("http://127.0.0.1:" + port));

  @Test
  void aStopLetsTheRequestUnderWayFinish() throws InterruptedException {
    CountDownLatch entered = new CountDownLatch(1);
    CountDownLatch released = new CountDownLatch(1);
    HttpServer server =
        serving(
            context -> {
              entered.countDown();
              released.await();
              Replies.json(context, Replies.object(out -> out.writeBooleanField("done", true)));
            });
    CompletableFuture<Http.Reply> reply = CompletableFuture.supplyAsync(() -> http.get("/"));
    entered.await();

    Thread stopping = new Thread(server::close);
    stopping.start();
    patiently().until(() -> catchThrowable(() -> http.get("/other")) != null);
    released.countDown();

    assertThat(reply.join().body()).isEqualTo("{\"done\":true}");
    stopping.join();
  }

  @Test
  void aFaultIsJsonAndKeepsItsCauseForTheLog() {
    try (HttpServer server =
        serving(
            context -> {
              throw new StackOverflowError("hunter2");
            })) {
      Http.Reply reply = http.get("/");

      assertThat(reply.outcome()).isEqualTo("500 INTERNAL");
      assertThat(reply.body()).contains("incident").doesNotContain("hunter2");
    }
  }

  private HttpServer serving(Handler handler) {
    return HttpServer.start(
        ListenerSecurity.of(Settings.of(Map.of())),
        port,
        List.of(routes -> routes.get("/", handler)));
  }
}
