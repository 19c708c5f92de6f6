package dev.halite.stores.search.tails;

import dev.halite.stores.search.segments.FieldReader;
import dev.halite.stores.search.segments.FieldStatistics;
import dev.halite.stores.search.segments.ValueEncoding;
import dev.halite.stores.search.segments.ValueSet;
import dev.halite.stores.search.sets.EntrySet;
import dev.halite.stores.search.sets.TermTable;
import dev.halite.stores.search.sets.Terms;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A growing field of values that are too long for codes. They get ids as they first arrive. */
final class BytesColumn implements TailColumn {
  private final ValueEncoding.AsBytes encoding;
  private final TermTable table = new TermTable();
  private char[] ids = {};

  /** The number of entries before the first NULL. */
  private int filled;

  BytesColumn(ValueEncoding.AsBytes encoding) {
    this.encoding = encoding;
  }

  @Override
  public void add(int entry, Object value) {
    addTerm(entry, encoding.encoder().apply(value));
  }

  void addTerm(int entry, byte[] term) {
    if (entry >= ids.length) {
      ids = Arrays.copyOf(ids, TailColumn.capacityFor(entry));
    }
    ids[entry] = (char) (table.add(term) + 1);
    filled += entry == filled ? 1 : 0;
  }

  @Override
  public long heapBytes() {
    return table.heapBytes() + (long) Character.BYTES * ids.length;
  }

  @Override
  public FieldReader read(int size, Object monitor) {
    char[] known = size > ids.length ? Arrays.copyOf(ids, size) : ids;
    return new Reader(table.terms(), known, size, FieldStatistics.ofTerms(filled < size), monitor);
  }

  Terms terms() {
    return table.terms();
  }

  private final class Reader implements FieldReader {
    private final Terms terms;
    private final char[] all;
    private final int size;
    private final FieldStatistics statistics;
    private final Object monitor;

    Reader(Terms terms, char[] all, int size, FieldStatistics statistics, Object monitor) {
      this.terms = terms;
      this.all = all;
      this.size = size;
      this.statistics = statistics;
      this.monitor = monitor;
    }

    @Override
    public FieldStatistics statistics() {
      return statistics;
    }

    @Override
    public @Nullable Object value(int entry) {
      return all[entry] == NULL_ID ? null : encoding.decoder().apply(terms.term(all[entry] - 1));
    }

    @Override
    public int numberIn(TermTable numbers, int entry) {
      return all[entry] == NULL_ID ? TermTable.ABSENT : numbers.add(terms.term(all[entry] - 1));
    }

    @Override
    public int idsOf(char[] entries, int count, char[] ids) {
      for (int at = 0; at < count; at++) {
        ids[at] = all[entries[at]];
      }
      return terms.count() + 1;
    }

    @Override
    public void codesOf(char[] entries, int count, long[] codes) {
      throw new IllegalStateException("This field has no numbers.");
    }

    @Override
    public boolean ranksOf(char[] entries, int count, long[] ranks) {
      return false;
    }

    @Override
    public EntrySet search(ValueSet values, EntrySet candidates) {
      if (values.points() == null && candidates.count() <= terms.count()) {
        return candidates.filter(entry -> passes(values, all[entry]));
      }
      byte[] wanted = wanted(values);
      if (wanted == null) {
        return EntrySet.NONE;
      } else if (candidates.count() * DENSE < size) {
        return candidates.filter(entry -> wanted[all[entry]] != 0);
      }
      long[] words = candidates.words().clone();
      for (int word = 0; word < words.length; word++) {
        long passing = 0;
        for (int entry = word << 6; entry < Math.min(size, (word + 1) << 6); entry++) {
          passing |= (long) wanted[all[entry]] << entry;
        }
        words[word] &= passing;
      }
      return EntrySet.ofWords(words);
    }

    private boolean passes(ValueSet values, int id) {
      return id == NULL_ID ? values.nullAllowed() : values.contains(terms, id - 1);
    }

    /** For each id, 1 if its value is in the set. May be null if no value is. */
    private byte @Nullable [] wanted(ValueSet values) {
      byte[] wanted = new byte[terms.count() + 1];
      List<byte[]> points = values.points();
      boolean any = points == null || values.nullAllowed();
      for (int id = 0; id < (points == null ? wanted.length : 1); id++) {
        wanted[id] = (byte) (passes(values, id) ? 1 : 0);
      }
      for (byte[] point : points == null ? List.<byte[]>of() : points) {
        int number;
        synchronized (monitor) {
          number = table.find(point);
        }
        if (number != TermTable.ABSENT && number < terms.count()) {
          wanted[number + 1] = 1;
          any = true;
        }
      }
      return any ? wanted : null;
    }
  }
}
