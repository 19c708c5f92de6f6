package dev.halite.stores.search.blocks;

import dev.halite.stores.search.segments.FieldStatistics;
import dev.halite.stores.search.segments.SearchSchema;
import dev.halite.stores.search.segments.TermCursor;
import dev.halite.stores.search.sets.EntrySet;
import dev.halite.stores.search.sets.Postings;
import dev.halite.stores.search.sets.WordPositions;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Merges each word's postings from several segments. */
final class WordMerge {
  private final List<MergeSource> sources;
  private final int[] lengths;
  private final char[] entries;
  private final char[] repeating;
  private final char[] frequencies;

  /** The current word's postings in each source that has it. */
  private final @Nullable Postings[] appended;

  private int count;
  private int repeats;
  private int highestFrequency;

  /** {@code lengths} has the text length of each entry of the new block. */
  WordMerge(List<MergeSource> sources, int[] lengths) {
    this.sources = sources;
    this.lengths = lengths;
    appended = new Postings[sources.size()];
    entries = new char[lengths.length];
    repeating = new char[lengths.length];
    frequencies = new char[lengths.length];
  }

  /** Writes a field whose terms have no positions. */
  void write(int field, FieldWriter writer) {
    write(field, writer, words -> {});
  }

  void writeWithPositions(SearchSchema.Text text, FieldWriter writer, FieldWriter positionsWriter) {
    WordPositions.Growing positions = new WordPositions.Growing(lengths.length);
    write(
        text.words(),
        writer,
        words -> {
          positions.clear();
          for (int source = 0; source < sources.size(); source++) {
            Postings postings = appended[source];
            if (postings != null) {
              MergeSource from = sources.get(source);
              append(
                  postings,
                  from.reader().positions(text, words.term()),
                  from.destinations(),
                  positions);
            }
          }
          positionsWriter.addPositions(positions);
        });
    positionsWriter.finish(FieldStatistics.ofTerms(true), writer.nextId());
  }

  private void write(int field, FieldWriter writer, Consumer<TermMerge> written) {
    for (TermMerge words = new TermMerge(sources, field); words.next(); ) {
      count = 0;
      repeats = 0;
      highestFrequency = 1;
      for (int source = 0; source < sources.size(); source++) {
        TermCursor cursor = words.in(source);
        Postings postings = cursor == null ? null : cursor.postings();
        appended[source] = postings;
        if (postings != null) {
          append(postings, sources.get(source).destinations());
        }
      }
      if (count > 0) {
        writer.addWord(words.term(), joined());
        written.accept(words);
      }
    }
    writer.finish(FieldStatistics.ofTerms(true), writer.nextId());
  }

  private static void append(
      Postings postings, WordPositions own, int[] destinations, WordPositions.Growing merged) {
    char[] having = postings.entries().sorted();
    char[] repeaters = postings.repeating().sorted();
    for (int place = 0, repeat = 0, later = 0; place < postings.count(); place++) {
      boolean repeats = repeat < postings.repeating().count() && repeaters[repeat] == having[place];
      int end = repeats ? own.end(repeat++) : later;
      if (destinations[having[place]] != MergeSource.DROPPED) {
        merged.add(own.first(place), true);
        for (; later < end; later++) {
          merged.add(own.later(later), false);
        }
      }
      later = end;
    }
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
