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
  /**
   * Creates an accumulator. The caller must handle DISTINCT, unless the aggregate lists its values.
   */
  static Accumulator of(Aggregate aggregate) {
    return switch (aggregate.kind()) {
      case COUNT -> new Count();
      case MIN, BOOL_AND -> new Extreme(-1);
      case MAX, BOOL_OR -> new Extreme(1);
      case SUM -> SumAccumulator.of(aggregate);
      case AVG -> new AverageAccumulator(SumAccumulator.of(aggregate));
      case APPROX_COUNT_DISTINCT -> new DistinctSketch();
      case VAR_POP, VAR_SAMP, STDDEV_POP, STDDEV_SAMP -> VarianceAccumulator.of(aggregate);
      case PERCENTILE_CONT, PERCENTILE_DISC, MODE -> new ValueCounts();
      case APPROX_PERCENTILE -> new PercentileSketch();
      case MIN_BY -> new ExtremeByKey(-1);
      case MAX_BY -> new ExtremeByKey(1);
      case STRING_AGG, JSON_AGG, JSON_OBJECT_AGG -> new ListAccumulator(aggregate);
    };
  }

  /**
   * Reads what {@link #add} takes from a row, or null if the aggregate skips the row.
   *
   * @param readers of the aggregate's {@link Aggregate#expressions}
   */
  static ValueReader inputOf(Aggregate aggregate, List<ValueReader> readers) {
    return switch (aggregate.kind()) {
      case MIN_BY, MAX_BY -> ExtremeByKey.inputOf(readers.get(0), readers.get(1));
      case STRING_AGG, JSON_AGG, JSON_OBJECT_AGG -> ListAccumulator.inputOf(aggregate, readers);
      default -> aggregate.arguments().isEmpty() ? () -> true : readers.get(0);
    };
  }

  /** Whether the state is a few values, however many rows were added and in whatever order. */
  static boolean hasSmallState(Aggregate aggregate) {
    return switch (aggregate.kind()) {
      case APPROX_COUNT_DISTINCT, PERCENTILE_CONT, PERCENTILE_DISC, MODE, APPROX_PERCENTILE ->
          false;
      default -> !aggregate.kind().lists();
    };
  }

  /** Takes a value, and returns the bytes by which the state grew. */
  long add(Object value);

  /**
   * Merges the state that another accumulator wrote, and returns the bytes by which the state grew.
   */
  long merge(Iterator<@Nullable Object> state);

  void writeState(List<@Nullable Object> row);

  /** The result for an aggregate, which may differ from this accumulator's own in its rank. */
  @Nullable Object result(Aggregate asked);

  /** COUNT. Its state is its result. */
  final class Count implements Accumulator {
    private long count;

    void addRows(long rows) {
      count += rows;
    }

    long count() {
      return count;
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
    public Long result(Aggregate asked) {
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
    public @Nullable Object result(Aggregate asked) {
      return extreme;
    }
  }
}
