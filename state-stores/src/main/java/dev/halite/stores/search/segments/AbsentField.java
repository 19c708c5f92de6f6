package dev.halite.stores.search.segments;

import dev.halite.stores.search.sets.EntrySet;
import dev.halite.stores.search.sets.TermTable;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A field in which no entry has a value. */
public enum AbsentField implements FieldReader {
  INSTANCE;

  @Override
  public FieldStatistics statistics() {
    return FieldStatistics.ONLY_NULL;
  }

  @Override
  public @Nullable Object value(int entry) {
    return null;
  }

  @Override
  public int numberIn(TermTable table, int entry) {
    return TermTable.ABSENT;
  }

  @Override
  public int idsOf(char[] entries, int count, char[] ids) {
    Arrays.fill(ids, 0, count, (char) NULL_ID);
    return NULL_ID + 1;
  }

  @Override
  public void codesOf(char[] entries, int count, long[] codes) {}

  @Override
  public boolean ranksOf(char[] entries, int count, long[] ranks) {
    Arrays.fill(ranks, 0, count, Long.MIN_VALUE);
    return true;
  }

  @Override
  public EntrySet search(ValueSet values, EntrySet candidates) {
    return values.nullAllowed() ? candidates : EntrySet.NONE;
  }
}
