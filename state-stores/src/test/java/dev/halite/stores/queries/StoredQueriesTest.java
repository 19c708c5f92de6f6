package dev.halite.stores.queries;

import static org.assertj.core.api.Assertions.assertThat;

import dev.halite.config.errors.ErrorCode;
import dev.halite.sql.requests.Permissions;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Views, and the statements that write what a query gives. */
class StoredQueriesTest {
  @AutoClose private final Shop shop = new Shop();

  @Test
  void aViewFollowsItsTablesAndIsPlannedWithTheQueryAroundIt() {
    shop.run(
        "CREATE VIEW big (number) AS SELECT * FROM orders WHERE total > 3 -- dear\n",
        "ALTER TABLE orders ADD paid BOOLEAN");
    assertThat(
            shop.text("SELECT number, paid, name FROM big JOIN customers c ON c.id = big.customer"))
        .isEqualTo("10 null Ada; 11 null Ada");
    assertThat(shop.plan("SELECT total FROM big WHERE number = 10"))
        .startsWith("Read table orders by primary key");
    assertThat(shop.text("SHOW VIEWS")).isEqualTo("big");
    assertThat(shop.text("SHOW CREATE VIEW big"))
        .isEqualTo("CREATE VIEW big (number) AS SELECT * FROM orders WHERE total > 3");
    assertThat(shop.text("DESCRIBE big")).startsWith("default big number INT false none; ");
    shop.run("ALTER TABLE orders DROP total");
    assertThat(shop.refusal(ErrorCode.INVALID_QUERY, "SELECT * FROM big"))
        .startsWith("View big: Table orders has no column total");
    shop.run("CREATE VIEW IF NOT EXISTS big AS SELECT 1", "CREATE OR REPLACE VIEW big AS SELECT 2");
    assertThat(shop.text("SELECT * FROM big")).isEqualTo("2");
    shop.run("DROP VIEW big", "DROP VIEW IF EXISTS big");
    assertThat(shop.text("SHOW VIEWS")).isEmpty();
  }

  @Test
  void refusesViewsThatCannotBeRead() {
    shop.run("CREATE VIEW a AS SELECT id FROM orders", "CREATE VIEW b AS SELECT id FROM a");
    assertThat(
            shop.refusal(ErrorCode.INVALID_QUERY, "CREATE OR REPLACE VIEW a AS SELECT id FROM b"))
        .contains("reads itself");
    assertThat(shop.refusal(ErrorCode.INVALID_DEFINITION, "CREATE VIEW c AS SELECT * FROM a, b"))
        .contains("two columns named id");
    shop.refusal(ErrorCode.NOT_FOUND, "CREATE VIEW c AS SELECT * FROM missing");
    for (String taken :
        List.of(
            "CREATE VIEW orders AS SELECT 1",
            "CREATE VIEW A AS SELECT 1",
            "CREATE TABLE a (id INT)",
            "ALTER TABLE orders RENAME TO a")) {
      shop.refusal(ErrorCode.ALREADY_EXISTS, taken);
    }
    assertThat(shop.refusal(ErrorCode.NOT_FOUND, "DELETE FROM a")).contains("is a view");
    assertThat(shop.refusal(ErrorCode.NOT_FOUND, "DROP VIEW orders")).contains("It is a table");
  }

  @Test
  void everyTableIsReadWithTheCallersOwnRights() {
    shop.run(
        "CREATE DATABASE open",
        "CREATE TABLE open.t (id INT PRIMARY KEY)",
        "CREATE VIEW open.v AS SELECT o.id FROM t RIGHT JOIN default.orders o USING (id)");
    assertThat(shop.text("SELECT COUNT(*) FROM open.v")).isEqualTo("4");
    shop.node.permissions = (role, database) -> "open".equals(database);
    for (String sql :
        List.of(
            "SELECT * FROM open.v",
            "DESCRIBE open.v",
            "SELECT * FROM missing",
            "EXPLAIN SELECT 1 FROM open.t, orders",
            "SELECT (SELECT 1 FROM orders) WHERE FALSE",
            "INSERT INTO open.t SELECT id FROM orders",
            "INSERT INTO open.t VALUES ((SELECT MAX(id) FROM orders))",
            "DELETE FROM open.t WHERE id IN (SELECT id FROM orders)",
            "CREATE TABLE open.u AS SELECT id FROM orders",
            "CREATE VIEW open.w AS SELECT id FROM default.orders")) {
      shop.refusal(ErrorCode.FORBIDDEN, sql);
    }
    shop.node.permissions = Permissions.EVERYTHING;
    shop.run("DROP DATABASE open", "CREATE DATABASE open");
    assertThat(shop.text("SHOW VIEWS IN open")).isEmpty();
  }

