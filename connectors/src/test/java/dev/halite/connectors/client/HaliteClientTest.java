package dev.halite.connectors.client;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.halite.testkit.fakes.FakeNode;
import dev.halite.testkit.fakes.FakeNode.Reply;
import java.io.IOException;
import java.math.BigDecimal;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class HaliteClientTest {
  @AutoClose private final FakeNode node = new FakeNode();
  private final HaliteClient client =
      HaliteClient.builder(node.url()).database("shop").token("secret").build();

  @Test
  void readsNumbersExactlyAndByColumnType() {
    node.queue(
        Reply.ok(
            """
            {"rows": [[9007199254740993, 12345678901234567890.0123456780, 3, -0.0, "NaN", {"a": 1.10}, "é", null]],
             "columns": [{"name": "a", "type": "BIGINT"}, {"name": "b", "type": "DECIMAL(30,10)"},
               {"name": "c", "type": "DECIMAL(4,0)"}, {"name": "d", "type": "DOUBLE"}, {"name": "e", "type": "FLOAT"},
               {"name": "f", "type": "JSON"}, {"name": "g", "type": "VARCHAR"}, {"name": "h", "type": "INT"}]}
            """));

    List<Object> row = client.sql("SELECT * FROM t").rows().get(0);

    assertThat(row.subList(0, 5))
        .containsExactly(
            9007199254740993L,
            new BigDecimal("12345678901234567890.0123456780"),
            new BigDecimal(3),
            -0.0,
            Double.NaN);
    assertThat(row.get(5)).hasToString("{\"a\":1.10}");
    assertThat(row.subList(6, 8)).containsExactly("é", null);
  }

  @Test
  void sendsParametersOptionsAndTheToken() {
    client.sql(
        SqlRequest.of(
                "SELECT ?, ?, ?, ?", null, new byte[] {1}, Instant.EPOCH, new BigDecimal("0.10"))
            .fresh()
            .partitionScope()
            .ack(Ack.DURABLE)
            .requestId("r"));

    assertThat(node.requests().get(0).authorization()).isEqualTo("Bearer secret");
    assertThat(node.requests().get(0).body())
        .isEqualTo(
            """
            {"sql":"SELECT ?, ?, ?, ?","params":[null,"AQ==","1970-01-01T00:00:00Z",0.10],\
            "fresh":true,"scope":"partition","ack":"durable","requestId":"r","database":"shop"}\
            """);
  }

  @Test
  void sendsAZonedTimeAsItsInstant() {
    client.sql("SELECT ?", Instant.EPOCH.atZone(ZoneId.of("Europe/Oslo")));

    assertThat(node.requests().get(0).json().at("/params/0").asText())
        .isEqualTo("1970-01-01T00:00:00Z");
  }

  @Test
  void countsTheRejectedLinesThatAreNotListed() {
    node.queue(Reply.ok("{\"accepted\": 0, \"rejected\": [], \"moreRejected\": 3}"));

    assertThat(client.write("t", new byte[0], Ack.VISIBLE).moreRejected()).isEqualTo(3);
  }

  @Test
  void followsCursorsToTheLastPage() {
    String page =
        "{\"columns\": [{\"name\": \"a\", \"type\": \"INT\"}], \"rows\": [[%d]], \"cursor\": %s}";
    node.queue(Reply.ok(page.formatted(1, "\"next\"")), Reply.ok(page.formatted(2, null)));

    assertThat(client.sql("SELECT a FROM t").rows()).containsExactly(List.of(1L), List.of(2L));
    assertThat(node.requests().get(1).json().path("cursor").asText()).isEqualTo("next");
  }

  @Test
  void asksForCountsWithTheFirstPageOnly() {
    node.queue(
        Reply.ok(
            """
            {"cursor": "next", "total": 12, "facets": {"tags": [["gift", 7], [2, 3], [1.50, 2], [true, 1]]}}
            """),
        Reply.ok("{}"));

    Result result =
        client.sql(SqlRequest.of("SELECT a FROM t").total().facets("tags").facetSize(4));

    assertThat(result.total()).isEqualTo(12);
    assertThat(result.facets().get("tags"))
        .containsExactly(
            new Result.FacetValue("gift", 7),
            new Result.FacetValue(2L, 3),
            new Result.FacetValue(new BigDecimal("1.50"), 2),
            new Result.FacetValue(true, 1));
    assertThat(node.requests().get(0).body())
        .contains("\"total\":true,\"facets\":[\"tags\"],\"facetSize\":4");
    assertThat(node.requests().get(1).body()).doesNotContain("total", "facet");
  }

  @Test
  void repeatsAWriteUnderOneRequestId() {
    node.queue(
        Reply.error(503, "UNAVAILABLE"),
        Reply.NONE,
        Reply.error(429, "OVERLOADED"),
        Reply.ok("{\"accepted\": 1, \"rejected\": [{\"line\": 2, \"reason\": \"bad\"}]}"));

    WriteResult result = client.write("a b/c?", "{}\n{}".getBytes(UTF_8), Ack.VISIBLE);

    assertThat(result)
        .isEqualTo(new WriteResult(1, List.of(new WriteResult.Rejection(2, "bad")), 0));
    assertThat(node.requests()).hasSize(4).containsOnly(node.requests().get(0));
    assertThat(node.requests().get(0).uri().toString())
        .startsWith("/v1/tables/a%20b%2Fc%3F/rows?database=shop&ack=visible&requestId=");
  }

  @Test
  void reportsARefusalWithItsPositionAndDoesNotRepeatIt() {
    node.queue(
        new Reply(
            400,
            "{\"error\": {\"code\": \"SYNTAX\", \"message\": \"no\", \"line\": 2, \"column\":"
                + " 7}}"));

    HaliteClientException failure =
        catchThrowableOfType(HaliteClientException.class, () -> client.sql("x"));

    assertThat(failure.code()).isEqualTo("SYNTAX");
    assertThat(failure.line()).hasValue(2);
    assertThat(failure.column()).hasValue(7);
    assertThat(node.requests()).hasSize(1);
  }

  @Test
  void tellsAProxysPageFromAnAnswer() {
    node.queue(new Reply(502, "<html>"));
    HaliteClient impatient = HaliteClient.builder(node.url()).retryFor(Duration.ZERO).build();

    HaliteClientException failure =
        catchThrowableOfType(HaliteClientException.class, () -> impatient.sql("x"));

    assertThat(failure.code()).isEqualTo(HaliteClientException.BAD_REPLY);
    assertThat(failure.isTransient()).isTrue();
  }

  @Test
  void refusesAUrlOrTokenThatCannotBeSent() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> HaliteClient.builder(URI.create("localhost:7070")));
    assertThatIllegalArgumentException()
        .isThrownBy(() -> HaliteClient.builder(node.url()).token("a\r\nb"));
  }

  @Test
  void givesUpOnAFrozenNodeAfterTheStatementsTimeLimit() throws IOException {
    try (ServerSocket frozen = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      HaliteClient waiting =
          HaliteClient.builder(URI.create("http://127.0.0.1:" + frozen.getLocalPort())).build();
      HaliteClientException failure =
          catchThrowableOfType(
              HaliteClientException.class,
              () -> waiting.sql(SqlRequest.of("SELECT 1").timeout(Duration.ofMillis(1))));
      assertThat(failure.code()).isEqualTo(HaliteClientException.CONNECTION);
      assertThat(failure).hasMessageContaining("No reply");
    }
  }
}
