package dev.halite.documents.search;

import dev.halite.documents.model.Collation;
import java.util.HexFormat;
import org.apache.lucene.index.Term;

/**
 * Terms as words of the store's column: the field, a colon and the text, where anything but letters
 * and digits is {@code %} and four hexadecimal digits. {@code b c} in field {@code a} is {@code
 * a:b%0020c}. A number is a term of 16 such digits, in the field's name followed by a NUL.
 */
final class EncodedTerms {
  /** Words are truncated to this length, since the store's analyzer would split longer words. */
  private static final int LONGEST = 240;

  private static final String NUMBER_SUFFIX = "\0";

  private EncodedTerms() {}

  static String of(Term term) {
    StringBuilder word = new StringBuilder();
    escape(term.field(), word);
    escape(term.text(), word.append(':'));
    return word.substring(0, Math.min(word.length(), LONGEST));
  }

  /** Whether the word is too short to have been truncated, and so identifies a single term. */
  static boolean isWhole(String word) {
    return word.length() < LONGEST;
  }

  static Term termOf(String field, double number) {
    return new Term(
        field + NUMBER_SUFFIX, HexFormat.of().toHexDigits(Collation.sortableBits(number)));
  }

  /** Whether this is the field of a term that stands for a number. */
  static boolean holdsNumbers(String field) {
    return field.endsWith(NUMBER_SUFFIX);
  }

  private static void escape(String text, StringBuilder word) {
    for (int position = 0; position < text.length(); position++) {
      char next = text.charAt(position);
      if (Character.isLetterOrDigit(next)) {
        word.append(next);
      } else {
        word.append('%').append(HexFormat.of().toHexDigits(next));
      }
    }
  }
}
