package dev.halite.sql.binding;

import static dev.halite.config.errors.ErrorCode.INVALID_QUERY;

import com.google.common.base.Enums;
import dev.halite.config.errors.HaliteException;
import dev.halite.config.values.Type;
import dev.halite.config.values.Values;
import dev.halite.plan.expressions.Aggregate;
import dev.halite.plan.expressions.Expression;
import dev.halite.plan.expressions.Expression.Literal;
import dev.halite.plan.expressions.Operator;
import dev.halite.sql.relational.WindowFunction;
import dev.halite.sql.relational.WindowFunction.Bound;
import dev.halite.sql.relational.WindowFunction.Frame;
import dev.halite.sql.tree.ExpressionNode;
import dev.halite.sql.tree.ExpressionNode.FunctionCall;
import dev.halite.sql.tree.ExpressionNode.IntervalConstant;
import dev.halite.sql.tree.WindowSpec;
import dev.halite.sql.tree.WindowSpec.FrameBound;
import dev.halite.sql.tree.WindowSpec.FrameClause;
import dev.halite.sql.tree.WindowSpec.Side;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Binds a window function with its frame.
 *
 * @param rows binds what the function reads from each row
 */
record WindowFunctionBinder(ExpressionBinder rows, StatementContext context) {
  /** The window function of a name, unless it is an aggregate; else null. */
  static WindowFunction.@Nullable Kind kindOf(String name) {
    return Enums.getIfPresent(WindowFunction.Kind.class, name)
        .toJavaUtil()
        .filter(kind -> kind != WindowFunction.Kind.AGGREGATE)
        .orElse(null);
  }

  /** {@code sorted} has the value of each item of the window's ORDER BY. */
  WindowFunction bind(FunctionCall call, WindowSpec window, List<Expression> sorted) {
    String name = call.name().toUpperCase(Locale.ROOT);
    FrameClause clause = window.frame();
    Frame frame =
        clause == null ? Frame.DEFAULT : clause.within(() -> frame(clause, window, sorted));
    if (AggregateFunctions.names().contains(name)) {
      Aggregate aggregate = AggregateBinder.bind(name, call, rows, context);
      if (aggregate.distinct()) {
        throw INVALID_QUERY.error(
            "A window takes no DISTINCT aggregate. Drop the repeats in a subquery.");
      }
      return new WindowFunction(
          WindowFunction.Kind.AGGREGATE,
          aggregate.expressions(),
          aggregate,
          frame,
          aggregate.type());
    }
    WindowFunction.Kind kind = kindOf(name);
    if (kind == null) {
      throw INVALID_QUERY.error(
          "%s is neither a window function nor an aggregate, so it takes no OVER.", name);
    }
    OperandBinder.refuseModifier(call);
    List<Expression> arguments = rows.bindAll(call.arguments());
    Type type = checkArguments(kind, arguments);
    return new WindowFunction(kind, arguments, null, frame, type);
  }

  /**
   * Converts the arguments in place, adds those that are left out, and returns the result's type.
   */
  private static Type checkArguments(WindowFunction.Kind kind, List<Expression> arguments) {
    String name = kind.name();
    return switch (kind) {
      case ROW_NUMBER, RANK, DENSE_RANK, PERCENT_RANK, CUME_DIST -> {
        Signatures.checkCount(name, arguments, 0, 0);
        yield kind == WindowFunction.Kind.PERCENT_RANK || kind == WindowFunction.Kind.CUME_DIST
            ? Type.DOUBLE
            : Type.BIGINT;
      }
      case NTILE, NTH_VALUE -> {
        int count = kind == WindowFunction.Kind.NTILE ? 0 : 1;
        Signatures.checkCount(name, arguments, count + 1, count + 1);
        arguments.set(count, Parameter.INTEGER.accept(arguments.get(count), name));
        yield count == 0 ? Type.BIGINT : arguments.get(0).type();
      }
      case LAG, LEAD -> {
        Signatures.checkCount(name, arguments, 1, 3);
        Expression distance =
            arguments.size() > 1
                ? Parameter.INTEGER.accept(arguments.get(1), name)
                : new Literal(1L, Type.BIGINT);
        List<Expression> values =
            Conversions.unified(
                List.of(
                    arguments.get(0),
                    arguments.size() > 2 ? arguments.get(2) : StatementContext.NULL));
        arguments.clear();
        arguments.addAll(List.of(values.get(0), distance, values.get(1)));
        yield Conversions.commonType(values);
      }
      case FIRST_VALUE, LAST_VALUE, AGGREGATE -> {
        Signatures.checkCount(name, arguments, 1, 1);
        yield arguments.get(0).type();
      }
    };
  }

  private Frame frame(FrameClause clause, WindowSpec window, List<Expression> sorted) {
    FrameBound start = clause.start();
    FrameBound end = clause.end();
    if (start.side().compareTo(end.side()) > 0
        || (start.side() == Side.FOLLOWING && start.offset() == null)
        || (end.side() == Side.PRECEDING && end.offset() == null)) {
      throw INVALID_QUERY.error("The frame starts after it ends. Put the earlier bound first.");
    }
    return new Frame(
        clause.rows(), bound(start, clause, window, sorted), bound(end, clause, window, sorted));
  }

  private Bound bound(
      FrameBound bound, FrameClause clause, WindowSpec window, List<Expression> sorted) {
    ExpressionNode offset = bound.offset();
    if (offset == null) {
      return new Bound(bound.side(), null);
    } else if (clause.rows()) {
      return new Bound(bound.side(), Conversions.literal(distance(offset), Type.BIGINT));
    } else if (sorted.size() != 1 || sorted.get(0) instanceof Literal) {
      throw INVALID_QUERY.error(
          "RANGE with an offset needs an ORDER BY of one column. Use ROWS, or sort by one value.");
    }
    Expression key = sorted.get(0);
    boolean subtracts = (bound.side() == Side.PRECEDING) != window.orderBy().get(0).descending();
    if (key.type().isNumeric()) {
      return new Bound(
          bound.side(),
          context
              .calls()
              .arithmetic(subtracts ? Operator.SUBTRACT : Operator.ADD, key, distance(offset)));
    } else if (!Conversions.hasDate(key.type())) {
      throw INVALID_QUERY.error(
          "RANGE with an offset needs an order by a number, a DATE or a TIMESTAMP, not by %s. Use"
              + " ROWS.",
          key.type());
    }
    IntervalConstant interval = Intervals.of(offset);
    Literal epoch = new Literal(Instant.EPOCH, Type.TIMESTAMP);
    if (Values.compare(
            ((Literal) Intervals.shift(epoch, interval, false, context)).value(), epoch.value())
        < 0) {
      throw offset.locate(negativeOffset());
    }
    return new Bound(
        bound.side(),
        Intervals.shift(Conversions.convert(key, Type.TIMESTAMP), interval, subtracts, context));
  }

  private Literal distance(ExpressionNode offset) {
    Expression value =
        new ExpressionBinder(Scope.ofConstants("The offset of a frame"), context).bind(offset);
    Literal number = (Literal) Parameter.NUMBER.accept(value, "A frame");
    if (number.value() == null || Values.compare(number.value(), 0L) < 0) {
      throw offset.locate(negativeOffset());
    }
    return number;
  }

  private static HaliteException negativeOffset() {
    return INVALID_QUERY.error(
        "The offset of a frame is NULL or negative. Give a distance from 0 up, with PRECEDING or"
            + " FOLLOWING.");
  }
}
