package dev.halite.connectors.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import dev.halite.connectors.tls.Authorities;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Runs SQL and writes rows through any node of a cluster. Thread-safe; make one and keep it.
 *
 * <p>A request that meets {@code UNAVAILABLE}, {@code OVERLOADED} or a lost connection is repeated
 * under the same request id, so a write applies once. Every other failure, and the last of those,
 * is a {@link HaliteClientException}.
 */
public final class HaliteClient {
  private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(10);

  /** Longer than the server takes to answer TIMEOUT. */
  private static final Duration WRITE_TIMEOUT = Duration.ofMinutes(2);

  private static final Duration REPLY_MARGIN = Duration.ofSeconds(3);

  private final Transport transport;
  private final String database;

  private HaliteClient(Transport transport, String database) {
    this.transport = transport;
    this.database = database;
  }

  /** Starts a client of the node at this {@code http} or {@code https} URL. */
  public static Builder builder(URI url) {
    return new Builder(url);
  }

  /** Quotes the name of a table or column, so that any name is safe in a statement. */
  public static String quote(String name) {
    return '"' + name.replace("\"", "\"\"") + '"';
  }

  /** Runs a statement and returns all of its rows. */
  public Result sql(String sql, @Nullable Object... params) {
    return sql(SqlRequest.of(sql, params));
  }

  /** Runs a statement and returns all of its rows, following cursors to the end. */
  public Result sql(SqlRequest request) {
    List<Result> pages = new ArrayList<>();
    forEachPage(request, pages::add);
    List<List<@Nullable Object>> rows = new ArrayList<>();
    Set<Result.Warning> warnings = new LinkedHashSet<>();
    for (Result page : pages) {
      rows.addAll(page.rows());
      warnings.addAll(page.warnings());
    }
    Result last = pages.get(pages.size() - 1);
    return new Result(
        last.columns(),
        rows,
        last.affected(),
        null,
        List.copyOf(warnings),
        last.stats(),
        pages.get(0).total(),
        pages.get(0).facets());
  }

  /**
   * Runs a statement and hands over each page, at least one, before it asks for the next. Only the
   * first has the total and the facets.
   */
  public void forEachPage(SqlRequest request, Consumer<Result> action) {
    SqlRequest next = request;
    while (next != null) {
      Result page = page(next);
      action.accept(page);
      next = page.cursor() == null ? null : request.withoutCounts().cursor(page.cursor());
    }
  }

  /** Runs a statement and returns one page, whose cursor leads to the next. */
  public Result page(SqlRequest request) {
    SqlRequest complete =
        request
            .withDefault("database", database)
            .withDefault("requestId", UUID.randomUUID().toString());
    try {
      byte[] body = ReplyReader.JSON.writeValueAsBytes(complete.fields());
      return transport.post(
          "/v1/sql", "application/json", body, patienceFor(complete), ReplyReader::result);
    } catch (JsonProcessingException e) {
      throw new IllegalArgumentException(
          "A parameter has no JSON form: " + e.getOriginalMessage(), e);
    }
  }

  /**
   * Upserts one row for each line of JSON, in order. A line of {@code "_delete": true} and the
   * key's fields deletes that row. By default the server takes up to 64 MB at once.
   */
  public WriteResult write(String table, byte[] jsonLines, Ack ack) {
    return write(table, jsonLines, ack, UUID.randomUUID().toString());
  }

  /**
   * Like {@link #write(String, byte[], Ack)}; a repeat of the id within ten minutes is not applied
   * again.
   */
  public WriteResult write(String table, byte[] jsonLines, Ack ack, String requestId) {
    String path =
        "/v1/tables/%s/rows?database=%s&ack=%s&requestId=%s"
            .formatted(encode(table), encode(database), ack.wireName(), encode(requestId));
    return transport.post(
        path, "application/x-ndjson", jsonLines, WRITE_TIMEOUT, ReplyReader::writeResult);
  }

  /**
   * Posts JSON to a route that has no method here, such as {@code /v1/backup}. The request is
   * repeated like any other, so a repeat must be harmless.
   */
  public JsonNode post(String path, JsonNode body) {
    return transport.post(
        path,
        "application/json",
        body.toString().getBytes(UTF_8),
        null,
        ReplyReader.JSON::readTree);
  }

  /**
   * How long to wait for a node that may be frozen. A statement without a time limit, such as an
   * index build, may take any time.
   */
  private static @Nullable Duration patienceFor(SqlRequest request) {
    return request.fields().get("timeoutMs") instanceof Long millis
            && millis > 0
            && millis <= Integer.MAX_VALUE
        ? Duration.ofMillis(2 * millis).plus(REPLY_MARGIN)
        : null;
  }

  private static String encode(String text) {
    return URLEncoder.encode(text, UTF_8).replace("+", "%20");
  }

  /** The options of a client. */
  public static final class Builder {
    private final URI url;
    private String database = "default";
    private @Nullable String token;
    private @Nullable Path caFile;
    private Duration retryFor = Duration.ofSeconds(30);

    private Builder(URI url) {
      boolean http = "http".equals(url.getScheme()) || "https".equals(url.getScheme());
      if (!http
          || url.getHost() == null
          || url.getRawQuery() != null
          || url.getRawFragment() != null
          || url.getRawUserInfo() != null) {
        throw new IllegalArgumentException(
            "The URL must look like http://host:7070 or https://host:7070, with no query or"
                + " password.");
      }
      this.url = url;
    }

    /** The database for unqualified table names; {@code default} if not set. */
    public Builder database(String database) {
      this.database = database;
      return this;
    }

    /** The bearer token to send. */
    public Builder token(String token) {
      if (!token.matches("\\p{Print}+")) {
        throw new IllegalArgumentException(
            "A token is one line of printable ASCII; this one is empty or holds something else.");
      }
      this.token = token;
      return this;
    }

    /** A PEM file of the certificates to trust, in place of the JDK's. */
    public Builder caFile(Path caFile) {
      this.caFile = caFile;
      return this;
    }

    /**
     * How long to go on repeating a request: 30 seconds by default, zero for never, five minutes at
     * most.
     */
    public Builder retryFor(Duration retryFor) {
      if (retryFor.isNegative() || retryFor.compareTo(Transport.LONGEST_RETRY) > 0) {
        throw new IllegalArgumentException(
            "Retries last from zero to five minutes, not " + retryFor + ".");
      }
      this.retryFor = retryFor;
      return this;
    }

    /** Makes the client, without connecting yet. */
    public HaliteClient build() {
      HttpClient.Builder http =
          HttpClient.newBuilder()
              .version(HttpClient.Version.HTTP_1_1)
              .connectTimeout(CONNECT_TIMEOUT);
      if (caFile != null) {
        http.sslContext(Authorities.trusting(caFile));
      }
      return new HaliteClient(new Transport(http.build(), url, token, retryFor), database);
    }
  }
}
