package dev.halite.sql.binding;

import static dev.halite.config.errors.ErrorCode.INVALID_QUERY;

import dev.halite.config.errors.HaliteException;
import dev.halite.plan.expressions.Expression;
import dev.halite.plan.expressions.Operator;
import dev.halite.sql.grammar.SqlParser.IntervalContext;
import dev.halite.sql.grammar.SqlParser.ProductContext;
import dev.halite.sql.parsing.Names;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * INTERVAL. It is no value of its own: adding one to a time is a DATE_ADD for each of its units.
 */
final class Intervals {
  private static final Pattern COUNT_AND_UNIT =
      Pattern.compile("\\s*+([+-]?\\d++)\\s*+(\\p{L}++)\\s*+");

  private static final int MOST_PARTS = 10;

  private Intervals() {}

  /** The interval, if that is all that a term of a sum holds. */
  static @Nullable IntervalContext in(ProductContext term) {
    return term.getChildCount() == 1
            && term.signed(0).getChildCount() == 1
            && term.signed(0).primary() instanceof IntervalContext interval
        ? interval
        : null;
  }

  static Expression shift(
      Expression time, IntervalContext interval, boolean backwards, StatementContext constants) {
    if (interval.STRING() == null) {
      Expression count = constants.literal(interval.count().getStart(), false);
      return add(
          constants.calls(),
          time,
          count,
          interval.unit.getText(),
          backwards ^ (interval.MINUS() != null));
    }
    String text = Names.unquoted(interval.STRING().getSymbol());
    if (interval.unit != null) {
      return add(
          constants.calls(), time, StatementContext.text(text), interval.unit.getText(), backwards);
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
              constants.calls(),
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
}
