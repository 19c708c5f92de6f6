package dev.halite.plan.text;

import java.util.List;

/**
 * What an analyzer makes of one word.
 *
 * @param written the word without case and accents, but not stemmed
 * @param stems its stem, unless it is a stop word; then, if that differs, its stem as typed without
 *     accents. Stemmers depend on accents, so neither of the two would find every spelling.
 * @param terms all that an index holds for the word: the stems, and its other forms behind a mark
 */
record WordForms(String written, List<String> stems, boolean isStopWord, List<String> terms) {
  /** Starts the term of an unstemmed word, which only prefixes and typos look at. */
  static final char UNSTEMMED = 1;

  /** Starts the term of a stop word. */
  static final char STOP_WORD = 2;

  /** Starts the term of a word that only its accents tell from a stop word. */
  static final char LIKE_STOP_WORD = 3;

  static WordForms verbatim(String word) {
    List<String> terms = List.of(word);
    return new WordForms(word, terms, false, terms);
  }

  /** The terms that find this word where it has to be found, even if it is a stop word. */
  List<String> keys() {
    return isStopWord && !terms.isEmpty()
        ? List.of(STOP_WORD + written, LIKE_STOP_WORD + written)
        : stems;
  }
}
