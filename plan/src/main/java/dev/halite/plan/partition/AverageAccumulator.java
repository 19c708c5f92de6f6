package dev.halite.plan.partition;

import dev.halite.config.values.Type;
import dev.halite.config.values.Values;
import dev.halite.plan.expressions.Aggregate;
import dev.halite.plan.expressions.IntervalArithmetic;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** AVG. Its state is that of a sum, then a count; the sum may exceed its argument's type. */
final class AverageAccumulator implements Accumulator {
  private final SumAccumulator sum;
  private final Count count = new Count();

  AverageAccumulator(SumAccumulator sum) {
    this.sum = sum;
  }

  @Override
  public long add(Object value) {
    return sum.add(value) + count.add(value);
  }

  @Override
  public long merge(Iterator<@Nullable Object> state) {
    return sum.merge(state) + count.merge(state);
  }

  @Override
  public void writeState(List<@Nullable Object> row) {
    sum.writeState(row);
    count.writeState(row);
  }

  @Override
  public @Nullable Object result(Aggregate asked) {
    Number total = sum.total();
    if (total == null) {
      return null;
    } else if (total instanceof Double floating) {
      return floating / count.count() + 0.0;
    }
    BigDecimal exact = Values.decimalOf(total);
    BigDecimal rows = BigDecimal.valueOf(count.count());
    BigDecimal mean = exact.divide(rows, MathContext.DECIMAL128);
    if (asked.type().equals(Type.INTERVAL)) {
      return IntervalArithmetic.ofMicros(mean);
    }
    return asked.type().isFloating() ? (Object) mean.doubleValue() : mean;
  }
}
