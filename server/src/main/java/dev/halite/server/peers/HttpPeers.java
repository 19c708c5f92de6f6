package dev.halite.server.peers;

import com.google.common.util.concurrent.RateLimiter;
import dev.halite.config.errors.ErrorCode;
import dev.halite.server.security.ClusterSecret;
import dev.halite.topology.routing.Peers;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLHandshakeException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Calls other nodes' {@link PeerRoute}, directly and over connections that stay open. */
public final class HttpPeers implements Peers {
  private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(2);

  private static final double WARNINGS_PER_SECOND = 0.1;
  private static final Logger LOG = LoggerFactory.getLogger(HttpPeers.class);

  private static final class RefusedException extends IOException {
    private static final long serialVersionUID = 1L;
    private final int status;

    RefusedException(URI node, int status) {
      super(node + " answered with HTTP status " + status);
      this.status = status;
    }
  }

  private final RateLimiter warnings = RateLimiter.create(WARNINGS_PER_SECOND);
  private final HttpClient http;
  private final ClusterSecret secret;

  public HttpPeers(ClusterSecret secret, Optional<SSLContext> trust) {
    HttpClient.Builder builder =
        HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .proxy(HttpClient.Builder.NO_PROXY)
            .connectTimeout(CONNECT_TIMEOUT);
    trust.ifPresent(builder::sslContext);
    this.http = builder.build();
    this.secret = secret;
  }

  @Override
  public CompletableFuture<byte[]> call(URI node, byte[] request, Duration timeout) {
    long millis = Math.max(1, timeout.toMillis());
    HttpRequest post =
        HttpRequest.newBuilder(node.resolve(PeerRoute.PATH))
            .header(PeerRoute.PROOF_HEADER, secret.proof())
            .timeout(Duration.ofMillis(millis))
            .POST(HttpRequest.BodyPublishers.ofByteArray(request))
            .build();
    // The request's own timeout ends with the head of the reply; a paused node can stall its body.
    return http.sendAsync(post, HttpResponse.BodyHandlers.ofByteArray())
        .thenApply(response -> bodyOf(node, response))
        .orTimeout(millis, TimeUnit.MILLISECONDS)
        .whenComplete((reply, failure) -> warnOfMisconfiguration(node, failure));
  }

  /**
   * Logs TLS and secret mismatches, which callers would otherwise retry as if the node were down.
   */
  private void warnOfMisconfiguration(URI node, @Nullable Throwable failure) {
    Throwable cause = failure == null ? null : failure.getCause();
    if (cause instanceof SSLHandshakeException && warnings.tryAcquire()) {
      LOG.warn(
          "TLS with {} failed ({}). Check its certificate and http.tls.ca.file.",
          node,
          cause.getMessage());
    } else if (cause instanceof RefusedException refused
        && refused.status == ErrorCode.FORBIDDEN.httpStatus()
        && warnings.tryAcquire()) {
      LOG.warn(
          "{} refuses this node. Give every node the same --cluster and cluster.secret.", node);
    }
  }

  private static byte[] bodyOf(URI node, HttpResponse<byte[]> response) {
    if (response.statusCode() == 200) {
      return response.body();
    }
    throw new CompletionException(new RefusedException(node, response.statusCode()));
  }
}
