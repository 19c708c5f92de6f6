package dev.halite.plan.partition;

import static java.util.Objects.requireNonNull;

import dev.halite.config.values.Values;
import dev.halite.plan.expressions.Aggregate;
import dev.halite.plan.expressions.ValueLists;
import dev.halite.plan.expressions.ValueReader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * An aggregate that lists its values. It keeps an entry for each row: the arguments, then the sort
 * keys. Its state is the number of entries, then their values.
 */
final class ListAccumulator implements Accumulator {
  private final Aggregate aggregate;
  private final List<List<@Nullable Object>> entries = new ArrayList<>();

  /** Set for DISTINCT, whose sort keys follow from its arguments. */
  private final @Nullable Set<GroupKey> seen;

  ListAccumulator(Aggregate aggregate) {
    this.aggregate = aggregate;
    this.seen = aggregate.distinct() ? new HashSet<>() : null;
  }

  /** Reads an entry as an array. */
  static ValueReader inputOf(Aggregate aggregate, List<ValueReader> readers) {
    int width = widthOf(aggregate);
    ValueReader filter = aggregate.filter() == null ? () -> true : readers.get(width);
    boolean skipsNull = aggregate.kind() == Aggregate.Kind.STRING_AGG;
    return () -> {
      if (!Boolean.TRUE.equals(filter.read())) {
        return null;
      }
      @Nullable Object[] entry = new Object[width];
      for (int i = 0; i < width; i++) {
        entry[i] = readers.get(i).read();
      }
      return skipsNull && entry[0] == null ? null : entry;
    };
  }

  @Override
  public long add(Object input) {
    List<@Nullable Object> entry = Arrays.asList((Object[]) input);
    if (seen != null && !seen.add(GroupKey.of(entry))) {
      return 0;
    }
    entries.add(entry);
    return SizeEstimator.ofRow(entry) + (seen == null ? 0 : SizeEstimator.SET_ENTRY);
  }

  @Override
  public long merge(Iterator<@Nullable Object> state) {
    long growth = 0;
    for (long left = (Long) requireNonNull(state.next()); left > 0; left--) {
      @Nullable Object[] entry = new Object[widthOf(aggregate)];
      for (int i = 0; i < entry.length; i++) {
        entry[i] = state.next();
      }
      growth += add(entry);
    }
    return growth;
  }

  @Override
  public void writeState(List<@Nullable Object> row) {
    row.add((long) entries.size());
    entries.forEach(row::addAll);
  }

  @Override
  public @Nullable Object result(Aggregate asked) {
    if (entries.isEmpty()) {
      return null;
    }
    // The sort is stable, so entries that tie stay in the order of their rows.
    entries.sort(this::compare);
    return switch (aggregate.kind()) {
      case STRING_AGG -> ValueLists.text(entries);
      case JSON_AGG -> ValueLists.array(entries);
      default -> ValueLists.object(entries);
    };
  }

  private int compare(List<@Nullable Object> left, List<@Nullable Object> right) {
    int arguments = aggregate.arguments().size();
    int order = 0;
    for (int i = arguments; order == 0 && i < left.size(); i++) {
      order =
          aggregate.order().get(i - arguments).descending()
              ? Values.compare(right.get(i), left.get(i))
              : Values.compare(left.get(i), right.get(i));
    }
    for (int i = 0; order == 0 && i < arguments && !aggregate.keepsRowOrder(); i++) {
      order = Values.compare(left.get(i), right.get(i));
    }
    return order;
  }

  private static int widthOf(Aggregate aggregate) {
    return aggregate.arguments().size() + aggregate.order().size();
  }
}
