package dev.halite.server.api;

import static dev.halite.testkit.Waiting.awaitAsserted;
import static dev.halite.testkit.Waiting.patiently;
import static org.assertj.core.api.Assertions.assertThat;

import dev.halite.server.testing.Http;
import dev.halite.server.testing.Http.Reply;
import dev.halite.server.testing.TestNode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SqlRouteTest {

  private final Http http = TestNode.shared().http();

  @Test
  void numbersPassThroughExactly() {
    String request =
        """
        {"sql": "SELECT ?, CAST(? AS DECIMAL(30,10)), ?, ?, CAST(? AS JSON), CAST(7 AS INT)", %s
         "params": [9007199254740993, 12345678901234567890.0123456789, "é😀", null, {"a": [1.50]}]}
        """;

    assertThat(http.post("/v1/sql", request.formatted("")).body())
        .contains("[[9007199254740993,12345678901234567890.0123456789,", "null,{\"a\":[1.50]},7]]");
    assertThat(http.post("/v1/sql", request.formatted("\"numbers\": \"string\",")).body())
        .contains("[[\"9007199254740993\",\"12345678901234567890.0123456789\",", ",7]]");
    assertThat(http.post("/v1/sql", request.formatted("")).json().at("/rows/0/2").asText())
        .isEqualTo("é😀");
  }

  @Test
  void aFacetsValuesAreWrittenAsThoseOfAColumn() {
    Reply reply =
        http.post(
            "/v1/sql",
            """
            {"sql": "SELECT n FROM GENERATE_SERIES(1, 5) AS s (n) LIMIT 0", "total": true, "facetSize": 2,
             "facets": ["n % 3", "JSON_ARRAY('a', n / 4)", "NULL"], "numbers": "string"}
            """);

    assertThat(reply.body())
        .contains(
            """
            "total":5,"facets":{"n % 3":[["1",2],["2",2]],\
            "JSON_ARRAY('a', n / 4)":[["a",5],[0,3]],"NULL":[]}\
            """);
  }

  @Test
  void aNullFieldIsAnAbsentOne() {
    Reply reply =
        http.post("/v1/sql", "{\"sql\": \"SELECT 1\", \"cursor\": null, \"params\": null}");

    assertThat(reply.json().fieldNames())
        .toIterable()
        .containsExactly("columns", "rows", "cursor", "warnings", "stats");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          ``                                            | JSON object
          SELECT 1                                      | JSON object
          {"sql": "SELECT 1"} {}                        | more follows
          {"sql": "SELECT 1", "sql": "SELECT 2"}        | Duplicate
          {}                                            | needs the field sql
          {"sql": 1}                                    | sql must be a string
          {"sql": "SELECT 1", "pagesize": 5}            | Did you mean pageSize?
          {"sql": "SELECT 1", "pageSize": 0}            | pageSize must be a whole number
          {"sql": "SELECT 1", "pageSize": "5"}          | pageSize must be a whole number
          {"sql": "SELECT 1", "timeoutMs": 1.5}         | timeoutMs must be a whole number
          {"sql": "SELECT 1", "timeoutMs": 99999999999} | from 1 to 3600000
          {"sql": "SELECT 1", "fresh": "true"}          | fresh must be true or false
          {"sql": "SELECT 1", "ack": "never"}           | [visible, durable]
          {"sql": "SELECT 1", "scope": []}              | [global, partition]
          {"sql": "SELECT 1", "numbers": true}          | [number, string]
          {"sql": "SELECT 1", "params": {"a": 1}}       | params must be an array
          {"sql": "SELECT 1", "facets": "a"}            | facets must be an array of at most 64
          {"sql": "SELECT 1", "facets": [["a"]]}        | facets must be an array
          {"sql": "SELECT 1", "facets": ["1", "1"]}     | listed twice
          {"sql": "SELECT 1", "facetSize": 10001}       | from 1 to 10000
          {"sql": "SHOW TABLES", "total": true}         | Only a query
          {"sql": "SELECT 1", "requestId": ""}          | requestId must be a string
          """)
  void aRequestThatIsNotExactlyRightIsRefusedWithItsCause(String body, String cause) {
    Reply reply = http.post("/v1/sql", body);

    assertThat(reply.outcome()).isEqualTo("400 BAD_REQUEST");
    assertThat(reply.json().at("/error/message").asText()).contains(cause);
  }

  @Test
  void badSqlGetsItsPosition() {
    Reply reply = http.sql("SELECT 1,\n  FROM t");

    assertThat(reply.outcome()).isEqualTo("400 SYNTAX");
    assertThat(reply.json().at("/error/line").asInt()).isEqualTo(2);
    assertThat(reply.json().at("/error/column").asInt()).isEqualTo(3);
  }

  @Test
  void failuresOutsideAnyRouteAreJsonToo() {
    assertThat(http.get("/v2/sql").outcome()).isEqualTo("404 NOT_FOUND");
    assertThat(http.get("/v1/sql").outcome()).isEqualTo("405 BAD_REQUEST");
    assertThat(http.get("/v1/sql").headers().allValues("Allow")).containsExactly("POST");
    assertThat(http.with("Padding", "x".repeat(20_000)).get("/health/live").outcome())
        .isEqualTo("431 BAD_REQUEST");
  }

  @Test
  void theNodeDescribesItself() {
    http.sql("SELECT 1");

    assertThat(http.get("/health/live").outcome()).isEqualTo("200");
    patiently().until(() -> http.get("/health/ready").status() == 200);
    assertThat(http.get("/health/ready?caughtup=true").outcome()).isEqualTo("400 BAD_REQUEST");
    assertThat(http.get("/v1/cluster").json().at("/nodes/0/url").asText())
        .isEqualTo(http.url().toString());
    // A request is counted after its reply has gone.
    awaitAsserted(
        () ->
            assertThat(http.get("/metrics").body())
                .contains(
                    "halite_http_requests_seconds_count{route=\"/v1/sql\",status=\"200\"}",
                    "jvm_memory_used_bytes"));
  }
}
