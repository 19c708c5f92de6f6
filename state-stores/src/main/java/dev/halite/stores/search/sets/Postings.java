package dev.halite.stores.search.sets;

/** The entries of a segment that have a word, and how often. */
public interface Postings {
  int HIGHEST_FREQUENCY = 255;

  static Postings none() {
    return new Plain(EntrySet.NONE, EntrySet.NONE, new char[0], new Impact(0, 0, 0));
  }

  /**
   * The figures that bound a word's score, known without reading its entries.
   *
   * @param shortest no text with the word has fewer words
   * @param shortestRepeating no text that has it more than once has fewer words
   */
  record Impact(int highestFrequency, int shortest, int shortestRepeating) {}

  /** Postings that are all in memory. */
  record Plain(EntrySet entries, EntrySet repeating, char[] frequencies, Impact impact)
      implements Postings {
    @Override
    public int count() {
      return entries.count();
    }

    @Override
    public int frequencyAt(int place) {
      return frequencies[place];
    }
  }

  int count();

  EntrySet entries();

  /** The candidates that have the word. */
  default EntrySet among(EntrySet candidates) {
    return entries().and(candidates);
  }

  /** The number of candidates that have the word. */
  default int countIn(EntrySet candidates) {
    return entries().countIn(candidates);
  }

  /** The entries that have the word more than once. */
  EntrySet repeating();

  /** How often the word is in the entry at a place in {@link #repeating}. */
  int frequencyAt(int place);

  Impact impact();
}
