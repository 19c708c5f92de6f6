package dev.halite.plan.predicates;

import static java.time.ZoneOffset.UTC;
import static java.util.Objects.requireNonNull;

import dev.halite.config.values.Coercion;
import dev.halite.config.values.Times;
import dev.halite.config.values.Type;
import dev.halite.plan.expressions.Expression;
import dev.halite.plan.expressions.Expression.Call;
import dev.halite.plan.expressions.Expression.Literal;
import dev.halite.plan.expressions.Expression.Reference;
import dev.halite.plan.expressions.TimePart;
import dev.halite.plan.expressions.TimeZones;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.time.zone.ZoneOffsetTransition;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Turns a bound on a function of a time into the exact values of its column. The functions are
 * casts, DATE_TRUNC, DATE_BIN, AT TIME ZONE and FROM_EPOCH, nested in any way, with constants for
 * their other arguments. A DATE counts as its midnight.
 */
public final class TimeBounds {
  /** Each zone can turn one bound into three. */
  private static final int MOST_CALLS = 5;

  /** More than any zone's offset, plus the hour that is the longest unit below a day. */
  private static final Duration OFFSET_REACH = Duration.ofHours(20);

  private TimeBounds() {}

  /** The column under such functions, or null. */
  public static @Nullable Reference columnOf(Expression expression) {
    Expression inner = expression;
    for (int calls = 0;
        calls < MOST_CALLS && inner instanceof Call call && isInvertible(call);
        calls++) {
      inner = timeOf(call);
    }
    return inner instanceof Reference column ? column : null;
  }

  /**
   * The values of the {@link #columnOf} an expression for which the expression is below a DATE or a
   * TIMESTAMP.
   */
  static Domain below(Expression expression, Reference column, Object constant, boolean included) {
    if (!Times.isInfinite(constant)) {
      Instant bound =
          constant instanceof LocalDate day
              ? day.atStartOfDay(UTC).toInstant()
              : (Instant) constant;
      return before(expression, included ? bound.plus(1, ChronoUnit.MICROS) : bound);
    } else if (column.type().isInteger()) {
      return Times.infinitySign(constant) > 0 ? Domain.NOT_NULL : Domain.NONE;
    }
    // Every function leaves an infinity as it is.
    return Domain.of(
        Range.below(requireNonNull(Coercion.toType(constant, column.type())), included));
  }

  private static boolean isInvertible(Call call) {
    return switch (call.operator()) {
      case CAST -> hasDate(call) && hasDate(timeOf(call));
      case FROM_EPOCH_MILLIS, FROM_EPOCH_SECONDS ->
          timeOf(call) instanceof Reference column && column.type().isInteger();
      case DATE_TRUNC -> hasDate(call) && hasConstants(call);
      case DATE_BIN ->
          hasConstants(call)
              && ((Duration) constant(call, 0)).compareTo(Duration.ZERO) > 0
              && ((Duration) constant(call, 0)).compareTo(ChronoUnit.MILLENNIA.getDuration()) < 0
              && !Times.isInfinite(constant(call, 2));
      case TIMEZONE -> hasConstants(call) && call.type().equals(Type.WALL_CLOCK);
      default -> false;
    };
  }

  private static boolean hasDate(Expression expression) {
    return expression.type().kind() == Type.Kind.DATE
        || expression.type().kind() == Type.Kind.TIMESTAMP;
  }

  /** Whether every argument but the time, which is the second, is a constant other than NULL. */
  private static boolean hasConstants(Call call) {
    return IntStream.range(0, call.arguments().size())
        .allMatch(
            i ->
                i == 1
                    || (call.arguments().get(i) instanceof Literal literal
                        && literal.value() != null));
  }

  private static Expression timeOf(Call call) {
    return call.arguments().get(call.arguments().size() == 1 ? 0 : 1);
  }

  private static Object constant(Call call, int position) {
    return requireNonNull(((Literal) call.arguments().get(position)).value());
  }

