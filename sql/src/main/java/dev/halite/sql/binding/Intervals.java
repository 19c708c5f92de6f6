package dev.halite.sql.binding;

import static dev.halite.config.errors.ErrorCode.INVALID_QUERY;
import static java.util.Objects.requireNonNull;

import dev.halite.config.errors.HaliteException;
import dev.halite.plan.expressions.Expression;
import dev.halite.plan.expressions.Operator;
import dev.halite.sql.parsing.Literals;
import dev.halite.sql.tree.ExpressionNode;
import dev.halite.sql.tree.ExpressionNode.BinaryOperation;
import dev.halite.sql.tree.ExpressionNode.Constant;
import dev.halite.sql.tree.ExpressionNode.IntervalConstant;
import dev.halite.sql.tree.ExpressionNode.Operation;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Binds INTERVAL. An interval is not a value: adding it to a time is a DATE_ADD for each unit. */
final class Intervals {
  private static final Pattern COUNT_AND_UNIT =
      Pattern.compile("\\s*+([+-]?\\d++)\\s*+(\\p{L}++)\\s*+");

  private static final int MOST_PARTS = 10;

  private Intervals() {}

  /** Rewrites {@code INTERVAL ... + time} as {@code time + INTERVAL ...}; leaves all else as is. */
  static Operation movedToTheRight(Operation node) {
    return node instanceof BinaryOperation sum
            && sum.operator() == Operator.ADD
            && sum.operand() instanceof IntervalConstant
        ? new BinaryOperation(
            sum.span(), Operator.ADD, /* operand= */ sum.right(), /* right= */ sum.operand())
        : node;
  }

  static Expression shift(
      Expression time, IntervalConstant interval, boolean backwards, StatementContext context) {
    String unit = interval.unit();
    if (!(interval.amount() instanceof Constant amount
        && Literals.valueOf(amount) instanceof String text)) {
      Expression count = context.literal(interval.amount(), false);
      return add(
          context.calls(), time, count, requireNonNull(unit), backwards ^ interval.negative());
    } else if (unit != null) {
      return add(context.calls(), time, StatementContext.text(text), unit, backwards);
    }
    Expression shifted = time;
    Matcher part = COUNT_AND_UNIT.matcher(text);
    int at = 0;
    int parts = 0;
    do {
      if (++parts > MOST_PARTS || !part.region(at, text.length()).lookingAt()) {
        throw INVALID_QUERY.error(
            "'%.60s' is not an interval. Write INTERVAL '1' DAY or INTERVAL '1 day 2 hours'.",
            text);
      }
      shifted =
          add(
              context.calls(),
              shifted,
              StatementContext.text(part.group(1)),
              part.group(2),
              backwards);
      at = part.end();
    } while (at < text.length());
    return shifted;
  }

  private static Expression add(
      CallBuilder calls, Expression time, Expression count, String unit, boolean backwards) {
    Expression signed = backwards ? calls.apply(Operator.NEGATE, count) : count;
    return calls.apply(
        Operator.DATE_ADD, StatementContext.text(unit.toLowerCase(Locale.ROOT)), signed, time);
  }

  static HaliteException misplaced() {
    return INVALID_QUERY.error(
        "An INTERVAL can only be added to a time, or subtracted from one. For a count that varies,"
            + " write DATE_ADD('day', count, time).");
  }

  /** Reads a node where only an interval can stand, so that its text alone will do. */
  static IntervalConstant of(ExpressionNode node) {
    if (node instanceof IntervalConstant interval) {
      return interval;
    } else if (node instanceof Constant text && text.kind() == Constant.Kind.STRING) {
      return new IntervalConstant(node.span(), false, text, null);
    }
    throw node.locate(
        INVALID_QUERY.error("A distance in time is an interval. Write INTERVAL '1' DAY."));
  }
}
