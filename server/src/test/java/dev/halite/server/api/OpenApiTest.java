package dev.halite.server.api;

import static dev.halite.testkit.Waiting.patiently;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.networknt.schema.InputFormat;
import com.networknt.schema.SchemaLocation;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.dialect.Dialects;
import dev.halite.config.errors.ErrorCode;
import dev.halite.server.testing.Http;
import dev.halite.server.testing.TestNode;
import dev.halite.testkit.Unused;
import java.net.http.HttpRequest.BodyPublishers;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/** The description that a node serves, against that node's routes and real replies. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class OpenApiTest {
  private static final String NOT_DESCRIBED = "HEAD .*|\\w+ /(console/.*|internal/.*|cloudant.*)?";
  private static final String JSON_SCHEMA = "/content/application~1json/schema";

  @AutoClose private final TestNode node = TestNode.start(Unused.name("openapi"), Map.of());
  private final JsonNode description = node.http().get("/v1/openapi.json").json();
  private final SchemaRegistry schemas = SchemaRegistry.withDialect(Dialects.getOpenApi31());
  private final Set<String> called = new HashSet<>();

  @Test
  void itListsExactlyTheRoutes() {
    assertThat(node.routes().stream().filter(route -> !route.matches(NOT_DESCRIBED)))
        .map(route -> route.replace('<', '{').replace('>', '}'))
        .containsExactlyInAnyOrderElementsOf(operations());
  }

  @Test
  void itListsExactlyTheFieldsAndErrorCodes() {
    assertThat(description.at("/components/schemas/Statement/properties").properties())
        .map(Map.Entry::getKey)
        .containsExactlyInAnyOrderElementsOf(SqlRoute.FIELDS);
    assertThat(queryFields("POST /v1/tables/{table}/rows")).isEqualTo(RowWriteRoute.FIELDS);
    assertThat(queryFields("GET /v1/tables/{table}/rows/{key}")).isEqualTo(RowReadRoute.FIELDS);
    assertThat(description.at("/components/schemas/Error/properties/error/properties/code/enum"))
        .map(JsonNode::asText)
        .containsExactlyInAnyOrder(
            Stream.of(ErrorCode.values()).map(Enum::name).toArray(String[]::new));
  }

  @Test
  void everyOperationTakesAndGivesWhatItSays() {
    callDataRoutes();
    List.of("/v1/cluster", "/health/live", "/health/ready", "/metrics", "/v1/openapi.json")
        .forEach(path -> call("GET " + path, ""));
    backUpAndRestore();

    assertThat(called).containsExactlyInAnyOrderElementsOf(operations());
  }

  private void callDataRoutes() {
    sql("CREATE TABLE t (id INT PRIMARY KEY, at TIMESTAMP) PARTITIONS 1");
    sql(
        "CREATE INDEX i USING SEARCH ON t (at) PARTITION BY RANGE time(at) PARTITIONS 1 WITH"
            + " (RANGE_TIME_PARTITION_START = 1, RANGE_TIME_PARTITION_INTERVAL = 1,"
            + " RANGE_TIME_PARTITION_TTL = 9)");
    sql("UPSERT INTO t VALUES (1, NOW()), (2, NOW())");
    assertThat(sql("SELECT id FROM t FORCE INDEX (i)").toString())
        .contains("catchAll", "INDEX_WINDOW");
    assertThat(sql("SELEC").at("/error/line").asInt()).isEqualTo(1);
    assertThat(
            call(
                    "POST /v1/sql",
                    description
                        .at(
                            pointerTo("POST /v1/sql")
                                + "/requestBody/content/application~1json/example")
                        .toString())
                .at("/rows/0/0")
                .asInt())
        .isEqualTo(42);
    call("POST /v1/tables/{table}/rows", "{\"id\": 3}\nnot JSON");
    call("GET /v1/tables/{table}/rows/{key}", "");
  }

  private void backUpAndRestore() {
    List<JsonNode> batches = new ArrayList<>();
    JsonNode definition = null;
    JsonNode step = call("POST /v1/backup", "{}");
    while (step.has("cursor")) {
      step.path("batches").forEach(batches::add);
      definition = step.path("definition");
      step = call("POST /v1/backup", "{\"cursor\": %s}".formatted(step.path("cursor")));
    }
    sql("DROP TABLE t");
    JsonNode databases = step.path("databases");
    call(
        "POST /v1/restore/begin",
        "{\"databases\": %s, \"definitions\": [%s]}".formatted(databases, definition));
    JsonNode id =
        call("POST /v1/restore/table", "{\"definition\": %s}".formatted(definition))
            .path("tableId");
    batches.forEach(
        batch ->
            call("POST /v1/restore/rows", "{\"tableId\": %s, \"batch\": %s}".formatted(id, batch)));
    String staged = "{\"tableId\": %s, \"definition\": %s}".formatted(id, definition);
    patiently().until(() -> call("POST /v1/restore/indexes", staged).path("built").asBoolean());
    call(
        "POST /v1/restore/finish",
        "{\"databases\": %s, \"tables\": [%s]}".formatted(databases, staged));
  }

  private JsonNode sql(String sql) {
    return call(
        "POST /v1/sql",
        "{\"sql\": \"%s\", \"pageSize\": 1, \"listPartitions\": true}".formatted(sql));
  }

  /** Calls an operation, and checks both bodies against their schemas. */
  private JsonNode call(String operation, String body) {
    String path = pathOf(operation).replace("{table}", "t").replace("{key}", "1");
    Http.Reply reply = node.http().send(methodOf(operation), path, BodyPublishers.ofString(body));
    check(pointerTo(operation) + "/requestBody" + JSON_SCHEMA, body);
    String response = "/components/responses/Error";
    if (reply.status() == 200) {
      called.add(operation);
      response = pointerTo(operation) + "/responses/200";
    }
    assertThat(reply.headers().firstValue("Content-Type").orElseThrow())
        .startsWith(description.at(response + "/content").fieldNames().next());
    return check(response + JSON_SCHEMA, reply.body()) ? reply.json() : null;
  }

  /** Returns whether there is such a schema. */
  private boolean check(String pointer, String json) {
    if (description.at(pointer).isMissingNode()) {
      return false;
    }
    assertThat(
            schemas
                .getSchema(SchemaLocation.of("classpath:openapi.json#" + pointer))
                .validate(json, InputFormat.JSON))
        .as("%s against %s", json, pointer)
        .isEmpty();
    return true;
  }

  private List<String> operations() {
    return description.path("paths").properties().stream()
        .flatMap(
            path ->
                path.getValue().properties().stream()
                    .map(method -> method.getKey().toUpperCase(Locale.ROOT) + " " + path.getKey()))
        .toList();
  }

  private List<String> queryFields(String operation) {
    return description
        .at(pointerTo(operation) + "/parameters")
        .valueStream()
        .filter(parameter -> parameter.path("in").asText().equals("query"))
        .map(parameter -> parameter.path("name").asText())
        .toList();
  }

  private static String pointerTo(String operation) {
    return "/paths/"
        + pathOf(operation).replace("/", "~1")
        + "/"
        + methodOf(operation).toLowerCase(Locale.ROOT);
  }

  private static String methodOf(String operation) {
    return operation.substring(0, operation.indexOf(' '));
  }

  private static String pathOf(String operation) {
    return operation.substring(operation.indexOf(' ') + 1);
  }
}
