package dev.halite.stores.search.queries.groups;

import dev.halite.stores.search.segments.KeyReader;
import dev.halite.stores.search.sets.TermTable;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Numbers groups across segments, by the stored form of their keys, and counts their entries. */
public final class GroupNumbers {
  private static final int BYTES_PER_GROUP = 128;

  /** For each GROUP BY key, the table that numbers its values. */
  private final TermTable[] values;

  /** For each later key, the map that numbers its combinations with the keys before it. */
  private final Long2IntOpenHashMap[] combinations;

  private final List<@Nullable Object[]> keyValues = new ArrayList<>();
  private final LongArrayList sizes = new LongArrayList();

  public GroupNumbers(int keys) {
    values = Stream.generate(TermTable::new).limit(keys).toArray(TermTable[]::new);
    combinations =
        Stream.generate(Long2IntOpenHashMap::new).limit(keys).toArray(Long2IntOpenHashMap[]::new);
  }

  /** Adds {@code count} entries to the group of {@code entry}, and returns the group's number. */
  int add(List<KeyReader> keys, int entry, int count) {
    int group = 0;
    for (int key = 0; key < values.length; key++) {
      int value = keys.get(key).numberIn(values[key], entry) + 1;
      Long2IntOpenHashMap known = combinations[key];
      long both = ((long) group << Integer.SIZE) | value;
      group = key == 0 ? value : known.computeIfAbsent(both, unused -> known.size());
    }
    while (sizes.size() <= group) {
      sizes.add(0);
      keyValues.add(new Object[values.length]);
    }
    long before = sizes.getLong(group);
    for (int key = 0; before == 0 && key < values.length; key++) {
      keyValues.get(group)[key] = keys.get(key).value(entry);
    }
    sizes.set(group, before + count);
    return group;
  }

  /** An upper bound of the group numbers. Some numbers below it may have no entries. */
  public int limit() {
    return sizes.size();
  }

  public long sizeOf(int group) {
    return sizes.getLong(group);
  }

  public List<@Nullable Object> keysOf(int group) {
    return Arrays.asList(keyValues.get(group));
  }

  public long heapBytes() {
    long bytes = (long) BYTES_PER_GROUP * limit();
    for (TermTable table : values) {
      bytes += 2 * table.heapBytes();
    }
    return bytes;
  }
}
