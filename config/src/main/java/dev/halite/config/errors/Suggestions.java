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
    String wanted =
        unknown.substring(0, Math.min(unknown.length(), LONGEST_COMPARED)).toLowerCase(Locale.ROOT);
    return known.stream()
        .min(
            Comparator.comparing(
                name ->
                    LevenshteinDistance.getDefaultInstance()
                        .apply(wanted, name.toLowerCase(Locale.ROOT))))
        .map(name -> " Did you mean " + name + "?")
        .orElse("");
  }
}
