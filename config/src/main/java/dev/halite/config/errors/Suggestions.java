package dev.halite.config.errors;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Suggests the known name that is closest to an unknown one. */
public final class Suggestions {
  private static final int LONGEST_COMPARED = 200;

  private Suggestions() {}

  /** A sentence that names the closest known name, with a leading space; empty if none is known. */
  public static String didYouMean(String unknown, Collection<String> known) {
    return known.stream()
        .min(Comparator.comparing(name -> distance(unknown, name)))
        .map(name -> " Did you mean " + name + "?")
        .orElse("");
  }

  /**
   * As {@link #didYouMean}, but empty unless a known name differs in at most a third of the
   * letters.
   */
  public static String ifClose(String unknown, Collection<String> known) {
    int allowed = Math.max(1, unknown.length() / 3);
    return didYouMean(
        unknown,
        known.stream()
            .filter(
                name -> unknown.length() <= LONGEST_COMPARED && distance(unknown, name) <= allowed)
            .toList());
  }

  private static int distance(String unknown, String name) {
    String wanted = unknown.substring(0, Math.min(unknown.length(), LONGEST_COMPARED));
    return LevenshteinDistance.getDefaultInstance()
        .apply(wanted.toLowerCase(Locale.ROOT), name.toLowerCase(Locale.ROOT));
  }
}
