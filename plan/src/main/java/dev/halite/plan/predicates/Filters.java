package dev.halite.plan.predicates;

import dev.halite.config.limits.Budget;
import dev.halite.plan.expressions.Evaluator;
import dev.halite.plan.expressions.Inputs;
import dev.halite.plan.expressions.ValueReader;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Tests a condition row by row. */
public final class Filters {
  private Filters() {}

  /** A test of the inputs' current row, for one thread. Parts are tried in their order. */
  public static BooleanSupplier compile(Condition condition, Inputs inputs, Budget budget) {
    if (condition instanceof Condition.AllOf all) {
      return junction(all.parts(), false, inputs, budget);
    } else if (condition instanceof Condition.AnyOf any) {
      return junction(any.parts(), true, inputs, budget);
    } else if (condition instanceof Condition.Within within) {
      return within(inputs.readerOf(within.reference()), within.domain());
    } else if (condition instanceof Condition.Matching matching) {
      ValueReader matches = Evaluator.compile(matching.match(), inputs, budget);
      boolean negated = matching.negated();
      return () -> Boolean.TRUE.equals(matches.read()) != negated;
    }
    ValueReader truth =
        Evaluator.compile(((Condition.Holds) condition).expression(), inputs, budget);
    return () -> Boolean.TRUE.equals(truth.read());
  }

  /** Gives {@code decisive} as soon as one part does, and otherwise its opposite. */
  private static BooleanSupplier junction(
      List<Condition> parts, boolean decisive, Inputs inputs, Budget budget) {
    BooleanSupplier[] tests = new BooleanSupplier[parts.size()];
    for (int i = 0; i < tests.length; i++) {
      tests[i] = compile(parts.get(i), inputs, budget);
    }
    return () -> {
      for (BooleanSupplier test : tests) {
        if (test.getAsBoolean() == decisive) {
          return decisive;
        }
      }
      return !decisive;
    };
  }

  private static BooleanSupplier within(ValueReader reader, Domain domain) {
    if (domain.isPoints() && (domain.ranges().isEmpty() || hasExactEquals(domain))) {
      return new PointsTest(reader, domain);
    } else if (domain.ranges().size() == 1) {
      Range range = domain.ranges().get(0);
      boolean nullAllowed = domain.nullAllowed();
      return () -> {
        Object value = reader.read();
        return value == null ? nullAllowed : range.contains(value);
      };
    }
    return () -> domain.contains(reader.read());
  }

  /** Whether {@code equals} agrees with SQL. It does not for 1.0 and 1.00, or for 0.0 and -0.0. */
  private static boolean hasExactEquals(Domain domain) {
    Object sample = domain.ranges().get(0).low();
    return sample instanceof Long || !(sample instanceof Number);
  }

  /**
   * Searches a list of values, and hashes them only once there have been enough rows to pay for it.
   */
  private static final class PointsTest implements BooleanSupplier {
    private final ValueReader reader;
    private final Domain domain;
    private int searchesLeft;
    private @Nullable Set<@Nullable Object> points;

    PointsTest(ValueReader reader, Domain domain) {
      this.reader = reader;
      this.domain = domain;
      this.searchesLeft = domain.ranges().size() / 4;
    }

    @Override
    public boolean getAsBoolean() {
      if (points == null && searchesLeft-- <= 0) {
        points = new HashSet<>(domain.points());
      }
      return points == null ? domain.contains(reader.read()) : points.contains(reader.read());
    }
  }
}