  /** The column's values for which an expression is earlier than a bound. */
  private static Domain before(Expression expression, Instant bound) {
    if (!(expression instanceof Call call)) {
      if (expression.type().kind() == Type.Kind.TIMESTAMP) {
        return Domain.of(Range.below(bound, false));
      }
      return Domain.of(
          Range.below(
              LocalDate.ofInstant(bound, UTC), !ceiling(TimePart.DAY, bound, UTC).equals(bound)));
    }
    Expression time = timeOf(call);
    return switch (call.operator()) {
      case CAST ->
          before(
              time,
              call.type().kind() == Type.Kind.DATE ? ceiling(TimePart.DAY, bound, UTC) : bound);
      case FROM_EPOCH_MILLIS ->
          Domain.of(Range.below(ceiling(TimePart.MILLISECOND, bound, UTC).toEpochMilli(), false));
      case FROM_EPOCH_SECONDS ->
          Domain.of(Range.below(ceiling(TimePart.SECOND, bound, UTC).getEpochSecond(), false));
      case DATE_BIN -> {
        long distance = Times.microsOf(Duration.between(bound, (Instant) constant(call, 2)));
        yield before(
            time,
            bound.plus(
                Math.floorMod(distance, Times.microsOf((Duration) constant(call, 0))),
                ChronoUnit.MICROS));
      }
      case TIMEZONE ->
          beforeOnClock(time, LocalDateTime.ofInstant(bound, UTC), TimeZones.of(constant(call, 0)));
      default ->
          beforeTruncated(
              time,
              TimePart.named((String) constant(call, 0)),
              bound,
              call.arguments().size() > 2 ? TimeZones.of(constant(call, 2)) : UTC);
    };
  }

  private static Domain beforeTruncated(
      Expression time, TimePart part, Instant bound, ZoneId zone) {
    if (part.unit().isTimeBased()) {
      return byOffset(time, zone, bound, offset -> ceiling(part, bound, offset));
    }
    // A start that the clocks skip or repeat can lie after the bound, so begin one unit early.
    LocalDateTime start = part.truncate(LocalDateTime.ofInstant(bound, zone)).minus(1, part.unit());
    while (TimeZones.momentOf(start, zone).isBefore(bound)) {
      start = start.plus(1, part.unit());
    }
    return beforeOnClock(time, start, zone);
  }

  private static Domain beforeOnClock(Expression time, LocalDateTime bound, ZoneId zone) {
    return byOffset(time, zone, bound.toInstant(UTC), bound::toInstant);
  }

  /**
   * Where a zone's offset changes near a moment, each stretch between the changes has a bound of
   * its own.
   */
  private static Domain byOffset(
      Expression time, ZoneId zone, Instant near, Function<ZoneOffset, Instant> boundAt) {
    List<Domain> stretches = new ArrayList<>();
    Domain rest = Domain.NOT_NULL;
    Instant start = near.minus(OFFSET_REACH);
    ZoneOffsetTransition change = zone.getRules().nextTransition(start);
    while (change != null && change.getInstant().isBefore(near.plus(OFFSET_REACH))) {
      start = change.getInstant();
      Domain earlier = before(time, start);
      stretches.add(
          rest.intersect(earlier).intersect(before(time, boundAt.apply(change.getOffsetBefore()))));
      rest = earlier.complement().withNull(false);
      change = zone.getRules().nextTransition(start);
    }
    stretches.add(rest.intersect(before(time, boundAt.apply(zone.getRules().getOffset(start)))));
    return Domain.unionOf(stretches);
  }

  /** The first start of a unit that is not before a time. */
  private static Instant ceiling(TimePart part, Instant time, ZoneOffset offset) {
    LocalDateTime local = LocalDateTime.ofInstant(time, offset);
    LocalDateTime start = part.truncate(local);
    return (start.equals(local) ? start : start.plus(1, part.unit())).toInstant(offset);
  }
}
