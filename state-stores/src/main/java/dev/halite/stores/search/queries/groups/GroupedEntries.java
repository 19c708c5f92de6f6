package dev.halite.stores.search.queries.groups;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.halite.stores.search.queries.views.SegmentScan;
import dev.halite.stores.search.segments.AbsentField;
import dev.halite.stores.search.segments.FieldReader;
import dev.halite.stores.search.segments.KeyReader;
import dev.halite.stores.search.sets.EntrySet;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Entries of one segment, each with its group. Values are read a slice at a time, into arrays that
 * stay in the CPU's cache and serve one segment after another.
 */
public final class GroupedEntries {
  private static final int SLICE = 4096;

  private EntrySet set = EntrySet.NONE;
  private char[] entries = {};
  private char[] spare = {};

  /** An id for each entry, equal for equal group keys; and the group number of each id. */
  private char[] ids = {};

  private int[] groupOfId = {};
  private char[] sliceEntries = {};
  private int[] sliceGroups = {};
  private long[] sliceCodes = {};

  /** Receives the groups and codes of some entries, in the first items of two parallel arrays. */
  @FunctionalInterface
  interface CodeSink {
    void accept(int[] groups, long[] codes, int count);
  }

  /**
   * Loads the matches of the next segment, and counts them into their groups. Keys are compared by
   * their ids, and only one entry of each group is looked up in {@code table}.
   *
   * @return false, having counted nothing, if the matches have more than {@code mostGroups} groups
   */
  @CanIgnoreReturnValue
  public boolean load(EntrySet matches, List<KeyReader> keys, GroupNumbers table, int mostGroups) {
    set = matches;
    int count = matches.count();
    if (spare.length < count) {
      spare = new char[count + count / 4];
      ids = new char[spare.length];
    }
    entries = matches.sorted(spare);
    int[] sizes = new int[combine(keys, count)];
    char[] members = new char[sizes.length];
    if (sizes.length == 1) {
      sizes[0] = count;
      members[0] = entries[0];
    } else {
      for (int at = 0; at < count; at++) {
        sizes[ids[at]]++;
        members[ids[at]] = entries[at];
      }
    }
    if (sizes.length > mostGroups
        && Arrays.stream(sizes).filter(size -> size > 0).count() > mostGroups) {
      return false;
    }
    for (int id = 0; id < sizes.length; id++) {
      sizes[id] = sizes[id] == 0 ? 0 : table.add(keys, members[id], sizes[id]);
    }
    groupOfId = sizes;
    return true;
  }

  /**
   * Counts a vector's NULLs by group, and passes the other entries to the sink, if there is one.
   */
  void read(SegmentScan scan, Vector vector, long[] nulls, @Nullable CodeSink sink) {
    int count = set.count();
    EntrySet present = vector.notNull(scan, set);
    EntrySet absent = present.count() == count ? EntrySet.NONE : set.andNot(present);
    reserveSlice(count);
    for (int from = 0; from < count && (sink != null || !absent.isEmpty()); from += SLICE) {
      int taken = Math.min(SLICE, count - from);
      System.arraycopy(entries, from, sliceEntries, 0, taken);
      for (int at = 0; at < taken; at++) {
        sliceGroups[at] = groupOfId[ids[from + at]];
      }
      taken = absent.isEmpty() ? taken : leaveOut(absent, taken, nulls);
      if (sink != null) {
        vector.codesOf(scan, sliceEntries, taken, sliceCodes);
        sink.accept(sliceGroups, sliceCodes, taken);
      }
    }
  }

  /** Passes the hash of each value that a group has to the sink, at least once. */
  void readDistinct(FieldReader field, CodeSink sink) {
    int count = set.count();
    char[] valueIds = new char[count];
    int idLimit = field.idsOf(entries, count, valueIds);
    long[] picked =
        groupOfId.length == 1
            ? oneOfEachValue(valueIds, idLimit)
            : changesOfGroup(valueIds, idLimit);
    char[] places = EntrySet.ofWords(picked).sorted();
    reserveSlice(places.length);
    for (int from = 0; from < places.length; from += SLICE) {
      int taken = Math.min(SLICE, places.length - from);
      for (int at = 0; at < taken; at++) {
        sliceEntries[at] = entries[places[from + at]];
        sliceGroups[at] = groupOfId[ids[places[from + at]]];
      }
      field.hashesOf(sliceEntries, taken, sliceCodes);
      sink.accept(sliceGroups, sliceCodes, taken);
    }
  }

  /** A bit for one place of each id but NULL's. */
  private static long[] oneOfEachValue(char[] valueIds, int idLimit) {
    char[] placeAfter = new char[idLimit];
    for (int at = 0; at < valueIds.length; at++) {
      placeAfter[valueIds[at]] = (char) (at + 1);
    }
    long[] picked = new long[EntrySet.wordsFor(valueIds.length)];
    for (int id = KeyReader.NULL_ID + 1; id < idLimit; id++) {
      int place = placeAfter[id] - 1;
      if (place >= 0) {
        picked[place >>> 6] |= 1L << place;
      }
    }
    return picked;
  }

  /** A bit for each place whose id is not NULL's, and was last seen in another group or never. */
  private long[] changesOfGroup(char[] valueIds, int idLimit) {
    int[] lastGroups = new int[idLimit];
    Arrays.fill(lastGroups, -1);
    long[] picked = new long[EntrySet.wordsFor(valueIds.length)];
    for (int at = 0; at < valueIds.length; at++) {
      int id = valueIds[at];
      picked[at >>> 6] |= (lastGroups[id] != ids[at] && id != KeyReader.NULL_ID ? 1L : 0) << at;
      lastGroups[id] = ids[at];
    }
    return picked;
  }

  private void reserveSlice(int count) {
    if (sliceEntries.length < Math.min(SLICE, count)) {
      sliceEntries = new char[Math.min(SLICE, 2 * count)];
      sliceGroups = new int[sliceEntries.length];
      sliceCodes = new long[sliceEntries.length];
    }
  }

  private int leaveOut(EntrySet absent, int count, long[] nulls) {
    EntrySet inBits = absent.inBits();
    int kept = 0;
    for (int at = 0; at < count; at++) {
      if (inBits.contains(sliceEntries[at])) {
        nulls[sliceGroups[at]]++;
      } else {
        sliceEntries[kept] = sliceEntries[at];
        sliceGroups[kept++] = sliceGroups[at];
      }
    }
    return kept;
  }

  /** Gives the same id to entries with equal keys, and returns an exclusive bound of the ids. */
  private int combine(List<KeyReader> keys, int count) {
    int limit = (keys.isEmpty() ? AbsentField.INSTANCE : keys.get(0)).idsOf(entries, count, ids);
    for (int key = 1; key < keys.size(); key++) {
      char[] moreIds = new char[count];
      int more = keys.get(key).idsOf(entries, count, moreIds);
      if ((long) limit * more <= Character.MAX_VALUE) {
        for (int at = 0; at < count; at++) {
          ids[at] = (char) (ids[at] * more + moreIds[at]);
        }
        limit *= more;
      } else {
        Int2IntOpenHashMap packed = new Int2IntOpenHashMap();
        for (int at = 0; at < count; at++) {
          int both = (ids[at] << Character.SIZE) | moreIds[at];
          ids[at] = (char) packed.computeIfAbsent(both, unused -> packed.size());
        }
        limit = packed.size();
      }
    }
    return limit;
  }
}
