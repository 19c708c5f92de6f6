package dev.halite.stores.search.blocks;

import dev.halite.stores.search.segments.FieldStatistics;
import dev.halite.stores.search.segments.TermCursor;
import dev.halite.stores.search.sets.EntrySet;
import dev.halite.stores.search.sets.Postings;
import java.util.List;

/** Merges each word's postings from several segments. */
final class WordMerge {
  private final List<MergeSource> sources;
  private final int[] lengths;
  private final char[] entries;
  private final char[] repeating;
  private final char[] frequencies;
  private int count;
  private int repeats;
  private int highestFrequency;

  /** {@code lengths} has the text length of each entry of the new block. */
  WordMerge(List<MergeSource> sources, int[] lengths) {
    this.sources = sources;
    this.lengths = lengths;
    entries = new char[lengths.length];
    repeating = new char[lengths.length];
    frequencies = new char[lengths.length];
  }

  void write(int field, FieldWriter writer) {
    for (TermMerge words = new TermMerge(sources, field); words.next(); ) {
      count = 0;
      repeats = 0;
      highestFrequency = 1;
      for (int source = 0; source < sources.size(); source++) {
        TermCursor cursor = words.in(source);
        if (cursor != null) {
          append(cursor.postings(), sources.get(source).destinations());
        }
      }
      if (count > 0) {
        writer.addWord(words.term(), joined());
      }
    }
    writer.finish(FieldStatistics.ofTerms(true), writer.nextId());
  }

  private void append(Postings postings, int[] destinations) {
    char[] own = postings.entries().sorted();
    for (int at = 0, end = postings.count(); at < end; at++) {
      int destination = destinations[own[at]];
      if (destination != MergeSource.DROPPED) {
        entries[count++] = (char) destination;
      }
    }
    own = postings.repeating().sorted();
    for (int at = 0, end = postings.repeating().count(); at < end; at++) {
      int destination = destinations[own[at]];
      if (destination != MergeSource.DROPPED) {
        int frequency = postings.frequencyAt(at);
        highestFrequency = Math.max(highestFrequency, frequency);
        frequencies[repeats] = (char) frequency;
        repeating[repeats++] = (char) destination;
      }
    }
  }

  private Postings.Plain joined() {
    return new Postings.Plain(
        EntrySet.ofSorted(entries, count),
        EntrySet.ofSorted(repeating, repeats),
        frequencies,
        new Postings.Impact(
            highestFrequency, shortest(entries, count), shortest(repeating, repeats)));
  }

  private int shortest(char[] among, int many) {
    int shortest = Integer.MAX_VALUE;
    for (int at = 0; at < many; at++) {
      shortest = Math.min(shortest, lengths[among[at]]);
    }
    return shortest;
  }
}
