package dev.halite.stores.search.tails;

import static java.util.Objects.requireNonNull;

import dev.halite.plan.text.TextAnalyzer;
import dev.halite.plan.text.TypoMatcher;
import dev.halite.stores.search.sets.EntrySet;
import dev.halite.stores.search.sets.Postings;
import dev.halite.stores.search.sets.TermTable;
import dev.halite.stores.search.sets.Terms;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The growing postings of a text column's words, or of a JSON column's paths. The words of a text
 * are all numbered before any list is touched, so that the CPU cache misses overlap.
 */
final class TailWords implements TextAnalyzer.TermSink {
  private static final int BYTES_PER_WORD = 32;
  private static final int FIRST_LIST = 4;
  private static final char[] NOTHING = {};

  private final TermTable table = new TermTable();
  private final @Nullable TailPositions positions;

  /** The number and the position of each word of the entry that is being added. */
  private final IntArrayList text = new IntArrayList();

  /** The entries of each word, by the word's number. */
  private char[][] lists = {};

  /** For each word, its count of entries in the low half, and its last entry in the high half. */
  private int[] tallies = {};

  /** The frequencies of the words that some text repeats, by the word's number. */
  private final Int2ObjectOpenHashMap<Repeats> repeats = new Int2ObjectOpenHashMap<>(0);

  /** Filled only when a search has typos. */
  private final IntArrayList signatures = new IntArrayList(0);

  private long listBytes;

  private static final class Repeats {
    char[] entries = NOTHING;
    char[] frequencies = NOTHING;
    int count;
    int highestFrequency;
  }

  TailWords(boolean withPositions) {
    positions = withPositions ? new TailPositions() : null;
  }

  /** Gives the words accepted since the last call to an entry, which is above all earlier ones. */
  void finish(int entry) {
    if (table.count() > lists.length) {
      int known = lists.length;
      lists = Arrays.copyOf(lists, table.count() + known);
      tallies = Arrays.copyOf(tallies, lists.length);
      Arrays.fill(lists, known, lists.length, NOTHING);
    }
    for (int at = 0; at < text.size(); at += 2) {
      int word = text.getInt(at);
      int count = (char) tallies[word];
      boolean isRepeat = tallies[word] >>> Character.SIZE == entry && count > 0;
      if (positions != null) {
        positions.add(entry, word, text.getInt(at + 1), !isRepeat);
      }
      if (isRepeat) {
        repeat(repeats.computeIfAbsent(word, unused -> new Repeats()), (char) entry);
      } else {
        if (count == lists[word].length) {
          lists[word] = grown(lists[word]);
        }
        lists[word][count] = (char) entry;
        tallies[word] = (entry << Character.SIZE) | (count + 1);
      }
    }
    text.clear();
  }

  @Override
  public void accept(byte[] bytes, int from, int length, int position) {
    text.add(table.add(bytes, from, length));
    text.add(position);
  }

  long heapBytes() {
    return table.heapBytes()
        + listBytes
        + (positions == null ? 0 : positions.heapBytes())
        + BYTES_PER_WORD * (table.count() + 2L * repeats.size());
  }

  Terms terms() {
    return table.terms();
  }

  /** An array that starts with each word's {@link TypoMatcher#signatureOf}. */
  int[] signatures() {
    Terms terms = terms();
    for (int word = signatures.size(); word < terms.count(); word++) {
      signatures.add(
          TypoMatcher.signatureOf(terms.bytes(), terms.starts()[word], terms.length(word)));
    }
    return signatures.elements();
  }

  TailPositions.Reader positions() {
    return requireNonNull(positions).read(table.count());
  }

  /** A word's number, or {@link TermTable#ABSENT}. */
  int numberOf(byte[] word) {
    return table.find(word);
  }

  /** The postings of a word among the first entries. */
  Postings postings(byte[] word, int size) {
    int number = table.find(word);
    return number == TermTable.ABSENT ? Postings.none() : postings(number, size);
  }

  Postings postings(int word, int size) {
    EntrySet entries = below(size, lists[word], (char) tallies[word]);
    Repeats known = repeats.get(word);
    return known == null
        ? new Postings.Plain(entries, EntrySet.NONE, NOTHING, new Postings.Impact(1, 1, 2))
        : new Postings.Plain(
            entries,
            below(size, known.entries, known.count),
            known.frequencies,
            new Postings.Impact(known.highestFrequency, 1, 2));
  }

  private void repeat(Repeats word, char entry) {
    if (word.count == 0 || word.entries[word.count - 1] != entry) {
      if (word.count == word.entries.length) {
        word.entries = grown(word.entries);
        word.frequencies = grown(word.frequencies);
      }
      word.entries[word.count] = entry;
      word.frequencies[word.count++] = 1;
    }
    int frequency = Math.min(Postings.HIGHEST_FREQUENCY, word.frequencies[word.count - 1] + 1);
    word.frequencies[word.count - 1] = (char) frequency;
    word.highestFrequency = Math.max(word.highestFrequency, frequency);
  }

  private char[] grown(char[] list) {
    int more = Math.max(FIRST_LIST, list.length < 256 ? 3 * list.length : list.length);
    listBytes += (long) Character.BYTES * more;
    return Arrays.copyOf(list, list.length + more);
  }

  private static EntrySet below(int size, char[] entries, int count) {
    int kept = count;
    while (kept > 0 && entries[kept - 1] >= size) {
      kept--;
    }
    return EntrySet.ofSorted(entries, kept);
  }
}
