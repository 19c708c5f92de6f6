package dev.halite.server.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpHeaders;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublisher;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;
import javax.net.ssl.SSLContext;

/** Plain HTTP to one server: no retries, and every status is a reply. */
public record Http(URI url, HttpClient client, Map<String, String> headers) {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final HttpClient PLAIN = builder().build();

  /** What came back. */
  public record Reply(int status, HttpHeaders headers, String body) {
    public JsonNode json() {
      try {
        return JSON.readTree(body);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }

    /** The status and, for an error, its code, as in {@code 404 NOT_FOUND}. */
    public String outcome() {
      return status == 200 ? "200" : status + " " + json().at("/error/code").asText();
    }
  }

  public static Http to(URI url) {
    return new Http(url, PLAIN, Map.of());
  }

  public Http trusting(SSLContext trust) {
    return new Http(url, builder().sslContext(trust).build(), headers);
  }

  public Http with(String header, String value) {
    Map<String, String> more = new HashMap<>(headers);
    more.put(header, value);
    return new Http(url, client, more);
  }

  /** With Basic authentication, whose credentials are as in {@code user:password}. */
  public Http basic(String credentials) {
    return with(
        "Authorization",
        "Basic " + Base64.getEncoder().encodeToString(credentials.getBytes(UTF_8)));
  }

  public Reply get(String path) {
    return send("GET", path, BodyPublishers.noBody());
  }

  public Reply post(String path, String body) {
    return send("POST", path, BodyPublishers.ofString(body));
  }

  public Reply sql(String sql) {
    return post("/v1/sql", JSON.createObjectNode().put("sql", sql).toString());
  }

  public void assertRuns(String sql) {
    Reply reply = sql(sql);
    assertThat(reply.status()).as(reply.body()).isEqualTo(200);
  }

  public Reply send(String method, String path, BodyPublisher body) {
    HttpRequest.Builder request =
        HttpRequest.newBuilder(URI.create(url + path)).method(method, body);
    headers.forEach(request::header);
    HttpResponse<String> response =
        client.sendAsync(request.build(), HttpResponse.BodyHandlers.ofString(UTF_8)).join();
    return new Reply(response.statusCode(), response.headers(), response.body());
  }

  private static HttpClient.Builder builder() {
    return HttpClient.newBuilder()
        .version(HttpClient.Version.HTTP_1_1)
        .proxy(HttpClient.Builder.NO_PROXY);
  }
}
