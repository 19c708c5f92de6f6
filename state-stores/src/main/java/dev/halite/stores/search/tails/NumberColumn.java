package dev.halite.stores.search.tails;

import com.google.common.primitives.Longs;
import dev.halite.stores.search.segments.FieldReader;
import dev.halite.stores.search.segments.FieldStatistics;
import dev.halite.stores.search.segments.ValueEncoding;
import dev.halite.stores.search.segments.ValueSet;
import dev.halite.stores.search.sets.EntrySet;
import dev.halite.stores.search.sets.TermTable;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A growing field of values that have codes: simply the code of each entry. */
final class NumberColumn implements TailColumn {
  private final ValueEncoding.AsNumber encoding;
  private long[] codes = {};
  private long[] present = {};
  private long min = Long.MAX_VALUE;
  private long max = Long.MIN_VALUE;

  /** The number of entries before the first NULL. */
  private int filled;

  NumberColumn(ValueEncoding.AsNumber encoding) {
    this.encoding = encoding;
  }

  @Override
  public void add(int entry, Object value) {
    long code = encoding.encoder().applyAsLong(value);
    reserve(entry);
    codes[entry] = code;
    present[entry >>> 6] |= 1L << entry;
    min = Math.min(min, code);
    max = Math.max(max, code);
    filled += entry == filled ? 1 : 0;
  }

  @Override
  public long heapBytes() {
    return (long) Long.BYTES * (codes.length + present.length);
  }

  @Override
  public FieldReader read(int size, Object monitor) {
    int held = Math.min(size, codes.length);
    return new Reader(encoding, codes, present, held, new FieldStatistics(min, max, filled < size));
  }

  private void reserve(int entry) {
    if (entry >= codes.length) {
      codes = Arrays.copyOf(codes, TailColumn.capacityFor(entry));
      present = Arrays.copyOf(present, EntrySet.wordsFor(codes.length));
    }
  }

  /** The entries from {@code held} on are NULL, or not in the view. */
  private record Reader(
      ValueEncoding.AsNumber encoding,
      long[] all,
      long[] present,
      int held,
      FieldStatistics statistics)
      implements FieldReader {
    @Override
    public @Nullable Object value(int entry) {
      return has(entry) ? encoding.decoder().apply(all[entry]) : null;
    }

    @Override
    public int numberIn(TermTable table, int entry) {
      return has(entry) ? table.add(Longs.toByteArray(all[entry])) : TermTable.ABSENT;
    }

    @Override
    public int idsOf(char[] entries, int count, char[] ids) {
      long span = statistics.max() - statistics.min();
      if (Long.compareUnsigned(span, count) < 0) {
        for (int at = 0; at < count; at++) {
          ids[at] = (char) (has(entries[at]) ? all[entries[at]] - statistics.min() + 1 : NULL_ID);
        }
        return (int) span + 2;
      }
      Long2IntOpenHashMap known = new Long2IntOpenHashMap();
      for (int at = 0; at < count; at++) {
        int entry = entries[at];
        ids[at] =
            (char) (has(entry) ? known.computeIfAbsent(all[entry], code -> known.size() + 1) : 0);
      }
      return known.size() + 1;
    }

    @Override
    public void codesOf(char[] entries, int count, long[] codes) {
      for (int at = 0; at < count; at++) {
        codes[at] = all[entries[at]];
      }
    }

    @Override
    public boolean ranksOf(char[] entries, int count, long[] ranks) {
      for (int at = 0; at < count; at++) {
        ranks[at] = has(entries[at]) ? all[entries[at]] : Long.MIN_VALUE;
      }
      return true;
    }

    @Override
    public EntrySet search(ValueSet values, EntrySet candidates) {
      if (values.codeRanges() != 1 || candidates.count() * DENSE < held) {
        return candidates.filter(
            entry -> has(entry) ? values.contains(all[entry]) : values.nullAllowed());
      }
      long[] words = candidates.words().clone();
      for (int word = 0; word < words.length; word++) {
        long having = word < present.length ? present[word] : 0;
        long inside = having & inside(word << 6, values.lowCode(0), values.highCode(0));
        words[word] &= values.nullAllowed() ? inside | ~having : inside;
      }
      return EntrySet.ofWords(words);
    }

    /** A bit for each of 64 entries, set if its code is in an inclusive range. Branch-free. */
    private long inside(int first, long low, long high) {
      long outside = 0;
      long span = high - low;
      for (int entry = first; entry < Math.min(held, first + Long.SIZE); entry++) {
        long distance = all[entry] - low;
        long borrow = (~span & distance) | (~(span ^ distance) & (span - distance));
        outside |= (borrow >>> 63) << entry;
      }
      return ~outside;
    }

    private boolean has(int entry) {
      return entry < held && (present[entry >>> 6] & (1L << entry)) != 0;
    }
  }
}
