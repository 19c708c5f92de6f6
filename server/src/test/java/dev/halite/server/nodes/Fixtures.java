package dev.halite.server.nodes;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterators;
import dev.halite.connectors.client.Ack;
import dev.halite.connectors.client.HaliteClient;
import dev.halite.connectors.client.Result;
import dev.halite.connectors.client.SqlRequest;
import dev.halite.server.testing.TestNode;
import dev.halite.testkit.queries.DifferentialRun;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.LongStream;

/** Rows for the tests of whole nodes. */
final class Fixtures {

  private Fixtures() {}

  /** Writes the rows {@code (id, n = id % 10)} for the first ids. */
  static void fill(HaliteClient client, String table, int rows) {
    String lines =
        LongStream.range(0, rows)
            .mapToObj(id -> "{\"id\": " + id + ", \"n\": " + id % 10 + "}\n")
            .collect(Collectors.joining());
    assertThat(client.write(table, lines.getBytes(UTF_8), Ack.VISIBLE).accepted()).isEqualTo(rows);
  }

  static Object value(HaliteClient client, String sql) {
    return client.sql(sql).rows().get(0).get(0);
  }

  static void assertIndexesMatchRows(HaliteClient client, String table) {
    assertThat(client.sql("CHECK TABLE " + table).rows())
        .isNotEmpty()
        .allSatisfy(
            index -> assertThat(index.subList(1, 3)).as("%s", index).containsExactly(0L, 0L));
  }

  /** Runs a statement on nodes that take turns, a page each. */
  static DifferentialRun.Subject inTurns(TestNode... nodes) {
    Iterator<TestNode> turns = Iterators.cycle(nodes);
    return (sql, pageSize) -> {
      List<List<Object>> rows = new ArrayList<>();
      SqlRequest next = SqlRequest.of(sql).pageSize(pageSize);
      while (next != null) {
        Result page = turns.next().client().page(next);
        rows.addAll(page.rows());
        next = page.cursor() == null ? null : next.cursor(page.cursor());
      }
      return rows;
    };
  }
}
