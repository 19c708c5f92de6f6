package dev.halite.connectors.client;

import java.io.IOException;
import java.net.ConnectException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.concurrent.ThreadLocalRandom;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;

/** Posts requests to one node, and retries transient failures. Writes need a request id. */
final class Transport {
  /** Half of the ten minutes for which the server remembers a request id. */
  static final Duration LONGEST_RETRY = Duration.ofMinutes(5);

  private static final long FIRST_PAUSE_MILLIS = 50;
  private static final long LONGEST_PAUSE_MILLIS = 2_000;

  /** Turns the body of a reply into a value. */
  interface BodyReader<T> {
    T read(byte[] body) throws IOException;
  }

  private final HttpClient http;
  private final String baseUrl;
  private final @Nullable String token;
  private final Duration retryFor;

  /** Until a node has answered, a failed connection is more likely a wrong URL than a restart. */
  private volatile boolean everAnswered;

  Transport(HttpClient http, URI url, @Nullable String token, Duration retryFor) {
    this.http = http;
    this.baseUrl = url.toString().replaceFirst("/+$", "");
    this.token = token;
    this.retryFor = retryFor;
  }

  <T> T post(
      String path,
      String contentType,
      byte[] body,
      @Nullable Duration timeout,
      BodyReader<T> reader) {
    HttpRequest.Builder request =
        HttpRequest.newBuilder(URI.create(baseUrl + path))
            .header("Content-Type", contentType)
            .POST(HttpRequest.BodyPublishers.ofByteArray(body));
    if (token != null) {
      request.header("Authorization", "Bearer " + token);
    }
    if (timeout != null) {
      request.timeout(timeout);
    }
    try {
      return sendWithRetries(request.build(), reader);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new HaliteClientException(
          HaliteClientException.CONNECTION, 0, "Interrupted while waiting for " + baseUrl + ".", e);
    }
  }

  private <T> T sendWithRetries(HttpRequest request, BodyReader<T> reader)
      throws InterruptedException {
    long deadline = System.nanoTime() + retryFor.toNanos();
    for (long pause = FIRST_PAUSE_MILLIS; ; pause = Math.min(2 * pause, LONGEST_PAUSE_MILLIS)) {
      long askedPause = 0;
      try {
        HttpResponse<byte[]> response = send(request);
        askedPause = retryAfterMillis(response);
        return read(response, reader);
      } catch (HaliteClientException failure) {
        long millisLeft = Duration.ofNanos(deadline - System.nanoTime()).toMillis();
        if (millisLeft <= 0 || !worthRepeating(failure)) {
          throw failure;
        }
        long jittered = ThreadLocalRandom.current().nextLong(pause / 2, pause + 1);
        Thread.sleep(Math.min(millisLeft, Math.max(askedPause, jittered)));
      }
    }
  }

  private boolean worthRepeating(HaliteClientException failure) {
    return everAnswered && failure.isTransient() && !failure.code().equals("TIMEOUT");
  }

  private HttpResponse<byte[]> send(HttpRequest request) throws InterruptedException {
    try {
      HttpResponse<byte[]> response = http.send(request, HttpResponse.BodyHandlers.ofByteArray());
      everAnswered = true;
      return response;
    } catch (IOException e) {
      throw new HaliteClientException(HaliteClientException.CONNECTION, 0, explain(e), e);
    }
  }

  private String explain(IOException failure) {
    if (failure instanceof ConnectException) {
      return "Cannot connect to " + baseUrl + ". Check the URL, and that a node is running there.";
    }
    if (failure instanceof SSLException) {
      return "TLS with "
          + baseUrl
          + " failed: "
          + failure.getMessage()
          + ". If its certificate is privately signed, give the CA file.";
    }
    return "No reply from "
        + baseUrl
        + ": "
        + failure.getMessage()
        + ". A write may still have applied.";
  }

  private <T> T read(HttpResponse<byte[]> response, BodyReader<T> reader) {
    int status = response.statusCode();
    try {
      if (status / 100 != 2) {
        throw ReplyReader.error(status, response.body());
      }
      return reader.read(response.body());
    } catch (IOException e) {
      throw new HaliteClientException(
          HaliteClientException.BAD_REPLY,
          status,
          baseUrl
              + " answered HTTP "
              + status
              + " with a body that is not Halite's. Check the URL, and any proxy in between.",
          e);
    }
  }

  private static long retryAfterMillis(HttpResponse<?> response) {
    return response
        .headers()
        .firstValue("Retry-After")
        .filter(seconds -> seconds.matches("\\d{1,6}"))
        .map(seconds -> 1000 * Long.parseLong(seconds))
        .orElse(0L);
  }
}
