package dev.halite.stores.queries;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import dev.halite.stores.local.LocalNode;
import dev.halite.testkit.queries.Tpch;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class TpchTest {
  @AutoClose
  private static final LocalNode NODE = new LocalNode(Instant.parse("2024-03-01T00:00:00Z"));

  @BeforeAll
  static void load() {
    Tpch.definitions().forEach(definition -> NODE.sql(definition + " PARTITIONS 2"));
    Tpch.load(Tpch.ANSWERED_SCALE, NODE::sql);
  }

  static IntStream queries() {
    return IntStream.rangeClosed(1, Tpch.QUERIES);
  }

  @ParameterizedTest
  @MethodSource("queries")
  void givesThePublishedAnswer(int query) {
    List<List<Object>> rows =
        Iterables.getLast(Tpch.statements(query).stream().map(NODE::rows).toList());
    assertThat(Tpch.agree(rows, Tpch.answer(query)))
        .as("%s against %s", rows, Tpch.answer(query))
        .isTrue();
  }
}
