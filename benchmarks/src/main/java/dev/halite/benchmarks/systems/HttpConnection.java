package dev.halite.benchmarks.systems;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.Closeable;
import java.io.IOException;
import java.net.Socket;
import java.net.URI;
import java.time.Duration;
import java.util.Deque;
import java.util.concurrent.ConcurrentLinkedDeque;
import org.apache.hc.core5.http.ClassicHttpRequest;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.ContentType;
import org.apache.hc.core5.http.HttpException;
import org.apache.hc.core5.http.HttpHeaders;
import org.apache.hc.core5.http.config.Http1Config;
import org.apache.hc.core5.http.impl.io.DefaultBHttpClientConnection;
import org.apache.hc.core5.http.io.entity.ByteArrayEntity;
import org.apache.hc.core5.http.io.entity.EntityUtils;
import org.apache.hc.core5.http.message.BasicClassicHttpRequest;

/**
 * Blocking HTTP/1.1 to one server, with a socket for each request in flight. It has no threads of
 * its own, so it adds as little as a client can to either system's times.
 */
final class HttpConnection implements Closeable {
  static final ObjectMapper JSON = new ObjectMapper();

  /** Shorter than either server keeps an idle connection. */
  private static final Duration LONGEST_IDLE = Duration.ofSeconds(10);

  private final URI server;
  private final Deque<Idle> idle = new ConcurrentLinkedDeque<>();

  private record Idle(DefaultBHttpClientConnection connection, long since) {}

  HttpConnection(URI server) {
    this.server = server;
  }

  ClassicHttpRequest request(String method, String path, byte[] body) {
    ClassicHttpRequest request = new BasicClassicHttpRequest(method, path);
    request.addHeader(HttpHeaders.HOST, server.getAuthority());
    if (body.length > 0) {
      request.addHeader(HttpHeaders.CONTENT_TYPE, ContentType.APPLICATION_JSON.getMimeType());
      request.addHeader(HttpHeaders.CONTENT_LENGTH, body.length);
      request.setEntity(new ByteArrayEntity(body, ContentType.APPLICATION_JSON));
    }
    return request;
  }

  JsonNode json(String method, String path, String body) throws IOException {
    return JSON.readTree(send(request(method, path, body.getBytes(UTF_8))));
  }

  /** The body of the reply. Throws on any status but 200. */
  byte[] send(ClassicHttpRequest request) throws IOException {
    DefaultBHttpClientConnection open = connect();
    try {
      open.sendRequestHeader(request);
      open.sendRequestEntity(request);
      open.flush();
      ClassicHttpResponse response = open.receiveResponseHeader();
      open.receiveResponseEntity(response);
      byte[] body = EntityUtils.toByteArray(response.getEntity());
      idle.push(new Idle(open, System.nanoTime()));
      if (response.getCode() != 200) {
        throw new IOException(request + ": " + response.getCode() + " " + new String(body, UTF_8));
      }
      return body;
    } catch (HttpException malformed) {
      throw new IOException(malformed);
    }
  }

  /** Takes the socket that was used last, or opens another, so that each thread has its own. */
  private DefaultBHttpClientConnection connect() throws IOException {
    for (Idle last = idle.poll(); last != null; last = idle.poll()) {
      if (System.nanoTime() - last.since() < LONGEST_IDLE.toNanos()) {
        return last.connection();
      }
      last.connection().close();
    }
    Socket socket = new Socket(server.getHost(), server.getPort());
    socket.setTcpNoDelay(true);
    DefaultBHttpClientConnection connection = new DefaultBHttpClientConnection(Http1Config.DEFAULT);
    connection.bind(socket);
    return connection;
  }

  @Override
  public void close() throws IOException {
    for (Idle last = idle.poll(); last != null; last = idle.poll()) {
      last.connection().close();
    }
  }
}
