package dev.halite.server.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.halite.server.testing.Http;
import dev.halite.server.testing.TestNode;
import dev.halite.testkit.Unused;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URLEncoder;
import java.net.http.HttpRequest.BodyPublishers;
import java.util.List;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class RowRoutesTest {
  private static final String TABLE = Unused.name("rows");
  private static final String ROWS = "/v1/tables/" + TABLE + "/rows";

  private final TestNode node = TestNode.shared();
  private final Http http = node.http();

  @BeforeAll
  void createTable() {
    node.sql(
        "CREATE TABLE "
            + TABLE
            + " (name VARCHAR, n INT, note VARCHAR, FAMILY files (TYPE = VARCHAR), FAMILY sums"
            + " (TYPE = DECIMAL(76,70)), PRIMARY KEY (name, n)) PARTITIONS 2");
  }

  @AfterAll
  void dropTable() {
    node.sql("DROP TABLE " + TABLE);
  }

  @Test
  void aBadLineIsRejectedAloneAndByItsNumber() {
    JsonNode reply =
        http.post(
                ROWS,
                """
                \uFEFF{"name": "mixed", "n": 1}\r
                \r
                {"name": "mixed", "n": "two"}
                {not json
                {"name": "mixed", "n": 3}\
                """)
            .json();

    assertThat(reply.get("accepted").asInt()).isEqualTo(2);
    assertThat(reply.findValuesAsText("line")).containsExactly("3", "4");
    assertThat(node.sql("SELECT n FROM " + TABLE + " WHERE name = 'mixed'").rows())
        .hasToString("[[1], [3]]");
  }

  @Test
  void aLineThatTheTableRefusesIsReportedByItsNumber() {
    String large =
        "{\"name\": \"large\", \"n\": 1, \"files\": {\"%s\": \"" + "x".repeat(3 << 20) + "\"}}\n";
    http.post(ROWS, large.formatted("first"));

    JsonNode reply =
        http.post(ROWS, "{\"name\": \"large\", \"n\": 2}\n" + large.formatted("second")).json();

    assertThat(reply.get("accepted").asInt()).isEqualTo(1);
    assertThat(reply.at("/rejected/0/line").asInt()).isEqualTo(2);
    assertThat(reply.at("/rejected/0/reason").asText()).contains("family.max.bytes");
  }

  @Test
  void aLineThatGrowsPastTheLimitOfOneChangeIsRejectedAlone() {
    String cells =
        IntStream.range(0, 450_000).mapToObj(cell -> "\"" + cell + "\":1").collect(joining(","));

    JsonNode reply =
        http.post(
                ROWS,
                "{\"name\": \"wide\", \"n\": 1, \"sums\": {"
                    + cells
                    + "}}\n{\"name\": \"wide\", \"n\": 2}")
            .json();

    assertThat(reply.path("accepted").asInt()).as(reply.toString()).isEqualTo(1);
    assertThat(reply.at("/rejected/0/reason").asText()).contains("The change to one row");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "plain",
        "a/b",
        "a b+c",
        "50%",
        "é😀",
        "it's; \"x\"?#",
        "back\\slash",
        "../up",
        ""
      })
  void anyTextCanBeAKeyInThePath(String name) {
    JsonNode row =
        JsonNodeFactory.instance.objectNode().put("name", name).put("n", -7).put("note", "found");
    http.post(ROWS, row.toString());

    Http.Reply reply =
        http.get(ROWS + "/" + URLEncoder.encode(name, UTF_8).replace("+", "%20") + "/-7");

    assertThat(reply.json().path("note").asText()).as(reply.body()).isEqualTo("found");
    assertThat(reply.json().get("name")).isEqualTo(row.get("name"));
  }

  @Test
  void aKeyOfAnyTypeFindsItsRowInAnyOfItsSpellings() {
    node.sql(
        "CREATE TABLE typed_keys (d DECIMAL(6,2), f FLOAT, z DOUBLE, t TIMESTAMP, b BOOLEAN,"
            + " note VARCHAR, PRIMARY KEY (hash32(d, z), d, z, f DESC, t, b))");
    node.sql("UPSERT INTO typed_keys VALUES (1.5, 0.1, 0, '2020-01-02T03:04:05Z', TRUE, 'found')");

    for (String key :
        List.of(
            "1.5/0/0.1/2020-01-02T03:04:05Z/true", "1.50/-0.0/1e-1/2020-01-02%2003:04:05/TRUE")) {
      assertThat(http.get("/v1/tables/typed_keys/rows/" + key).body())
          .isEqualTo(
              "{\"d\":1.50,\"f\":0.1,\"z\":0.0,\"t\":\"2020-01-02T03:04:05Z\",\"b\":true,\"note\":\"found\"}");
    }
    node.sql("DROP TABLE typed_keys");
  }

  @Test
  void aLineCanDeleteItsRowAndARepeatedRequestChangesNothing() {
    String put = "{\"name\": \"gone\", \"n\": 1}";
    http.post(ROWS + "?requestId=once", put);
    http.post(ROWS, "{\"_delete\": true, \"name\": \"gone\", \"n\": 1}");

    assertThat(http.post(ROWS + "?requestId=once", put).body())
        .isEqualTo("{\"accepted\":1,\"rejected\":[]}");
    assertThat(http.get(ROWS + "/gone/1").outcome()).isEqualTo("404 NOT_FOUND");
  }

  @Test
  void anEmptyBodyWaitsForEarlierDurableWrites() throws IOException {
    ByteArrayOutputStream zipped = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(zipped)) {
      out.write("{\"name\": \"durable\", \"n\": 1}".getBytes(UTF_8));
    }
    http.with("Content-Encoding", "gzip")
        .send("POST", ROWS + "?ack=durable", BodyPublishers.ofByteArray(zipped.toByteArray()));

    assertThat(http.post(ROWS, "").outcome()).isEqualTo("200");
    assertThat(http.get(ROWS + "/durable/1").outcome()).isEqualTo("200");
  }

  @Test
  void aWrongPathOrQueryIsRefused() {
    assertThat(http.get(ROWS + "/a").outcome()).isEqualTo("400 BAD_REQUEST");
    assertThat(http.get(ROWS + "/a/one").outcome()).isEqualTo("400 INVALID_VALUE");
    assertThat(http.post(ROWS + "?ack=soon", "").outcome()).isEqualTo("400 BAD_REQUEST");
    assertThat(http.post(ROWS + "?databse=x", "").outcome()).isEqualTo("400 BAD_REQUEST");
    assertThat(http.post(ROWS + "?database=nowhere", "").outcome()).isEqualTo("404 NOT_FOUND");
    assertThat(http.post("/v1/tables/nothing/rows", "").outcome()).isEqualTo("404 NOT_FOUND");
  }

  @Test
  void aReadByKeyIsGuardedAndCountedLikeAnyRoute() {
    String row = ROWS + "/absent/1";

    assertThat(http.with("Origin", "http://elsewhere.example").get(row).outcome())
        .isEqualTo("403 FORBIDDEN");
    assertThat(http.post(row, "").outcome()).isEqualTo("405 BAD_REQUEST");
    assertThat(http.get(row + "?fresh=true&fresh=true").outcome()).isEqualTo("400 BAD_REQUEST");
    assertThat(http.get(row + "?database=%ff").outcome()).isEqualTo("400 BAD_REQUEST");
    assertThat(http.get(row).headers().firstValue("X-Content-Type-Options")).contains("nosniff");
    assertThat(http.post(ROWS, "").headers().firstValue("X-Frame-Options")).contains("DENY");
    assertThat(http.get("/metrics").body())
        .contains("route=\"/v1/tables/{table}/rows/<key>\",status=\"405\"");
  }
}
