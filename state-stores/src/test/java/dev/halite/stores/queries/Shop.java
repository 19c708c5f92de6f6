package dev.halite.stores.queries;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.halite.config.errors.ErrorCode;
import dev.halite.config.errors.HaliteException;
import dev.halite.stores.local.LocalNode;
import java.time.Instant;
import java.util.Arrays;

/** A node with a few customers and their orders, and ways to look at its answers. */
final class Shop implements AutoCloseable {
  final LocalNode node = new LocalNode(Instant.parse("2024-03-01T00:00:00Z"));

  Shop() {
    run(
        "CREATE TABLE customers (id INT PRIMARY KEY, name VARCHAR, tags JSON, note VARCHAR)"
            + " PARTITIONS 2",
        "CREATE INDEX notes USING SEARCH ON customers (note(type=text))",
        "CREATE TABLE orders (id INT PRIMARY KEY, customer INT, total DECIMAL(8,2), at TIMESTAMP)"
            + " PARTITIONS 2",
        "INSERT INTO customers VALUES (1, 'Ada', '[\"new\", 7, null]', 'likes tea'), (2, 'Bo',"
            + " '[]', 'likes coffee'), (3, 'Cy', NULL, NULL)",
        "INSERT INTO orders VALUES (10, 1, 5.50, '2024-01-01 10:00:00'), (11, 1, 7, '2024-01-02"
            + " 09:00:00'), (12, 2, 1.25, '2024-01-04 10:00:00'), (13, NULL, 2, '2024-01-04"
            + " 11:00:00')");
  }

  void run(String... statements) {
    Arrays.stream(statements).forEach(node::sql);
  }

  /** The rows of all pages, with a space between values and a semicolon between rows. */
  String text(String sql, Object... parameters) {
    return node.rowsInPages(2, sql, parameters).stream()
        .map(row -> row.stream().map(String::valueOf).collect(joining(" ")))
        .collect(joining("; "));
  }

  String plan(String sql) {
    return node.rows("EXPLAIN " + sql).stream()
        .map(row -> row.get(0).toString())
        .collect(joining("\n"));
  }

  /** The message of a refusal. */
  String refusal(ErrorCode code, String sql) {
    HaliteException error = catchThrowableOfType(HaliteException.class, () -> node.rows(sql));
    assertThat(error).as("the refusal of %.200s", sql).isNotNull();
    assertThat(error.code()).as(error.getMessage()).isEqualTo(code);
    return error.getMessage();
  }

  @Override
  public void close() {
    node.close();
  }
}
