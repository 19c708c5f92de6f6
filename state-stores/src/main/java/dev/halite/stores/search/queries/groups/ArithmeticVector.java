package dev.halite.stores.search.queries.groups;

import com.google.common.math.LongMath;
import dev.halite.config.values.Type;
import dev.halite.plan.expressions.Expression;
import dev.halite.plan.expressions.Operator;
import dev.halite.stores.search.queries.views.SegmentScan;
import dev.halite.stores.search.segments.SearchSchema;
import dev.halite.stores.search.sets.EntrySet;
import java.util.List;
import java.util.stream.Stream;
import org.apache.lucene.util.NumericUtils;
import org.jspecify.annotations.Nullable;

/**
 * A sum, difference or product of vectors, or a floating quotient by a constant. The bounds of a
 * segment's columns rule out an overflow beforehand, so the loops have no branch.
 */
final class ArithmeticVector implements Vector {
  /** Far enough below the limit of a long to absorb the rounding of the bounds. */
  private static final double LARGEST_CODE = 9e18;

  /** Below this, a decimal's code divided by a power of ten is its nearest double. */
  private static final double LARGEST_EXACT_DOUBLE = 0x1p52;

  private final Operator operator;
  private final Vector left;
  private final Vector right;
  private final Type type;
  private long[] others = {};

  private ArithmeticVector(Operator operator, Vector left, Vector right, Type type) {
    this.operator = operator;
    this.left = left;
    this.right = right;
    this.type = type;
  }

  static @Nullable Vector of(SearchSchema schema, Expression.Call call) {
    Type type = call.type();
    List<Expression> operands = call.arguments();
    return switch (call.operator()) {
      case ADD, SUBTRACT, MULTIPLY ->
          of(
              call.operator(),
              Vector.of(schema, operands.get(0)),
              Vector.of(schema, operands.get(1)),
              type);
      case DIVIDE ->
          type.isFloating()
                  && Vector.of(schema, operands.get(1)) instanceof Constant divisor
                  && divisor.code() != 0
              ? of(Operator.DIVIDE, Vector.of(schema, operands.get(0)), divisor, type)
              : null;
      case CAST ->
          type.equals(Type.DOUBLE)
              ? of(Operator.MULTIPLY, Vector.of(schema, operands.get(0)), Constant.of(1L), type)
              : null;
      default -> null;
    };
  }

  private static @Nullable Vector of(
      Operator operator, @Nullable Vector left, @Nullable Vector right, Type type) {
    if (left == null
        || right == null
        || !type.isNumeric()
        || !Stream.of(left, right)
            .allMatch(
                each ->
                    each.type().isNumeric()
                        && each.hasCodes()
                        && (type.isFloating() || !each.type().isFloating()))) {
      return null;
    } else if (type.isFloating() || type.isInteger()) {
      return new ArithmeticVector(
          operator, left, right, type.isFloating() ? Type.DOUBLE : Type.BIGINT);
    }
    int scale =
        operator == Operator.MULTIPLY
            ? left.type().scale() + right.type().scale()
            : Math.max(left.type().scale(), right.type().scale());
    return scale > DIGITS
        ? null
        : new ArithmeticVector(operator, left, right, Type.decimal(DIGITS, scale));
  }

  @Override
  public Type type() {
    return type;
  }

  @Override
  public double magnitude(SegmentScan scan) {
    double first = left.magnitude(scan);
    double second = right.magnitude(scan);
    if (type.isFloating()) {
      return convertsExactly(left, first) && convertsExactly(right, second)
          ? 0
          : Double.POSITIVE_INFINITY;
    }
    double bound =
        operator == Operator.MULTIPLY
            ? first * second
            : first * factorOf(left) + second * factorOf(right);
    return bound < LARGEST_CODE ? bound : Double.POSITIVE_INFINITY;
  }

  @Override
  public EntrySet notNull(SegmentScan scan, EntrySet candidates) {
    return right.notNull(scan, left.notNull(scan, candidates));
  }

  @Override
  public void codesOf(SegmentScan scan, char[] entries, int count, long[] codes) {
    others = others.length < count ? new long[count] : others;
    left.codesOf(scan, entries, count, codes);
    right.codesOf(scan, entries, count, others);
    if (type.isFloating()) {
      computeFloating(codes, others, count);
    } else if (operator == Operator.MULTIPLY) {
      multiply(codes, others, count);
    } else {
      add(
          codes,
          factorOf(left),
          others,
          operator == Operator.ADD ? factorOf(right) : -factorOf(right),
          count);
    }
  }

  private static void multiply(long[] codes, long[] others, int count) {
    for (int at = 0; at < count; at++) {
      codes[at] *= others[at];
    }
  }

  private static void add(long[] codes, long factor, long[] others, long otherFactor, int count) {
    for (int at = 0; at < count; at++) {
      codes[at] = codes[at] * factor + others[at] * otherFactor;
    }
  }

  private void computeFloating(long[] codes, long[] others, int count) {
    double leftUnit = unitOf(left);
    double rightUnit = unitOf(right);
    for (int at = 0; at < count; at++) {
      double first =
          leftUnit == 0 ? NumericUtils.sortableLongToDouble(codes[at]) : codes[at] / leftUnit;
      double second =
          rightUnit == 0 ? NumericUtils.sortableLongToDouble(others[at]) : others[at] / rightUnit;
      double result =
          switch (operator) {
            case ADD -> first + second;
            case SUBTRACT -> first - second;
            case MULTIPLY -> first * second;
            default -> first / second;
          };
      codes[at] = NumericUtils.doubleToSortableLong(result + 0.0);
    }
  }

  /** The code of an exact operand's 1, or 0 for a floating operand. */
  private static double unitOf(Vector operand) {
    return operand.type().isFloating() ? 0 : (double) LongMath.pow(10, operand.type().scale());
  }

  /** What brings an operand's codes to the scale of a sum. */
  private long factorOf(Vector operand) {
    return LongMath.pow(10, type.scale() - operand.type().scale());
  }

  private static boolean convertsExactly(Vector operand, double magnitude) {
    return magnitude
        < (operand.type().scale() > 0 ? LARGEST_EXACT_DOUBLE : Double.POSITIVE_INFINITY);
  }
}