  @Test
  void createsATableFromAQuery() {
    assertThat(
            shop.node
                .sql(
                    "CREATE TABLE totals (n INT, PRIMARY KEY (customer)) AS SELECT customer,"
                        + " SUM(total) AS total, COUNT(*) AS n FROM orders WHERE customer > ? GROUP"
                        + " BY 1",
                    0L)
                .affected())
        .isEqualTo(2);
    shop.run(
        "CREATE TABLE IF NOT EXISTS totals AS SELECT 1",
        "CREATE TABLE pairs (a, b) AS VALUES (1, NULL), (1, NULL)");
    assertThat(shop.text("SELECT customer, total = 12.5, n FROM totals ORDER BY 1"))
        .isEqualTo("1 true 2; 2 false 1");
    shop.run("CREATE TABLE third AS SELECT 1 / 3.0 AS part");
    assertThat(shop.text("SELECT part FROM third")).isEqualTo("0." + "3".repeat(30));
    assertThat(shop.text("SELECT a, b FROM pairs")).isEqualTo("1 null; 1 null");
  }

  @Test
  void aTableWhoseRowsFailIsNotLeftBehind() {
    assertThat(
            shop.refusal(
                ErrorCode.INVALID_VALUE,
                "CREATE TABLE t (PRIMARY KEY (customer)) AS SELECT customer FROM orders"))
        .contains("Table t was not created", "cannot be NULL");
    shop.refusal(
        ErrorCode.ALREADY_EXISTS,
        "CREATE TABLE t (PRIMARY KEY (customer)) AS SELECT customer FROM orders WHERE customer ="
            + " 1");
    assertThat(shop.text("SHOW TABLES")).isEqualTo("customers; orders");
  }

  @Test
  void rowsThatShareAKeyApplyInTheOrderOfTheQuery() {
    String upsert =
        "UPSERT INTO customers (id, note) SELECT 3, name FROM orders JOIN customers c ON c.id ="
            + " customer ORDER BY total ";
    shop.run(upsert + "DESC");
    assertThat(shop.text("SELECT note FROM customers WHERE id = 3")).isEqualTo("Bo");
    shop.run(upsert + "ASC");
    assertThat(shop.text("SELECT note FROM customers WHERE id = 3")).isEqualTo("Ada");
  }

  @Test
  void aWriteReadsTheRowsAsTheyWereBeforeIt() {
    shop.run(
        "INSERT INTO orders (id, total) SELECT id + 4, total FROM orders",
        "INSERT INTO orders (id) VALUES ((SELECT MAX(id) + 1 FROM orders))",
        "UPDATE orders o SET total = (SELECT total FROM orders WHERE id = o.id - 1) WHERE id >"
            + " (SELECT MIN(id) + 5 FROM orders)");
    assertThat(shop.text("SELECT id, total FROM orders WHERE id > 13 ORDER BY id"))
        .isEqualTo("14 5.50; 15 7.00; 16 7.00; 17 1.25; 18 2.00");
    assertThat(
            shop.refusal(
                ErrorCode.INVALID_VALUE,
                "INSERT INTO customers (id) SELECT customer + 10 FROM orders"))
        .contains("cannot be NULL");
    assertThat(shop.text("SELECT COUNT(*) FROM customers")).isEqualTo("3");
  }
}
