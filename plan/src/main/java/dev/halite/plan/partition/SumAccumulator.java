package dev.halite.plan.partition;

import static java.util.Objects.requireNonNull;

import dev.halite.config.errors.ErrorCode;
import dev.halite.config.values.Times;
import dev.halite.config.values.Type;
import dev.halite.config.values.Values;
import dev.halite.plan.expressions.Aggregate;
import dev.halite.plan.expressions.IntervalArithmetic;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** SUM, in the arithmetic of its argument's type. It is NULL until it has a value. */
sealed interface SumAccumulator extends Accumulator {
  static SumAccumulator of(Aggregate aggregate) {
    Type argument = requireNonNull(aggregate.argument()).type();
    return argument.isFloating() ? new Compensated() : new Exact(argument.isInteger());
  }

  /** The total, whether or not it fits the result's type. */
  @Nullable Number total();

  /**
   * Integers, decimals, and intervals as microseconds. The part that overflows a long is carried in
   * a decimal, so that only the final total can be too large, whatever the order of the rows. Its
   * state is the total.
   */
  final class Exact implements SumAccumulator {
    private final boolean integer;
    private boolean empty = true;
    private long small;
    private @Nullable BigDecimal large;

    Exact(boolean integer) {
      this.integer = integer;
    }

    @Override
    public long add(Object value) {
      empty = false;
      if (value instanceof Long number) {
        long sum = small + number;
        if (((small ^ sum) & (number ^ sum)) < 0) {
          carry(BigDecimal.valueOf(number));
        } else {
          small = sum;
        }
      } else if (value instanceof Duration interval) {
        add(Times.microsOf(interval));
      } else {
        carry((BigDecimal) value);
      }
      return 0;
    }

    @Override
    public long merge(Iterator<@Nullable Object> state) {
      Object total = state.next();
      return total == null ? 0 : add(total);
    }

    @Override
    public void writeState(List<@Nullable Object> row) {
      row.add(total());
    }

    @Override
    public @Nullable Number total() {
      if (large != null) {
        return small == 0 ? large : large.add(BigDecimal.valueOf(small));
      }
      return empty ? null : Long.valueOf(small);
    }

    @Override
    public @Nullable Object result(Aggregate asked) {
      Number total = total();
      if (total != null && asked.type().equals(Type.INTERVAL)) {
        return IntervalArithmetic.ofMicros(Values.decimalOf(total));
      }
      if (!integer || !(total instanceof BigDecimal decimal)) {
        return total;
      } else if (decimal.toBigInteger().bitLength() < Long.SIZE) {
        return decimal.longValue();
      }
      throw ErrorCode.INVALID_VALUE.error(
          "SUM is %s, which overflows BIGINT. CAST its argument to DECIMAL(38,0) or DOUBLE.",
          decimal);
    }

    private void carry(BigDecimal number) {
      large = large == null ? number : large.add(number);
    }
  }

  /** Floating-point numbers, by Neumaier's method. Its state is the sum and the rounding error. */
  final class Compensated implements SumAccumulator {
    private boolean empty = true;
    private double sum;
    private double error;

    @Override
    public long add(Object value) {
      double number = ((Number) value).doubleValue();
      double next = sum + number;
      if (Double.isFinite(next)) {
        error += Math.abs(sum) >= Math.abs(number) ? (sum - next) + number : (number - next) + sum;
      }
      sum = next;
      empty = false;
      return 0;
    }

    @Override
    public long merge(Iterator<@Nullable Object> state) {
      Object otherSum = state.next();
      error += (Double) requireNonNull(state.next());
      return otherSum == null ? 0 : add(otherSum);
    }

    @Override
    public void writeState(List<@Nullable Object> row) {
      row.add(empty ? null : Double.valueOf(sum));
      row.add(error);
    }

    @Override
    public @Nullable Number total() {
      return empty ? null : Double.valueOf(sum + error);
    }

    @Override
    public @Nullable Object result(Aggregate asked) {
      return total();
    }
  }
}
