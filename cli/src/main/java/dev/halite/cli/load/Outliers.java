package dev.halite.cli.load;

import dev.halite.cli.spelling.NullWords;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Tracks the text values that make a mostly numeric, time or boolean column a VARCHAR. */
final class Outliers {
  private static final int LONGEST_SHOWN = 40;

  private long typedMinusText;
  private @Nullable String firstText;
  private @Nullable String firstNullWord;
  private String nullWord = "";

  void addTyped() {
    typedMinusText++;
  }

  /** Words for a missing value, such as n/a, do not count towards a majority of text. */
  void addText(String text, Supplier<String> position) {
    if (!text.isBlank() && !NullWords.contains(text)) {
      typedMinusText--;
      firstText = firstText != null ? firstText : shown(text, position);
    } else if (firstNullWord == null) {
      firstNullWord = shown(text, position);
      nullWord = text.strip();
    }
  }

  boolean areMinority() {
    return typedMinusText > 0 || (typedMinusText == 0 && firstText != null);
  }

  /** The reason to print after "because", with the flag to use; empty if no value was text. */
  Optional<String> cause() {
    if (firstText != null) {
      return Optional.of("of values such as " + firstText + ". See --null and --type.");
    }
    return Optional.ofNullable(firstNullWord)
        .map(
            word ->
                "of %s. If that stands for a missing value, drop the table and load with --null '%s'."
                    .formatted(word, nullWord));
  }

  static String shown(String text, Supplier<String> position) {
    return "'%s' (%s)"
        .formatted(text.substring(0, Math.min(text.length(), LONGEST_SHOWN)), position.get());
  }
}
