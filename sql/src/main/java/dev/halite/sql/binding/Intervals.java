package dev.halite.sql.binding;

import static dev.halite.config.errors.ErrorCode.INVALID_QUERY;
import static java.util.Objects.requireNonNull;

import dev.halite.config.values.Coercion;
import dev.halite.config.values.IntervalText;
import dev.halite.config.values.IntervalText.Part;
import dev.halite.config.values.Type;
import dev.halite.config.values.ValueText;
import dev.halite.plan.expressions.Expression;
import dev.halite.plan.expressions.Expression.Literal;
import dev.halite.plan.expressions.Operator;
import dev.halite.plan.expressions.TimePart;
import dev.halite.sql.tree.ExpressionNode;
import dev.halite.sql.tree.ExpressionNode.Atom;
import dev.halite.sql.tree.ExpressionNode.BinaryOperation;
import dev.halite.sql.tree.ExpressionNode.Cast;
import dev.halite.sql.tree.ExpressionNode.Constant;
import dev.halite.sql.tree.ExpressionNode.IntervalConstant;
import dev.halite.sql.tree.ExpressionNode.Operation;
import dev.halite.sql.tree.ExpressionNode.Parenthesized;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Binds constant intervals. One that is added to a time is a DATE_ADD for each unit, so it may have
 * months and years. Anywhere else it is a value, which has a fixed length.
 */
final class Intervals {
  private static final Literal ONE = new Literal(1L, Type.BIGINT);

  private Intervals() {}

  /** Rewrites {@code INTERVAL ... + time} as {@code time + INTERVAL ...}; leaves all else as is. */
  static Operation movedToTheRight(Operation node) {
    return node instanceof BinaryOperation sum
            && sum.operator() == Operator.ADD
            && constantIn(sum.operand()) != null
        ? new BinaryOperation(
            sum.span(), Operator.ADD, /* operand= */ sum.right(), /* right= */ sum.operand())
        : node;
  }

  /** Reads a node where only an interval can stand, so that its text alone will do. */
  static IntervalConstant of(ExpressionNode node) {
    IntervalConstant interval = constantIn(node);
    if (interval != null) {
      return interval;
    } else if (node instanceof Constant text && text.kind() == Constant.Kind.STRING) {
      return new IntervalConstant(node.span(), false, text, null);
    }
    throw node.locate(
        INVALID_QUERY.error("A distance in time is a constant interval. Write INTERVAL '1' DAY."));
  }

  static Literal valueOf(IntervalConstant interval, StatementContext context) {
    return Conversions.literal(new Literal(textOf(interval, context), Type.VARCHAR), Type.INTERVAL);
  }

  /**
   * Binds a time plus or minus a constant interval, or a multiple of one that has months. Returns
   * null for any other operation.
   */
  static @Nullable Expression shift(
      Expression time, BinaryOperation node, ExpressionBinder binder, StatementContext context) {
    boolean backwards = node.operator() == Operator.SUBTRACT;
    if (!(backwards || node.operator() == Operator.ADD) || time.type().equals(Type.INTERVAL)) {
      return null;
    }
    IntervalConstant interval = constantIn(node.right());
    if (interval != null) {
      return shift(time, interval, backwards, context);
    } else if (bare(node.right()) instanceof BinaryOperation product
        && product.operator() == Operator.MULTIPLY) {
      IntervalConstant first = constantIn(product.operand());
      IntervalConstant scaled = first != null ? first : constantIn(product.right());
      List<Part> parts = scaled == null ? List.of() : partsOf(scaled, context);
      if (parts.stream()
          .anyMatch(part -> part.unit() == ChronoUnit.MONTHS || part.unit() == ChronoUnit.YEARS)) {
        Expression factor = binder.bind(first != null ? product.right() : product.operand());
        return add(
            time,
            parts,
            Parameter.INTEGER.accept(factor, "A multiple of months"),
            backwards,
            context);
      }
    }
    return null;
  }

  static Expression shift(
      Expression time, IntervalConstant interval, boolean backwards, StatementContext context) {
    List<Part> parts = partsOf(interval, context);
    return parts.isEmpty()
        ? context
            .calls()
            .apply(Operator.DATE_ADD, StatementContext.text("day"), StatementContext.NULL, time)
        : add(time, parts, ONE, backwards, context);
  }

  private static Expression add(
      Expression time,
      List<Part> parts,
      Expression factor,
      boolean backwards,
      StatementContext context) {
    CallBuilder calls = context.calls();
    Expression shifted = time;
    for (Part part : parts) {
      Expression count =
          calls.apply(
              Operator.MULTIPLY, context.repeat(factor), new Literal(part.count(), Type.BIGINT));
      shifted =
          calls.apply(
              Operator.DATE_ADD,
              StatementContext.text(nameOf(part.unit())),
              backwards ? calls.apply(Operator.NEGATE, count) : count,
              shifted);
    }
    return shifted;
  }

  private static String nameOf(ChronoUnit unit) {
    return Arrays.stream(TimePart.values())
        .filter(part -> part.unit() == unit)
        .findFirst()
        .orElseThrow()
        .name()
        .toLowerCase(Locale.ROOT);
  }

  /** There are no parts if the amount is NULL. */
  private static List<Part> partsOf(IntervalConstant interval, StatementContext context) {
    String text = textOf(interval, context);
    return text == null ? List.of() : IntervalText.parse(text);
  }

  private static @Nullable String textOf(IntervalConstant interval, StatementContext context) {
    Object amount = ((Literal) context.literal(interval.amount(), interval.negative())).value();
    if (amount == null) {
      return null;
    }
    String text =
        ValueText.of(
            amount instanceof Number
                ? requireNonNull(Coercion.toType(amount, Type.ANY_DECIMAL))
                : amount);
    return interval.unit() == null ? text : text + " " + interval.unit();
  }

  /** The node as a constant interval, which may be written as a cast; null if it is none. */
  private static @Nullable IntervalConstant constantIn(ExpressionNode node) {
    if (bare(node) instanceof Cast cast
        && cast.operator() == Operator.CAST
        && cast.value() instanceof Atom amount
        && cast.type().spelling().equalsIgnoreCase("INTERVAL")) {
      return new IntervalConstant(cast.span(), false, amount, null);
    }
    return bare(node) instanceof IntervalConstant interval ? interval : null;
  }

  private static ExpressionNode bare(ExpressionNode node) {
    return node instanceof Parenthesized parenthesized ? bare(parenthesized.inner()) : node;
  }
}
