package dev.halite.testkit;

import java.util.HashMap;
import java.util.Map;

/** Maps of settings in which each name stands beside its value. */
public final class Pairs {
  private Pairs() {}

  /** Each pair is written {@code name=value}. The map may be changed. */
  public static Map<String, String> of(String... pairs) {
    Map<String, String> map = new HashMap<>();
    for (String pair : pairs) {
      map.put(pair.substring(0, pair.indexOf('=')), pair.substring(pair.indexOf('=') + 1));
    }
    return map;
  }
}
