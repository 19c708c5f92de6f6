package dev.halite.serdes.mappings;

import dev.halite.config.errors.ErrorCode;
import dev.halite.config.values.Binary;
import dev.halite.plan.expressions.Expression;
import dev.halite.serdes.records.RecordCodec;

/** The stored form of a bound expression, as {@link RecordCodec} bytes inside the catalog. */
public final class ExpressionCodec {
  private static final RecordCodec<Expression> CODEC =
      RecordCodec.stored("expression", 1, Expression.class);

  /** Each phase of a change of layout logs its expression again. */
  private static final int MOST_BYTES = 256 << 10;

  private ExpressionCodec() {}

  /** Throws LIMIT_EXCEEDED. */
  public static Binary encode(Expression expression) {
    byte[] bytes = CODEC.encode(expression);
    if (bytes.length > MOST_BYTES) {
      throw ErrorCode.LIMIT_EXCEEDED.error(
          "The expression takes %,d bytes once it is bound, and the limit is %,d. Shorten it.",
          bytes.length, MOST_BYTES);
    }
    return new Binary(bytes);
  }

  public static Expression decode(Binary stored) {
    return CODEC.decode(stored.bytes());
  }
}
