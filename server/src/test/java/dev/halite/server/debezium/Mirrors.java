package dev.halite.server.debezium;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Ascii;
import dev.halite.connectors.client.HaliteClient;
import dev.halite.connectors.client.HaliteClientException;
import dev.halite.connectors.client.Result;
import dev.halite.connectors.client.SqlRequest;
import dev.halite.testkit.Unused;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * Three mirrors of one topic of a {@link TableHistory}: with the database's key, with a key that
 * holds it, and with a unique column that rows swap. Their sources add the column that comes later.
 */
final class Mirrors implements AutoCloseable {
  private static final List<String> KEYS = List.of("id", "tenant, id", "code");
  private static final Duration LONGEST_READ = Duration.ofSeconds(30);

  private final HaliteClient client;
  private final EventForm form;
  private final List<String> tables = new ArrayList<>();

  Mirrors(URI node, EventForm form, String topic) {
    // A paused source makes a fresh read UNAVAILABLE, which must be reported and not retried for
    // long.
    this.client = HaliteClient.builder(node).retryFor(Duration.ofSeconds(5)).build();
    this.form = form;
    String columns =
        TableHistory.FIRST_COLUMNS.stream()
            .map(column -> column + " " + column.type.haliteName)
            .collect(joining(", "));
    for (String key : KEYS) {
      String table = Unused.name(form + "_by_" + key.replace(", ", "_"));
      client.sql(
          "CREATE TABLE %s (%s, PRIMARY KEY (%s)) PARTITIONS 2 WITH (KAFKA_TOPIC = '%s', KEY_FORMAT = 'json', ON_UNKNOWN_FIELD = 'add'%s)"
              .formatted(table, columns, key, topic, form.sourceOptions));
      tables.add(table);
    }
  }

  /** The records that the sources have accepted, together. */
  long accepted() {
    return sources().stream().mapToLong(source -> (Long) source.get("ACCEPTED")).sum();
  }

  /** Whether each source has read all that its topic holds. */
  boolean haveNoLag() {
    return sources().stream().allMatch(source -> Objects.equals(source.get("LAG"), 0L));
  }

  /** Fails unless a fresh read of each mirror gives these rows, and no record was rejected. */
  void assertEqualTo(List<PostgresRow> expected) {
    List<String> differences = new ArrayList<>();
    for (String table : tables) {
      try {
        Result read =
            client.sql(SqlRequest.of("SELECT * FROM " + table).fresh().timeout(LONGEST_READ));
        differences(expected, byName(read)).forEach(each -> differences.add(table + ": " + each));
      } catch (HaliteClientException refused) {
        differences.add(table + ": " + refused.getMessage());
      }
    }
    assertThat(differences).as("seed %d, with %s", TableHistory.seedFor(form), sources()).isEmpty();
    assertThat(sources())
        .hasSameSizeAs(tables)
        .allSatisfy(
            source ->
                assertThat(source).containsEntry("STATE", "RUNNING").containsEntry("REJECTED", 0L));
  }

  private static List<String> differences(
      List<PostgresRow> expected, List<Map<String, Object>> actual) {
    Map<Long, PostgresRow> missing = new HashMap<>();
    expected.forEach(row -> missing.put((long) row.id(), row));
    List<String> differences = new ArrayList<>();
    for (Map<String, Object> found : actual) {
      PostgresRow row = missing.remove((Long) found.get("id"));
      if (row == null) {
        differences.add(
            "extra row %s, tenant %s, code %s"
                .formatted(found.get("id"), found.get("tenant"), found.get("code")));
        continue;
      }
      Set<PostgresColumn> columns = row.cells().keySet();
      if (found.size() != columns.size()) {
        return List.of("has the columns " + found.keySet());
      }
      for (PostgresColumn column : columns) {
        Object wanted = Meanings.ofPostgres(column.type, row.get(column));
        Object held = Meanings.ofHalite(column.type, found.get(column.toString()));
        if (!Objects.equals(wanted, held)) {
          differences.add(
              "row %d has %s = %s, not %s".formatted(row.id(), column, brief(held), brief(wanted)));
        }
      }
    }
    missing
        .values()
        .forEach(
            row ->
                differences.add("no row " + row.id() + ", code " + row.get(PostgresColumn.CODE)));
    return differences;
  }

  private static String brief(Object value) {
    return Ascii.truncate(String.valueOf(value), 50, "...");
  }

  private List<Map<String, Object>> sources() {
    return byName(client.sql("SHOW SOURCES")).stream()
        .filter(source -> tables.stream().anyMatch(source::containsValue))
        .toList();
  }

  private static List<Map<String, Object>> byName(Result result) {
    List<Map<String, Object>> rows = new ArrayList<>();
    for (List<Object> values : result.rows()) {
      Map<String, Object> row = new HashMap<>();
      for (int i = 0; i < values.size(); i++) {
        row.put(result.columns().get(i).name(), values.get(i));
      }
      rows.add(row);
    }
    return rows;
  }

  @Override
  public void close() {
    tables.forEach(table -> client.sql("DROP TABLE " + table));
  }
}
