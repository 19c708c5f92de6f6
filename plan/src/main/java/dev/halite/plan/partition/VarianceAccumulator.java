package dev.halite.plan.partition;

import static java.util.Objects.requireNonNull;

import dev.halite.config.values.Values;
import dev.halite.plan.expressions.Aggregate;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The variance or the standard deviation, of a population or of a sample. */
sealed interface VarianceAccumulator extends Accumulator {
  static VarianceAccumulator of(Aggregate aggregate) {
    return requireNonNull(aggregate.argument()).type().isFloating() ? new Running() : new Exact();
  }

  /** What the sum of the squared deviations is divided by. */
  private static long divisor(Aggregate asked, long count) {
    return asked.kind() == Aggregate.Kind.VAR_SAMP || asked.kind() == Aggregate.Kind.STDDEV_SAMP
        ? count - 1
        : count;
  }

  private static boolean takesRoot(Aggregate asked) {
    return asked.kind() == Aggregate.Kind.STDDEV_POP || asked.kind() == Aggregate.Kind.STDDEV_SAMP;
  }

  /**
   * Integers and decimals, which are rounded only at the end. Its state is the count, the sum and
   * the sum of the squares.
   */
  final class Exact implements VarianceAccumulator {
    private final Count count = new Count();
    private final SumAccumulator sum = new SumAccumulator.Exact(false);
    private final SumAccumulator squares = new SumAccumulator.Exact(false);

    @Override
    public long add(Object value) {
      Object square =
          value instanceof Long small && small == small.intValue()
              ? (Object) (small * small)
              : Values.decimalOf((Number) value).pow(2);
      return count.add(value) + sum.add(value) + squares.add(square);
    }

    @Override
    public long merge(Iterator<@Nullable Object> state) {
      return count.merge(state) + sum.merge(state) + squares.merge(state);
    }

    @Override
    public void writeState(List<@Nullable Object> row) {
      count.writeState(row);
      sum.writeState(row);
      squares.writeState(row);
    }

    @Override
    public @Nullable Object result(Aggregate asked) {
      long divisor = divisor(asked, count.count());
      if (divisor <= 0) {
        return null;
      }
      BigDecimal rows = BigDecimal.valueOf(count.count());
      BigDecimal variance =
          totalOf(squares)
              .multiply(rows)
              .subtract(totalOf(sum).pow(2))
              .divide(rows.multiply(BigDecimal.valueOf(divisor)), MathContext.DECIMAL128);
      BigDecimal result = takesRoot(asked) ? variance.sqrt(MathContext.DECIMAL128) : variance;
      return asked.type().isFloating() ? (Object) result.doubleValue() : result;
    }

    private static BigDecimal totalOf(SumAccumulator sum) {
      return Values.decimalOf(requireNonNull(sum.total()));
    }
  }

  /**
   * Floating-point numbers, by the method of Welford and Chan. Its state is the count, the mean and
   * the sum of the squared deviations.
   */
  final class Running implements VarianceAccumulator {
    private long count;
    private double mean;
    private double deviations;

    @Override
    public long add(Object value) {
      double number = ((Number) value).doubleValue();
      include(1, number, Double.isFinite(number) ? 0 : Double.NaN);
      return 0;
    }

    @Override
    public long merge(Iterator<@Nullable Object> state) {
      include(
          (Long) requireNonNull(state.next()),
          (Double) requireNonNull(state.next()),
          (Double) requireNonNull(state.next()));
      return 0;
    }

    @Override
    public void writeState(List<@Nullable Object> row) {
      row.add(count);
      row.add(mean);
      row.add(deviations);
    }

    @Override
    public @Nullable Object result(Aggregate asked) {
      long divisor = divisor(asked, count);
      if (divisor <= 0) {
        return null;
      }
      return takesRoot(asked) ? Math.sqrt(deviations / divisor) : deviations / divisor;
    }

    private void include(long otherCount, double otherMean, double otherDeviations) {
      if (otherCount > 0) {
        double share = (double) otherCount / (count + otherCount);
        double distance = otherMean - mean;
        deviations += otherDeviations + count * share * distance * distance;
        mean += distance * share;
        count += otherCount;
      }
    }
  }
}
