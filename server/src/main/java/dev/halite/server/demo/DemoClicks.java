package dev.halite.server.demo;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/** Made-up clicks in a shop, without keys. Each visit is a search and then a few pages. */
final class DemoClicks implements DemoEvents {
  private static final int CLICKS_PER_VISIT = 4;
  private static final int USERS = 500;
  private static final List<String> CITIES = List.of("Oslo", "Lima", "Pune", "Accra", "Kyoto");
  private static final List<String> SEARCHES =
      List.of("red mugs", "glass teapot", "a mug for tea", "wooden bowls", "copper lamp");
  private static final List<String> PAGES = List.of("/mugs", "/teapots", "/bowls", "/lamps");

  @Override
  public int pastCount() {
    return 5_000;
  }

  @Override
  public @Nullable String key(long number) {
    return null;
  }

  @Override
  public String json(long number, Instant time) {
    long visit = 1 + (number - 1) / CLICKS_PER_VISIT;
    long step = (number - 1) % CLICKS_PER_VISIT;
    int user = 1 + new SplittableRandom(-visit).nextInt(USERS);
    SplittableRandom random = new SplittableRandom(number);
    ObjectNode click =
        JsonNodeFactory.instance
            .objectNode()
            .put("at", time.truncatedTo(ChronoUnit.SECONDS).toString())
            .put("visit", visit)
            .put("page", step == 0 ? "/search" : PAGES.get(random.nextInt(PAGES.size())))
            .put("ms", random.nextInt(20, 900));
    click.putObject("user").put("id", user).put("city", CITIES.get(user % CITIES.size()));
    if (step == 0) {
      click.put("words", SEARCHES.get(random.nextInt(SEARCHES.size())));
    }
    return click.toString();
  }
}
