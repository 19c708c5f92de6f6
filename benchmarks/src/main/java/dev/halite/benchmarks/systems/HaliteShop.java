package dev.halite.benchmarks.systems;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.halite.benchmarks.datasets.GeneratedGoods.SearchKind;
import dev.halite.benchmarks.datasets.GeneratedGoods.ShopSearch;
import dev.halite.benchmarks.harness.InputTopic;
import dev.halite.benchmarks.harness.Timing;
import dev.halite.connectors.client.HaliteClient;
import dev.halite.connectors.client.SqlRequest;
import java.io.IOException;
import java.util.List;

/** The goods in a table with one search index. */
public final class HaliteShop implements ShopIndex {
  private static final String TABLE =
      """
      CREATE TABLE %1$s (id BIGINT PRIMARY KEY, name VARCHAR, info VARCHAR, brand VARCHAR, price INT, tags %2$s, attrs %2$s)
        WITH (KAFKA_TOPIC = '%1$s');
      """;
  private static final String INDEX =
      """
      CREATE INDEX shop USING SEARCH ON %1$s (name(type=text, analyzer=english, boost=3, positions=%2$s),
        info(type=text, analyzer=english, positions=%2$s), brand, price, tags, attrs)
      """;
  private static final List<String> FACETS = List.of("brand", "tags", "attrs->>'color'");

  private final HaliteClient client;
  private final HttpConnection http;
  private final String table;

  /**
   * Without {@code complete}, the texts have no positions, and JSON is kept as text, without paths.
   */
  public HaliteShop(HaliteNode node, InputTopic topic, boolean complete) {
    client = node.client();
    http = new HttpConnection(node.url());
    table = topic.name();
    client.sql(TABLE.formatted(table, complete ? "JSON" : "VARCHAR"));
    client.sql(INDEX.formatted(table, complete));
  }

  @Override
  public void awaitSearchable() {
    client.sql(
        SqlRequest.of("SELECT id FROM " + table + " WHERE brand = ''")
            .fresh()
            .timeout(Timing.LOAD_TIMEOUT));
  }

  @Override
  public void search(ShopSearch search) throws IOException {
    http.send(http.request("POST", "/v1/sql", body(search).toString().getBytes(UTF_8)));
  }

  @Override
  public Matches count(ShopSearch search) throws IOException {
    JsonNode reply = http.json("POST", "/v1/sql", body(search).put("total", true).toString());
    return new Matches(
        reply.path("total").asLong(),
        FACETS.stream()
            .map(
                facet ->
                    reply
                        .path("facets")
                        .path(facet)
                        .valueStream()
                        .map(pair -> pair.get(1).asLong())
                        .toList())
            .toList());
  }

  @Override
  public void close() throws IOException {
    http.close();
    client.sql("DROP TABLE " + table);
  }

  private ObjectNode body(ShopSearch search) {
    String match =
        "MATCH(name, info) AGAINST(?%s)"
            .formatted(
                switch (search.kind()) {
                  case TYPOS -> " WITH (all_words = TRUE, typos = TRUE)";
                  case KEYSTROKE -> " WITH (all_words = TRUE, as_you_type = TRUE)";
                  case PHRASE, FACETS -> "";
                });
    String words = String.join(" ", search.words());
    String text = search.kind() == SearchKind.PHRASE ? '"' + words + '"' : words;
    ObjectNode body =
        HttpConnection.JSON
            .createObjectNode()
            .put(
                "sql",
                "SELECT *, %1$s AS score FROM %2$s WHERE %1$s ORDER BY score DESC LIMIT %3$d"
                    .formatted(match, table, HITS))
            .putPOJO("params", List.of(text, text));
    return search.kind() == SearchKind.FACETS
        ? body.put("total", true).putPOJO("facets", FACETS)
        : body;
  }
}
