package dev.halite.serdes.registry;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Answers the paths that it was given, with or without a query, accepts any schema, and fails on
 * demand.
 */
public final class FakeRegistry implements AutoCloseable {
  private static final ObjectMapper JSON = new ObjectMapper();

  /** Statuses for the next requests, which get no body. */
  public final Queue<Integer> failures = new ConcurrentLinkedQueue<>();

  /** Each request's path and Authorization header. */
  public final List<String> requests = new CopyOnWriteArrayList<>();

  private final Map<String, Object> bodies = new ConcurrentHashMap<>();
  private final AtomicInteger lastId = new AtomicInteger();
  private final HttpServer server;

  public FakeRegistry() {
    try {
      server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    server.createContext("/", this::answer);
    server.start();
  }

  public String url() {
    return "http://localhost:" + server.getAddress().getPort();
  }

  public RegistryClient client() {
    return new RegistryClient(Map.of("url", url()), () -> null);
  }

  public void serve(String path, String schema, SchemaText.Reference... references) {
    bodies.put(path, Map.of("schema", schema.replace('\'', '"'), "references", references));
  }

  /** Answers as a registry does that has found the schema under this subject. */
  public void serveFrom(
      String subject, String path, String schema, SchemaText.Reference... references) {
    bodies.put(
        path,
        Map.of("subject", subject, "schema", schema.replace('\'', '"'), "references", references));
  }

  public int add(String schema, SchemaText.Reference... references) {
    int id = lastId.incrementAndGet();
    serve("/schemas/ids/" + id, schema, references);
    return id;
  }

  /**
   * Adds a schema of any type as it is, and serves it also as the newest of a subject. Returns the
   * prefix of its records.
   */
  public byte[] register(
      String subject, String type, String schema, SchemaText.Reference... references) {
    int id = lastId.incrementAndGet();
    Map<String, Object> body =
        Map.of("schemaType", type, "schema", schema, "references", references);
    bodies.put("/schemas/ids/" + id, body);
    bodies.put("/subjects/" + subject + "/versions/1", body);
    bodies.put("/subjects/" + subject + "/versions/latest", body);
    return ByteBuffer.allocate(5).putInt(1, id).array();
  }

  public String schema(int id) {
    return JSON.valueToTree(bodies.get("/schemas/ids/" + id)).path("schema").asText();
  }

  private void answer(HttpExchange exchange) throws IOException {
    String path = exchange.getRequestURI().getRawPath();
    requests.add(path + " " + exchange.getRequestHeaders().getFirst("Authorization"));
    Integer failure = failures.poll();
    Object body =
        exchange.getRequestMethod().equals("POST")
            ? Map.of("id", add(JSON.readTree(exchange.getRequestBody()).path("schema").asText()))
            : bodies.getOrDefault(exchange.getRequestURI().toString(), bodies.get(path));
    String text =
        failure != null
            ? "<html>"
            : JSON.writeValueAsString(body != null ? body : Map.of("error_code", 40403));
    exchange.sendResponseHeaders(failure != null ? failure : body == null ? 404 : 200, 0);
    exchange.getResponseBody().write(text.getBytes(UTF_8));
    exchange.close();
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
