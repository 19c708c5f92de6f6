package dev.halite.sql.binding;

import dev.halite.config.values.Type;
import dev.halite.plan.expressions.Expression;
import dev.halite.plan.expressions.Expression.Literal;
import dev.halite.plan.expressions.Operator;
import dev.halite.sql.session.UnboundParameter;
import java.util.IdentityHashMap;
import java.util.List;

/** Infers the types of {@link UnboundParameter}s from where they are used. */
final class ParameterTypes {
  private final IdentityHashMap<Expression, UnboundParameter> uses = new IdentityHashMap<>(0);

  /** A NULL that stands for the parameter. */
  Literal use(UnboundParameter parameter) {
    Literal literal = new Literal(null, parameter.type());
    uses.put(literal, parameter);
    return literal;
  }

  boolean isEmpty() {
    return uses.isEmpty();
  }

  void expect(Expression value, Type type) {
    UnboundParameter parameter = isEmpty() ? null : uses.get(value);
    if (parameter != null) {
      parameter.expect(type);
    }
  }

  /** Expects of each operand the type of the first that has one. */
  void expectAlike(List<Expression> operands) {
    if (!isEmpty()) {
      operands.stream()
          .map(Expression::type)
          .filter(type -> !type.equals(Type.UNKNOWN))
          .findFirst()
          .ifPresent(type -> operands.forEach(operand -> expect(operand, type)));
    }
  }

  /** A time is moved by an interval, unless it is subtracted from, and an interval has a factor. */
  void expectOperands(Operator operator, Expression left, Expression right) {
    Type known = left.type().equals(Type.UNKNOWN) ? right.type() : left.type();
    boolean scales = operator == Operator.MULTIPLY || operator == Operator.DIVIDE;
    Type wanted =
        Conversions.isTime(known) && operator == Operator.ADD
            ? Type.INTERVAL
            : known.equals(Type.INTERVAL) && scales ? Type.DOUBLE : known;
    if (scales
        || operator == Operator.ADD
        || operator == Operator.SUBTRACT
        || operator == Operator.MODULO) {
      expect(left, wanted);
      expect(right, wanted);
    }
  }
}
