package dev.halite.stores.search.queries.groups;

import dev.halite.config.values.Type;
import dev.halite.plan.expressions.Expression;
import dev.halite.stores.search.queries.views.SegmentScan;
import dev.halite.stores.search.segments.FieldStatistics;
import dev.halite.stores.search.segments.SearchSchema;
import dev.halite.stores.search.segments.ValueEncoding;
import dev.halite.stores.search.sets.EntrySet;
import java.math.BigDecimal;
import java.util.Arrays;
import org.apache.lucene.util.NumericUtils;
import org.jspecify.annotations.Nullable;

/**
 * A column, or arithmetic on columns of numbers, that is computed for many entries at a time as the
 * codes of its type. It serves one thread.
 */
sealed interface Vector permits Vector.OfColumn, Vector.Constant, ArithmeticVector {
  /** The most digits that any code holds. */
  int DIGITS = 18;

  /** Null for an expression that has to be evaluated row by row. */
  static @Nullable Vector of(SearchSchema schema, Expression expression) {
    if (expression instanceof Expression.Reference reference) {
      return new OfColumn(schema.column(reference.field()));
    } else if (expression instanceof Expression.Literal literal) {
      return Constant.of(literal.value());
    }
    return expression instanceof Expression.Call call ? ArithmeticVector.of(schema, call) : null;
  }

  /** Its type, which for a DECIMAL has the scale of the codes. */
  Type type();

  /**
   * A bound of the size of an exact number's codes in a segment, or infinity if computing the
   * vector there could overflow.
   */
  double magnitude(SegmentScan scan);

  EntrySet notNull(SegmentScan scan, EntrySet candidates);

  /** As {@link FieldReader#codesOf}. The {@link #magnitude} must be finite. */
  void codesOf(SegmentScan scan, char[] entries, int count, long[] codes);

  default boolean hasCodes() {
    return ValueEncoding.of(type()) instanceof ValueEncoding.AsNumber;
  }

  record OfColumn(SearchSchema.Column column) implements Vector {
    @Override
    public Type type() {
      return column.type();
    }

    @Override
    public double magnitude(SegmentScan scan) {
      FieldStatistics bounds = scan.values(column).statistics();
      return bounds.hasNumbers()
          ? Math.max(Math.abs((double) bounds.min()), Math.abs((double) bounds.max()))
          : 0;
    }

    @Override
    public EntrySet notNull(SegmentScan scan, EntrySet candidates) {
      return scan.values(column).notNull(candidates);
    }

    @Override
    public void codesOf(SegmentScan scan, char[] entries, int count, long[] codes) {
      scan.values(column).codesOf(entries, count, codes);
    }
  }

  record Constant(long code, Type type) implements Vector {
    static @Nullable Constant of(@Nullable Object value) {
      if (value instanceof Long number) {
        return new Constant(number, Type.BIGINT);
      } else if (value instanceof Double number) {
        return new Constant(NumericUtils.doubleToSortableLong(number + 0.0), Type.DOUBLE);
      }
      return value instanceof BigDecimal number
              && number.scale() >= 0
              && Math.max(number.precision(), number.scale()) <= DIGITS
          ? new Constant(number.unscaledValue().longValue(), Type.decimal(DIGITS, number.scale()))
          : null;
    }

    @Override
    public double magnitude(SegmentScan scan) {
      return Math.abs((double) code);
    }

    @Override
    public EntrySet notNull(SegmentScan scan, EntrySet candidates) {
      return candidates;
    }

    @Override
    public void codesOf(SegmentScan scan, char[] entries, int count, long[] codes) {
      Arrays.fill(codes, 0, count, code);
    }
  }
}
