package dev.halite.plan.predicates;

import static dev.halite.plan.expressions.GeoDistance.MAX_LATITUDE;
import static dev.halite.plan.expressions.GeoDistance.MAX_LONGITUDE;

import dev.halite.plan.expressions.Expression;
import dev.halite.plan.expressions.Expression.Call;
import dev.halite.plan.expressions.Expression.Literal;
import dev.halite.plan.expressions.Expression.Reference;
import dev.halite.plan.expressions.GeoDistance;
import dev.halite.plan.expressions.Operator;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A GEO_DISTANCE between two columns and a constant point, whose bounds give ranges of those
 * columns.
 */
public record DistanceBounds(
    Reference latitude, Reference longitude, double centreLatitude, double centreLongitude) {
  /** More than any rounding error of a distance, which is largest between opposite points. */
  private static final double MARGIN_METRES = 1;

  /** Null for any other expression. */
  public static @Nullable DistanceBounds of(Expression expression) {
    if (!(expression instanceof Call call) || call.operator() != Operator.GEO_DISTANCE) {
      return null;
    }
    List<Expression> arguments = call.arguments();
    int columns = arguments.get(0) instanceof Literal ? 2 : 0;
    return arguments.get(columns) instanceof Reference latitude
            && arguments.get(columns + 1) instanceof Reference longitude
            && arguments.get(2 - columns) instanceof Literal first
            && arguments.get(3 - columns) instanceof Literal second
            && first.value() instanceof Number north
            && second.value() instanceof Number east
            && GeoDistance.isPoint(north, east)
        ? new DistanceBounds(latitude, longitude, north.doubleValue(), east.doubleValue())
        : null;
  }

  /** The rows whose distance is NULL or, without {@code isNull}, is not. */
  Condition whereNull(boolean isNull) {
    Domain latitudes = between(latitude, -MAX_LATITUDE, MAX_LATITUDE);
    Domain longitudes = between(longitude, -MAX_LONGITUDE, MAX_LONGITUDE);
    return isNull
        ? Conditions.anyOf(
            List.of(
                Conditions.within(latitude, latitudes.complement()),
                Conditions.within(longitude, longitudes.complement())))
        : both(latitudes, longitudes);
  }

  /** Ranges of the two columns that hold every point within a distance. */
  public Condition box(double metres) {
    if (metres < 0) {
      return Condition.NONE;
    }
    double angle = (metres + MARGIN_METRES) / GeoDistance.EARTH_RADIUS_METRES;
    double height = Math.toDegrees(angle);
    if (Double.isNaN(height)) {
      // SQL orders NaN above every number.
      return whereNull(false);
    }
    Domain latitudes =
        between(
            latitude,
            Math.max(-MAX_LATITUDE, centreLatitude - height),
            Math.min(MAX_LATITUDE, centreLatitude + height));
    if (Math.abs(centreLatitude) + height >= MAX_LATITUDE) {
      // The circle holds a pole, and so every longitude.
      return both(latitudes, between(longitude, -MAX_LONGITUDE, MAX_LONGITUDE));
    }
    double width =
        Math.toDegrees(
            StrictMath.asin(
                Math.min(
                    1, StrictMath.sin(angle) / StrictMath.cos(Math.toRadians(centreLatitude)))));
    List<Domain> longitudes = new ArrayList<>();
    // A circle that crosses the date line goes on a whole turn further east or west.
    for (int turns = -1; turns <= 1; turns++) {
      double centre = centreLongitude + turns * 2 * MAX_LONGITUDE;
      longitudes.add(
          between(
              longitude,
              Math.max(-MAX_LONGITUDE, centre - width),
              Math.min(MAX_LONGITUDE, centre + width)));
    }
    return both(latitudes, Domain.unionOf(longitudes));
  }

  private Condition both(Domain latitudes, Domain longitudes) {
    return Conditions.allOf(
        List.of(Conditions.within(latitude, latitudes), Conditions.within(longitude, longitudes)));
  }

  private static Domain between(Reference column, double low, double high) {
    Operand operand = new Operand(column, column);
    return operand
        .compared(Operator.GREATER_OR_EQUAL, low)
        .intersect(operand.compared(Operator.LESS_OR_EQUAL, high));
  }
}
