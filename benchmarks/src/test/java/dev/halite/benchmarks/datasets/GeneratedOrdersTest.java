package dev.halite.benchmarks.datasets;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

final class GeneratedOrdersTest {
  private final GeneratedOrders orders = new GeneratedOrders(8000);
  private final Map<Long, Order> latest =
      LongStream.rangeClosed(1, orders.events())
          .mapToObj(orders::order)
          .collect(Collectors.toMap(Order::id, order -> order, (earlier, later) -> later));

  @Test
  void aFifthOfTheEventsReplaceEarlierOrders() {
    assertThat(orders.events()).isEqualTo(10_000);
    assertThat(latest).hasSize(8000);
  }

  @Test
  void theLargestStoreHasAboutATenthOfTheOrders() {
    assertThat(latest.values().stream().filter(order -> order.storeId().equals("store-1")).count())
        .isBetween(700L, 900L);
  }
}
