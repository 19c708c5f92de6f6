package dev.halite.plan.partition;

import dev.halite.config.values.Values;
import dev.halite.plan.expressions.Aggregate;
import dev.halite.plan.expressions.ValueReader;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * MIN_BY or MAX_BY. Of the rows that tie, the lowest value wins, so the order of rows does not
 * matter. Its state is the value and the key.
 */
final class ExtremeByKey implements Accumulator {
  private final int direction;
  private @Nullable Object value;
  private @Nullable Object key;

  private record Candidate(@Nullable Object value, Object key) {}

  ExtremeByKey(int direction) {
    this.direction = direction;
  }

  static ValueReader inputOf(ValueReader values, ValueReader keys) {
    return () -> {
      Object key = keys.read();
      return key == null ? null : new Candidate(values.read(), key);
    };
  }

  @Override
  public long add(Object input) {
    Candidate candidate = (Candidate) input;
    int order = key == null ? direction : Integer.signum(Values.compare(candidate.key(), key));
    if (order == 0 ? Values.compare(candidate.value(), value) >= 0 : order != direction) {
      return 0;
    }
    long before = size();
    value = candidate.value();
    key = candidate.key();
    return size() - before;
  }

  @Override
  public long merge(Iterator<@Nullable Object> state) {
    Object otherValue = state.next();
    Object otherKey = state.next();
    return otherKey == null ? 0 : add(new Candidate(otherValue, otherKey));
  }

  @Override
  public void writeState(List<@Nullable Object> row) {
    row.add(value);
    row.add(key);
  }

  @Override
  public @Nullable Object result(Aggregate asked) {
    return value;
  }

  private long size() {
    return SizeEstimator.of(value) + SizeEstimator.of(key);
  }
}
