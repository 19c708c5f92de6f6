package dev.halite.cli.load;

import java.util.EnumSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The spellings (decimal marks or date orders) that can read every value of a column so far. */
final class SpellingCandidates<S extends Enum<S>> {
  /** A value that has more than one reading, and its position in the files. */
  record Ambiguity(String text, String position) {}

  private final Set<S> possible;
  private @Nullable Ambiguity ambiguity;

  SpellingCandidates(Set<S> open) {
    possible = EnumSet.copyOf(open);
  }

  /** Whether the readings, of which there is at least one, are all the same. */
  static boolean agree(Map<?, ?> readings) {
    Object first = readings.values().iterator().next();
    for (Object reading : readings.values()) {
      if (!reading.equals(first)) {
        return false;
      }
    }
    return true;
  }

  void observe(String text, Map<S, ?> readings, Supplier<String> position) {
    possible.removeIf(spelling -> !readings.containsKey(spelling));
    if (ambiguity == null && !agree(readings)) {
      ambiguity = new Ambiguity(text, position.get());
    }
  }

  /** Empty when the column mixes spellings. */
  Set<S> possible() {
    return EnumSet.copyOf(possible);
  }

  /** The first value whose meaning depends on the spelling, if there is one. */
  @Nullable Ambiguity ambiguity() {
    return ambiguity;
  }
}
