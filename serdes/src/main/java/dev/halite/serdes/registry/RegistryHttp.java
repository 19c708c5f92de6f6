package dev.halite.serdes.registry;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.google.common.base.Splitter;
import com.google.common.base.Suppliers;
import dev.halite.config.errors.ErrorCode;
import dev.halite.config.limits.Deadline;
import java.io.IOException;
import java.net.ConnectException;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;

/** Requests to a registry: credentials, retries, and failing over from one URL to the next. */
final class RegistryHttp {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final String CONTENT_TYPE = "application/vnd.schemaregistry.v1+json";
  private static final Set<Integer> RETRIED = Set.of(408, 429, 500, 502, 503, 504);
  private static final int RETRIES = 2;
  private static final long BACKOFF_MILLIS = 50;

  /** Short, since the calling pipeline's open transaction must not time out. */
  private static final Duration LONGEST_CALL = Duration.ofSeconds(4);

  /** An answer that a retry would not change. The body is missing if it was not JSON. */
  record Reply(int status, JsonNode body) {
    String describe() {
      return String.format("HTTP %d %.300s", status, body.path("message").asText()).strip();
    }
  }

  private final List<URI> urls;
  private final @Nullable String authorization;
  private final Supplier<HttpClient> client;
  private final AtomicInteger failures = new AtomicInteger();

  RegistryHttp(String urlList, Map<String, String> settings, Supplier<SSLContext> context) {
    urls = Splitter.on(',').trimResults().splitToStream(urlList).map(RegistryHttp::urlOf).toList();
    authorization = authorizationOf(settings.get("auth.basic"), settings.get("auth.bearer"));
    boolean secure = urls.stream().anyMatch(url -> url.getScheme().equals("https"));
    SSLContext tls = secure ? context.get() : null;
    client =
        Suppliers.memoize(
            () -> {
              HttpClient.Builder builder =
                  HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1);
              return (tls == null ? builder : builder.sslContext(tls)).build();
            });
  }

  private static URI urlOf(String text) {
    try {
      URI url = new URI(text.endsWith("/") ? text : text + "/");
      if (url.getHost() != null
          && url.getUserInfo() == null
          && ("http".equals(url.getScheme()) || "https".equals(url.getScheme()))) {
        return url;
      }
      throw new URISyntaxException("", "not a plain HTTP URL");
    } catch (URISyntaxException malformed) {
      throw ErrorCode.INVALID_VALUE.error(
          "The setting registry.url must be http or https URLs, separated by commas. Put"
              + " credentials in registry.auth.basic.");
    }
  }

  private static @Nullable String authorizationOf(@Nullable String basic, @Nullable String bearer) {
    if (basic != null && bearer != null) {
      throw ErrorCode.INVALID_VALUE.error(
          "Both registry.auth.basic and registry.auth.bearer are set. Keep one.");
    } else if (basic != null) {
      return "Basic " + Base64.getEncoder().encodeToString(basic.getBytes(UTF_8));
    }
    return bearer == null ? null : "Bearer " + bearer;
  }

  /** The URL that is in use. */
  URI url() {
    return urls.get(Math.floorMod(failures.get(), urls.size()));
  }

  /** A GET or, with a body, a POST. Throws UNAVAILABLE if no attempt got a final reply. */
  Reply send(String path, @Nullable JsonNode body) {
    Deadline deadline = Deadline.after(LONGEST_CALL);
    try {
      for (int attempt = 0; ; attempt++) {
        URI url = url();
        String failure;
        try {
          Reply reply = exchange(url.resolve(path), body, deadline);
          if (!RETRIED.contains(reply.status())) {
            return reply;
          }
          failure = reply.describe();
        } catch (IOException unreachable) {
          failure = String.valueOf(unreachable.getMessage());
        }
        failures.incrementAndGet();
        if (attempt >= RETRIES + urls.size() - 1 || deadline.hasPassed()) {
          throw ErrorCode.UNAVAILABLE.error(
              "The schema registry at %s is not available: %s.", url, failure);
        }
        Thread.sleep(BACKOFF_MILLIS * (attempt + 1));
      }
    } catch (InterruptedException stopping) {
      Thread.currentThread().interrupt();
      throw ErrorCode.UNAVAILABLE.error("The node stopped while it asked the schema registry.");
    }
  }

  /** The deadline covers the body too, which a request's own timeout would not. */
  private Reply exchange(URI url, @Nullable JsonNode body, Deadline deadline)
      throws IOException, InterruptedException {
    HttpRequest.Builder request =
        HttpRequest.newBuilder(url).header("Accept", CONTENT_TYPE + ", application/json");
    if (authorization != null) {
      request.header("Authorization", authorization);
    }
    if (body != null) {
      request
          .header("Content-Type", CONTENT_TYPE)
          .POST(HttpRequest.BodyPublishers.ofString(body.toString()));
    }
    CompletableFuture<HttpResponse<String>> pending =
        client.get().sendAsync(request.build(), HttpResponse.BodyHandlers.ofString());
    try {
      HttpResponse<String> response =
          pending.get(deadline.remaining().toNanos(), TimeUnit.NANOSECONDS);
      return new Reply(response.statusCode(), parse(response.body()));
    } catch (ExecutionException failed) {
      throw new IOException(explain(failed.getCause()), failed);
    } catch (TimeoutException silent) {
      pending.cancel(true);
      throw new IOException("no answer within " + LONGEST_CALL.toSeconds() + " s", silent);
    }
  }

  private static String explain(@Nullable Throwable failure) {
    if (failure instanceof SSLException) {
      return "TLS failed (" + failure.getMessage() + "). Check the registry.tls settings";
    }
    return failure instanceof ConnectException ? "cannot connect" : String.valueOf(failure);
  }

  private static JsonNode parse(String body) {
    try {
      return JSON.readTree(body);
    } catch (JsonProcessingException notJson) {
      return MissingNode.getInstance();
    }
  }
}
