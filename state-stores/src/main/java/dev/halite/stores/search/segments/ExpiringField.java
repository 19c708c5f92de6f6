package dev.halite.stores.search.segments;

import dev.halite.stores.search.sets.EntrySet;
import dev.halite.stores.search.sets.TermTable;
import org.jspecify.annotations.Nullable;

/** A field in which the values of some entries have expired, and so read as NULL. */
public record ExpiringField(FieldReader stored, EntrySet expired) implements FieldReader {
  @Override
  public FieldStatistics statistics() {
    return new FieldStatistics(stored.statistics().min(), stored.statistics().max(), true);
  }

  @Override
  public @Nullable Object value(int entry) {
    return expired.contains(entry) ? null : stored.value(entry);
  }

  @Override
  public int numberIn(TermTable table, int entry) {
    return expired.contains(entry) ? TermTable.ABSENT : stored.numberIn(table, entry);
  }

  @Override
  public int idsOf(char[] entries, int count, char[] ids) {
    int limit = stored.idsOf(entries, count, ids);
    int[] places = expired.placesOf(entries, count);
    for (int at = 0; at < count; at++) {
      if (places[at] >= 0) {
        ids[at] = NULL_ID;
      }
    }
    return limit;
  }

  @Override
  public void codesOf(char[] entries, int count, long[] codes) {
    stored.codesOf(entries, count, codes);
  }

  @Override
  public boolean ranksOf(char[] entries, int count, long[] ranks) {
    if (!stored.ranksOf(entries, count, ranks)) {
      return false;
    }
    int[] places = expired.placesOf(entries, count);
    for (int at = 0; at < count; at++) {
      if (places[at] >= 0) {
        ranks[at] = Long.MIN_VALUE;
      }
    }
    return true;
  }

  @Override
  public EntrySet search(ValueSet values, EntrySet candidates) {
    EntrySet found = stored.within(values, candidates.andNot(expired));
    return values.nullAllowed() ? found.or(candidates.and(expired)) : found;
  }
}
