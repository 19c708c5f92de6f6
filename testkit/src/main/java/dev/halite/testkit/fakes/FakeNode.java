package dev.halite.testkit.fakes;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A loopback HTTP server that records requests and answers them as a test says. */
public final class FakeNode implements AutoCloseable {
  static {
    // Otherwise each reply waits 40 ms for a delayed acknowledgement.
    System.setProperty("sun.net.httpserver.nodelay", "true");
  }

  public record Request(URI uri, @Nullable String authorization, String body) {
    public JsonNode json() {
      try {
        return new ObjectMapper().readTree(body);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }

    public boolean isSql() {
      return uri.getPath().equals("/v1/sql");
    }

    public String sql() {
      return json().path("sql").asText();
    }
  }

  public record Reply(int status, String body) {
    /** Closes the connection without an answer. */
    public static final Reply NONE = new Reply(0, "");

    public static Reply ok(String body) {
      return new Reply(200, body);
    }

    public static Reply error(int status, String code) {
      return new Reply(
          status, "{\"error\": {\"code\": \"%s\", \"message\": \"refused\"}}".formatted(code));
    }
  }

  private final HttpServer server;
  private final List<Request> requests = new CopyOnWriteArrayList<>();
  private final Queue<Reply> queued = new ConcurrentLinkedQueue<>();

  /** Answers by {@code otherwise} whenever no reply is queued. */
  public FakeNode(Function<Request, Reply> otherwise) {
    try {
      server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    server.createContext("/", exchange -> answer(exchange, otherwise));
    server.start();
  }

  public FakeNode() {
    this(request -> Reply.ok("{}"));
  }

  public URI url() {
    return URI.create("http://127.0.0.1:" + server.getAddress().getPort());
  }

  public void queue(Reply... replies) {
    queued.addAll(List.of(replies));
  }

  public List<Request> requests() {
    return requests;
  }

  public List<String> statements() {
    return requests.stream().filter(Request::isSql).map(Request::sql).toList();
  }

  @Override
  public void close() {
    server.stop(0);
  }

  private void answer(HttpExchange exchange, Function<Request, Reply> otherwise)
      throws IOException {
    try (exchange) {
      String body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
      Request request =
          new Request(
              exchange.getRequestURI(),
              exchange.getRequestHeaders().getFirst("Authorization"),
              body);
      requests.add(request);
      Reply reply = queued.isEmpty() ? otherwise.apply(request) : queued.remove();
      if (!reply.equals(Reply.NONE)) {
        byte[] bytes = reply.body().getBytes(UTF_8);
        exchange.sendResponseHeaders(reply.status(), bytes.length);
        exchange.getResponseBody().write(bytes);
      }
    }
  }
}
