package dev.halite.stores.local;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.halite.config.errors.HaliteException;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What SQLite cannot answer for: NaN, exact decimals, and expressions at the limits of size. */
class StoredExpressionsTest {
  @AutoClose private final LocalNode node = new LocalNode(Instant.EPOCH);

  @BeforeEach
  void fill() {
    node.sql("CREATE TABLE t (id INT PRIMARY KEY, x DOUBLE, price DECIMAL(8,2)) PARTITIONS 2");
    node.sql("INSERT INTO t VALUES (1, 'NaN', 1.5), (2, 'Infinity', 3), (3, -1, -2.25)");
  }

  @Test
  void nanIsTheHighestNumberOnEveryPath() {
    node.sql("CREATE INDEX sorted ON t (x DESC)");
    node.sql("CREATE INDEX searched USING SEARCH ON t (x)");
    for (String path : List.of("PRIMARY", "sorted", "searched")) {
      assertThat(node.rows("SELECT id FROM t FORCE INDEX (" + path + ") WHERE x > 0 ORDER BY x"))
          .containsExactly(List.of(2L), List.of(1L));
    }
  }

  @Test
  void decimalsOfDifferentScalesShareAGroup() {
    assertThat(node.rows("SELECT COUNT(*) FROM t GROUP BY IF(id = 1, 1.0, 1.00)"))
        .containsExactly(List.of(3L));
  }

  @Test
  void aComputedValueThatDoesNotFitLeavesItsRowUnchanged() {
    assertThatThrownBy(() -> node.sql("UPDATE t SET price = price * 1.1 WHERE id = 3"))
        .isInstanceOf(HaliteException.class)
        .hasMessageContaining("-2.475 does not fit DECIMAL(8,2)");
    node.sql("UPDATE t SET price = ROUND(price * 1.1, 2) WHERE id = 3");
    assertThat(node.rows("SELECT price FROM t WHERE id = 3"))
        .containsExactly(List.of(new BigDecimal("-2.48")));
  }

  @Test
  void theDeepestExpressionTravelsInQueriesAndMutations() {
    String deep = "COALESCE(".repeat(98) + "id" + " + id".repeat(239) + ", 1)".repeat(98);
    node.sql("UPDATE t SET x = " + deep);
    assertThat(node.rows("SELECT SUM(x) FROM t WHERE x = " + deep))
        .containsExactly(List.of(6 * 240.0));
  }
}
