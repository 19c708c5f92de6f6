package dev.halite.plan.partition;

import static java.util.Objects.requireNonNull;

import dev.halite.config.values.Values;
import dev.halite.plan.expressions.Aggregate;
import dev.halite.plan.expressions.ValueReader;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One aggregate of one group. Partitions add values and write their state as plain SQL values; the
 * coordinator merges those states and takes the result.
 */
interface Accumulator {
  /** Creates an accumulator. The caller must handle DISTINCT. */
  static Accumulator of(Aggregate aggregate) {
    return switch (aggregate.kind()) {
      case COUNT -> new Count();
      case MIN -> new Extreme(-1);
      case MAX -> new Extreme(1);
      case SUM -> SumAccumulator.of(aggregate);
      case AVG -> new AverageAccumulator(SumAccumulator.of(aggregate), aggregate.type());
      case APPROX_COUNT_DISTINCT -> new DistinctSketch();
    };
  }

  /**
   * Reads what {@link #add} takes from a row, or null if the aggregate skips the row.
   *
   * @param readers of the aggregate's {@link Aggregate#expressions}
   */
  static ValueReader inputOf(Aggregate aggregate, List<ValueReader> readers) {
    return aggregate.arguments().isEmpty() ? () -> true : readers.get(0);
  }

  /** Whether the state is a few values, however many rows were added and in whatever order. */
  static boolean hasSmallState(Aggregate aggregate) {
    return aggregate.kind() != Aggregate.Kind.APPROX_COUNT_DISTINCT;
  }

  /** Takes a value, and returns the bytes by which the state grew. */
  long add(Object value);

  /**
   * Merges the state that another accumulator wrote, and returns the bytes by which the state grew.
   */
  long merge(Iterator<@Nullable Object> state);

  void writeState(List<@Nullable Object> row);

  @Nullable Object result();

  /** COUNT. Its state is its result. */
  final class Count implements Accumulator {
    private long count;

    void addRows(long rows) {
      count += rows;
    }

    @Override
    public long add(Object value) {
      count++;
      return 0;
    }

    @Override
    public long merge(Iterator<@Nullable Object> state) {
      count += (Long) requireNonNull(state.next());
      return 0;
    }

    @Override
    public void writeState(List<@Nullable Object> row) {
      row.add(count);
    }

    @Override
    public Long result() {
      return count;
    }
  }

  /** MIN or MAX. Its state is its result. */
  final class Extreme implements Accumulator {
    private final int direction;
    private @Nullable Object extreme;

    private Extreme(int direction) {
      this.direction = direction;
    }

    @Override
    public long add(Object value) {
      if (extreme != null && Integer.signum(Values.compare(value, extreme)) != direction) {
        return 0;
      }
      long growth = SizeEstimator.of(value) - SizeEstimator.of(extreme);
      extreme = value;
      return growth;
    }

    @Override
    public long merge(Iterator<@Nullable Object> state) {
      Object value = state.next();
      return value == null ? 0 : add(value);
    }

    @Override
    public void writeState(List<@Nullable Object> row) {
      row.add(extreme);
    }

    @Override
    public @Nullable Object result() {
      return extreme;
    }
  }
}
