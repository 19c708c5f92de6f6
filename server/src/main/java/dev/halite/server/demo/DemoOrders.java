package dev.halite.server.demo;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.SplittableRandom;

/** Made-up orders, keyed by their numbers. */
final class DemoOrders implements DemoEvents {
  private static final int STORES = 40;
  private static final List<String> COLOURS =
      List.of("red", "blue", "green", "yellow", "white", "black", "copper", "striped");
  private static final List<String> MATERIALS =
      List.of("ceramic", "glass", "steel", "wooden", "enamel");
  private static final List<String> THINGS =
      List.of("mug", "teapot", "bowl", "lamp", "vase", "tray", "clock", "jug");
  private static final List<String> STATUSES =
      List.of("placed", "paid", "shipped", "delivered", "returned");

  @Override
  public int pastCount() {
    return 20_000;
  }

  @Override
  public String key(long number) {
    return String.valueOf(number);
  }

  @Override
  public String json(long number, Instant time) {
    SplittableRandom random = new SplittableRandom(number);
    int goods = skewed(random, COLOURS.size() * MATERIALS.size() * THINGS.size());
    return JsonNodeFactory.instance
        .objectNode()
        .put("orderId", number)
        .put("storeId", "s" + (1 + skewed(random, STORES)))
        .put("goodsId", "g" + (1 + goods))
        .put(
            "goodsPrice",
            BigDecimal.valueOf(new SplittableRandom(goods).nextInt(3, 200) * 100L - 1, 2))
        .put("quantity", 1 + skewed(random, 6))
        .put("status", STATUSES.get(random.nextInt(STATUSES.size())))
        .put("info", describe(goods))
        .put("orderTime", time.truncatedTo(ChronoUnit.SECONDS).toString())
        .toString();
  }

  /** Low numbers are the most frequent, as a few shops and goods are in real trade. */
  private static int skewed(SplittableRandom random, int bound) {
    return (int) (bound * Math.pow(random.nextDouble(), 2));
  }

  private static String describe(int goods) {
    return String.join(
        " ",
        COLOURS.get(goods / THINGS.size() % COLOURS.size()),
        MATERIALS.get(goods % MATERIALS.size()),
        THINGS.get(goods % THINGS.size()));
  }
}
