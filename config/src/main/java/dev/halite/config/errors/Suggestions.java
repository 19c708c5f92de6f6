package dev.halite.config.errors;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Suggests the known name that is closest to an unknown one. */
public final class Suggestions {
  private static final int LONGEST_COMPARED = 200;
  private static final int SHORTEST_PREFIX = 3;

  private Suggestions() {}

  /**
   * A sentence that names the closest known name, with a leading space. It is empty unless a known
   * name is a typo away from the unknown one, or goes on from it.
   */
  public static String didYouMean(String unknown, Collection<String> known) {
    return known.stream()
        .filter(name -> unknown.length() <= LONGEST_COMPARED && resembles(unknown, name))
        .min(Comparator.comparing(name -> distance(unknown, name)))
        .map(name -> " Did you mean " + name + "?")
        .orElse("");
  }

  private static boolean resembles(String unknown, String name) {
    // Two swapped letters count as two edits.
    int allowed = Math.max(Math.min(2, unknown.length() / 2), unknown.length() / 3);
    return distance(unknown, name) <= allowed
        || (unknown.length() >= SHORTEST_PREFIX
            && name.regionMatches(true, 0, unknown, 0, unknown.length()));
  }

  private static int distance(String unknown, String name) {

    return LevenshteinDistance.getDefaultInstance()
        .apply(unknown.toLowerCase(Locale.ROOT), name.toLowerCase(Locale.ROOT));
  }
}
