package dev.halite.plan.text;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import java.text.Normalizer;
import org.apache.lucene.analysis.miscellaneous.ASCIIFoldingFilter;

/**
 * Removes the differences between words that people do not mean. Only Latin and Greek letters and
 * Cyrillic ё lose their accents: in other scripts a mark makes another letter.
 *
 * @param letters those that keep their accents
 */
record Folding(String letters) {
  private static final int LONGEST_EXPANSION = 4;

  /** The word in Unicode's form NFKC, without invisible characters such as a soft hyphen. */
  static String normalized(String word) {
    if (isAscii(word)) {
      return word;
    }
    StringBuilder visible = new StringBuilder(word.length());
    Normalizer.normalize(word, Normalizer.Form.NFKC)
        .codePoints()
        .filter(
            character ->
                Character.getType(character) != Character.FORMAT
                    && !Character.UnicodeBlock.VARIATION_SELECTORS.equals(
                        Character.UnicodeBlock.of(character)))
        .forEach(character -> visible.appendCodePoint(character == '’' ? '\'' : character));
    return visible.isEmpty() ? word : visible.toString();
  }

  /** Lowers each letter alone, so that the result for a prefix is a prefix of the result. */
  String lowered(String word) {
    boolean dotless = letters.indexOf('ı') >= 0;
    if (!dotless && isAscii(word)) {
      return Ascii.toLowerCase(word);
    }
    StringBuilder lower = new StringBuilder(word.length());
    word.codePoints()
        .forEach(
            character ->
                lower.appendCodePoint(
                    dotless && character == 'I' ? 'ı' : Character.toLowerCase(character)));
    return lower.toString();
  }

  /** A normalised word in lower case, without its accents. */
  String unaccented(String word) {
    if (isAscii(word)) {
      return lowered(word);
    }
    char[] characters = word.toCharArray();
    char[] folded = new char[LONGEST_EXPANSION * characters.length];
    int length = 0;
    for (int at = 0; at < characters.length; at++) {
      char next = characters[at];
      if (next < 0x80 || letters.indexOf(next) >= 0) {
        folded[length++] = next;
      } else if (Character.UnicodeScript.of(next) == Character.UnicodeScript.GREEK || next == 'ё') {
        folded[length++] =
            next == 'ς'
                ? 'σ'
                : Normalizer.normalize(String.valueOf(next), Normalizer.Form.NFD).charAt(0);
      } else if (at == 0 || !isAccent(next)) {
        length = ASCIIFoldingFilter.foldToASCII(characters, at, folded, length, 1);
      }
    }
    return lowered(new String(folded, 0, length));
  }

  private static boolean isAscii(String word) {
    return CharMatcher.ascii().matchesAllOf(word);
  }

  /** Whether this is an accent that stayed apart, as Unicode has no one character for the pair. */
  private static boolean isAccent(char character) {
    return Character.UnicodeBlock.COMBINING_DIACRITICAL_MARKS.equals(
        Character.UnicodeBlock.of(character));
  }
}
