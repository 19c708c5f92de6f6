package dev.halite.plan.text;

import java.util.ArrayList;
import java.util.List;

/**
 * What an analyzer makes of one word.
 *
 * @param written the word without case and accents, but not stemmed
 * @param stems its stem, unless it is a stop word; then, if that differs, its stem as typed without
 *     accents. Stemmers depend on accents, so neither of the two would find every spelling.
 * @param terms all that an index holds for the word: the stems and, if they lack it, the written
 *     form behind a mark
 */
record WordForms(String written, List<String> stems, boolean isStopWord, List<String> terms) {
  /** Starts the term of an unstemmed word, which only prefixes and typos look at. */
  static final char UNSTEMMED = 1;

  /** Starts the term of a stop word. */
  static final char STOP_WORD = 2;

  static WordForms verbatim(String word) {
    List<String> terms = List.of(word);
    return new WordForms(word, terms, false, terms);
  }

  static WordForms of(String written, List<String> stems, boolean isStopWord) {
    List<String> terms = new ArrayList<>(stems);
    if (isStopWord || !stems.contains(written)) {
      terms.add((isStopWord ? STOP_WORD : UNSTEMMED) + written);
    }
    return new WordForms(written, stems, isStopWord, List.copyOf(terms));
  }

  /** The terms that find this word where it has to be found, even if it is a stop word. */
  List<String> keys() {
    return isStopWord ? terms : stems;
  }
}
