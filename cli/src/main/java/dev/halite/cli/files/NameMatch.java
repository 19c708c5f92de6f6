package dev.halite.cli.files;

import java.text.Normalizer;
import java.util.Locale;
import java.util.regex.Pattern;

/** How closely a field's name matches a column's, best first. */
public enum NameMatch {
  EXACT,
  OTHER_CASE,
  /** The same letters and digits, as in {@code Order ID} and {@code order_id}. */
  LOOSE,
  NONE;

  private static final Pattern PUNCTUATION = Pattern.compile("[^\\p{L}\\p{M}\\p{N}]");

  public static NameMatch of(String field, String column) {
    if (field.equals(column)) {
      return EXACT;
    }
    if (field.equalsIgnoreCase(column)) {
      return OTHER_CASE;
    }
    String letters = letters(field);
    return !letters.isEmpty() && letters.equals(letters(column)) ? LOOSE : NONE;
  }

  /** The name's letters and digits in lower case, which are equal for names that match loosely. */
  public static String letters(String name) {
    return PUNCTUATION
        .matcher(Normalizer.normalize(name, Normalizer.Form.NFKC))
        .replaceAll("")
        .toLowerCase(Locale.ROOT);
  }
}
