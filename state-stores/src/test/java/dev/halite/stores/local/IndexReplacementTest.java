package dev.halite.stores.local;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.halite.config.errors.ErrorCode;
import java.time.Instant;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class IndexReplacementTest {
  private static final String MUGS = "SELECT COUNT(*) FROM t WHERE MATCH(body) AGAINST('mug')";
  private static final String STEMMED =
      "CREATE OR REPLACE INDEX i USING SEARCH ON t (body(type=text, analyzer=english), n)"
          + " PARTITIONS 3";

  @AutoClose private final LocalNode node = new LocalNode(Instant.EPOCH);

  @BeforeEach
  void createTable() {
    node.sql("CREATE TABLE t (id INT PRIMARY KEY, body VARCHAR, n INT, m INT) PARTITIONS 2");
    node.sql("CREATE OR REPLACE INDEX i USING SEARCH ON t (body(type=text), m)");
    node.sql("UPSERT INTO t (id, body) VALUES (1, 'red mugs'), (2, 'a mug'), (3, 'tea')");
  }

  private String rows(String sql) {
    return node.rows(sql).toString();
  }

  @Test
  void theOldIndexAnswersUntilTheSwapAndACancelKeepsIt() {
    node.holdSuccessors();
    node.sql(STEMMED + " ASYNC");
    node.sql("UPSERT INTO t (id, body) VALUES (4, 'mug')");
    assertThat(rows(MUGS)).isEqualTo("[[2]]");
    assertThat(rows("SHOW INDEX FROM t")).contains("ACTIVE, 0.99", "analyzer=standard");
    assertThatThrownBy(() -> node.sql("ALTER TABLE t DROP n")).hasMessageContaining("index i");

    node.sql("ALTER INDEX i ON t CANCEL");
    assertThat(rows("SHOW INDEX FROM t")).contains("ACTIVE, 1.0", "analyzer=standard");
    assertThat(rows(MUGS)).isEqualTo("[[2]]");
    assertThatThrownBy(() -> node.sql("ALTER INDEX i ON t CANCEL"))
        .hasMessageContaining("nothing to cancel");
  }

  @Test
  void theOldCopyServesOnlyCursorsWhoseSearchStillMeansTheSame() {
    String search = "SELECT id FROM t WHERE MATCH(body) AGAINST('mug tea') ORDER BY id";
    String cursor = node.page(1, null, search).cursor();
    node.sql("ALTER INDEX i ON t REBUILD");
    assertThat(node.page(9, cursor, search).rows().toString()).isEqualTo("[[3]]");

    String later = node.page(1, null, search).cursor();
    node.sql(STEMMED);
    assertThat(rows(MUGS)).isEqualTo("[[2]]");
    assertThatThrownBy(() -> node.page(9, later, search)).hasMessageContaining("rebuilt");
  }

  @Test
  void theOldCopyHoldsNoColumnBack() {
    node.sql("CREATE OR REPLACE INDEX i ON t (hash32(n), n)");
    node.sql("ALTER TABLE t DROP m");
    node.sql("UPSERT INTO t (id, n) VALUES (3, 7)");
    assertThat(rows("SELECT id FROM t FORCE INDEX (i) WHERE n = 7")).isEqualTo("[[3]]");
    assertThat(node.rows("CHECK TABLE t").get(0)).startsWith("i", 0L, 0L);
  }

  @Test
  void aQueryIsPlannedAgainIfItsIndexEndsUnderIt() {
    node.beforeEachRead =
        () -> {
          node.beforeEachRead = () -> {};
          node.sql(STEMMED);
          throw ErrorCode.NOT_FOUND.error("The index was rebuilt while this request ran.");
        };
    assertThat(rows(MUGS)).isEqualTo("[[2]]");
  }
}
