package dev.halite.plan.expressions;

import dev.halite.config.values.Values;

/**
 * The distance between two points on a sphere, by the haversine formula. {@link StrictMath} makes
 * every node agree on the last digit.
 */
public final class GeoDistance {
  /** The earth's mean radius, as Lucene has it. */
  public static final double EARTH_RADIUS_METRES = 6_371_008.7714;

  public static final int MAX_LATITUDE = 90;
  public static final int MAX_LONGITUDE = 180;

  private GeoDistance() {}

  /** Compares as SQL does, so that a range of a column decides the same. False for NaN. */
  public static boolean isWithin(Number degrees, int limit) {
    return Values.compare(degrees, (long) -limit) >= 0
        && Values.compare(degrees, (long) limit) <= 0;
  }

  public static boolean isPoint(Number latitude, Number longitude) {
    return isWithin(latitude, MAX_LATITUDE) && isWithin(longitude, MAX_LONGITUDE);
  }

  /**
   * Gives NULL for coordinates that are no point. An error would arise only on the paths that read
   * such a row.
   */
  static StrictFunction function() {
    return values ->
        isPoint((Number) values[0], (Number) values[1])
                && isPoint((Number) values[2], (Number) values[3])
            ? metres(real(values[0]), real(values[1]), real(values[2]), real(values[3]))
            : null;
  }

  private static double metres(
      double latitude, double longitude, double otherLatitude, double otherLongitude) {
    double apart = Math.abs(longitude - otherLongitude);
    double share =
        haversine(latitude - otherLatitude)
            + cosine(latitude)
                * cosine(otherLatitude)
                * haversine(Math.min(apart, 2 * MAX_LONGITUDE - apart));
    return 2 * EARTH_RADIUS_METRES * StrictMath.asin(Math.sqrt(Math.min(1, share)));
  }

  private static double haversine(double degrees) {
    double sine = StrictMath.sin(Math.toRadians(degrees) / 2);
    return sine * sine;
  }

  /** Exactly 0 at a pole, where all longitudes are one point. */
  private static double cosine(double latitude) {
    return StrictMath.sin(Math.toRadians(MAX_LATITUDE - Math.abs(latitude)));
  }

  private static double real(Object number) {
    return ((Number) number).doubleValue();
  }
}
