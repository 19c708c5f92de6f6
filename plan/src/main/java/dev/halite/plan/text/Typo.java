package dev.halite.plan.text;

/**
 * The words within some edits of a typed one. An edit adds, drops or changes a letter, or swaps two
 * neighbours.
 *
 * @param isPrefix whether a word need only begin with such a word
 */
public record Typo(String word, int edits, boolean isPrefix) {
  private static final int ONE_EDIT_FROM = 3;
  private static final int TWO_EDITS_FROM = 6;

  /** A shorter prefix is one edit from the beginning of too many words. */
  static final int PREFIX_EDIT_FROM = 5;

  /** An automaton's memory grows with the square of the length. */
  private static final int LONGEST = 64;

  /** The edits that a word's length allows. */
  static int editsOf(String word) {
    int length = word.codePointCount(0, word.length());
    return length < ONE_EDIT_FROM || length > LONGEST ? 0 : length < TWO_EDITS_FROM ? 1 : 2;
  }
}
