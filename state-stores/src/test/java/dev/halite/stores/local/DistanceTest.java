package dev.halite.stores.local;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.halite.sql.requests.CountRequest;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** GEO_DISTANCE agrees with a model that uses vectors, and every path with the table's scan. */
class DistanceTest {
  private static final double RADIUS = 6_371_008.7714;
  private static final Map<String, String> INDEXES =
      new TreeMap<>(
          Map.of(
              "by_lat", "ON t (lat, lon)",
              "by_lon", "ON t (lon DESC)",
              "hashed", "ON t (hash8(g), g, lat) PARTITIONS 2",
              "searched", "USING SEARCH ON t (g, lat, lon) PARTITIONS 2",
              "lat_only", "USING SEARCH ON t (lat) PARTITIONS 1"));

  private record Place(long id, Number lat, Number lon) {
    /** Null unless this is a point. */
    Double metresFrom(double[] centre) {
      if (lat == null
          || lon == null
          || !(Math.abs(lat.doubleValue()) <= 90 && Math.abs(lon.doubleValue()) <= 180)) {
        return null;
      }
      double[] a = vector(lat.doubleValue(), lon.doubleValue());
      double[] b = vector(centre[0], centre[1]);
      double between = Math.hypot(a[0] - b[0], Math.hypot(a[1] - b[1], a[2] - b[2]));
      double along = Math.hypot(a[0] + b[0], Math.hypot(a[1] + b[1], a[2] + b[2]));
      return 2 * RADIUS * Math.atan2(between, along);
    }

    private static double[] vector(double lat, double lon) {
      double north = Math.toRadians(lat);
      double east = Math.toRadians(lon);
      return new double[] {
        Math.cos(north) * Math.cos(east), Math.cos(north) * Math.sin(east), Math.sin(north)
      };
    }
  }

  @AutoClose private final LocalNode node = new LocalNode(Instant.parse("2024-03-01T00:00:00Z"));

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {"1|DOUBLE", "2|FLOAT", "3|DECIMAL(9,6)", "4|INT"})
  void everyPathFindsWhatTheModelDoes(long seed, String type) {
    Random random = new Random(seed);
    node.sql(
        "CREATE TABLE t (id INT PRIMARY KEY, g INT, lat %1$s, lon %1$s) PARTITIONS 2"
            .formatted(type));
    INDEXES.forEach((name, definition) -> node.sql("CREATE INDEX " + name + " " + definition));
    for (long id = 0; id < 240; id++) {
      double[] point = crowded(random);
      Object[] values = {id, point[0], point[1]};
      if (id % 60 == 7) {
        values[1 + random.nextInt(2)] =
            Arrays.asList(null, 181.0, -400.0, type.equals("DOUBLE") ? (Double) Double.NaN : null)
                .get(random.nextInt(4));
      }
      node.sql(
          "UPSERT INTO t VALUES (?, 1, CAST(? AS %1$s), CAST(? AS %1$s))".formatted(type), values);
      if (id == 180) {
        node.restart();
      }
    }
    List<Place> places =
        node.rows("SELECT id, lat, lon FROM t ORDER BY id").stream()
            .map(row -> new Place((Long) row.get(0), (Number) row.get(1), (Number) row.get(2)))
            .toList();
    for (int round = 0; round < 12; round++) {
      double[] centre = crowded(random);
      String distance =
          (round % 3 == 0
                  ? "GEO_DISTANCE(%se0, %se0, lat, lon)"
                  : "GEO_DISTANCE(lat, lon, %se0, %se0)")
              .formatted(
                  BigDecimal.valueOf(centre[0]).toPlainString(),
                  BigDecimal.valueOf(centre[1]).toPlainString());
      Map<Long, Double> metres = new TreeMap<>();
      node.rows("SELECT id, " + distance + " FROM t")
          .forEach(row -> metres.put((Long) row.get(0), (Double) row.get(1)));
      for (Place place : places) {
        Double expected = place.metresFrom(centre);
        if (expected == null) {
          assertThat(metres.get(place.id())).isNull();
        } else {
          assertThat(metres.get(place.id()))
              .isCloseTo(expected, within(expected < 2e7 ? 1e-3 : 0.5));
        }
      }
      checkPaths(random, distance, metres);
    }
  }

  /**
   * The bound is the very distance of some row, so a box that is too small by any amount loses a
   * row.
   */
  private void checkPaths(Random random, String distance, Map<Long, Double> metres) {
    List<Double> known = metres.values().stream().filter(Objects::nonNull).sorted().toList();
    double bound = known.get(random.nextInt(random.nextBoolean() ? 30 : known.size()));
    Map<String, Predicate<Double>> filters =
        Map.of(
            "%s <= ?", value -> value != null && value <= bound,
            "? > %s", value -> value != null && value < bound,
            "%s = ?", value -> value != null && value == bound,
            "%s BETWEEN 100 AND ?", value -> value != null && value >= 100 && value <= bound,
            "NOT (%s > ?)", value -> value != null && value <= bound,
            "NOT (%s < ?)", value -> value != null && value >= bound,
            "%1$s IS NULL OR %1$s < ?", value -> value == null || value < bound,
            "%s IS NOT NULL AND ? >= 0", Objects::nonNull);
    int limit = 1 + random.nextInt(random.nextInt(4) == 0 ? 300 : 12);
    int offset = random.nextInt(3);
    for (String index :
        Stream.concat(INDEXES.keySet().stream(), Stream.of("PRIMARY", "")).toList()) {
      String from =
          "SELECT id FROM t "
              + (index.isEmpty() ? "" : "FORCE INDEX (" + index + ")")
              + " WHERE g = 1";
      filters.forEach(
          (filter, test) -> {
            String sql = from + " AND (" + filter.formatted(distance) + ") ORDER BY id";
            assertThat(idsOf(node.rows(sql, bound)))
                .as("%s with %s", sql, bound)
                .isEqualTo(
                    metres.keySet().stream().filter(id -> test.test(metres.get(id))).toList());
          });
      for (boolean nullsLast : List.of(false, true)) {
        String sql =
            "%s ORDER BY %s %s LIMIT %d OFFSET %d"
                .formatted(from, distance, nullsLast ? "NULLS LAST" : "", limit, offset);
        Comparator<Double> order =
            nullsLast
                ? Comparator.nullsLast(Double::compare)
                : Comparator.nullsFirst(Double::compare);
        assertThat(idsOf(node.rowsInPages(1 + limit / (1 + random.nextInt(3)), sql)))
            .as(sql)
            .isEqualTo(
                metres.keySet().stream()
                    .sorted(Comparator.comparing(metres::get, order))
                    .skip(offset)
                    .limit(limit)
                    .toList());
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"USING SEARCH ON t (lat, lon) PARTITIONS 2", "ON t (lat, lon)"})
  void anIndexReadsOnlyTheRowsNearby(String index) {
    node.sql("CREATE TABLE t (id INT PRIMARY KEY, lat DOUBLE, lon DOUBLE) PARTITIONS 2");
    node.sql("CREATE INDEX near " + index);
    node.sql(
        "INSERT INTO t SELECT n, n * 0.06 - 90, n * 137 % 360 - 180 FROM GENERATE_SERIES(0, 3000)"
            + " AS s (n)");
    for (String centre : List.of("59.9, 10.7", "0, 180", "-33, -179.9", "90, 0", "-89.9, 100")) {
      String distance = "GEO_DISTANCE(lat, lon, " + centre + ")";
      List<String> ends =
          new ArrayList<>(
              List.of(
                  "WHERE %s < 300000",
                  "ORDER BY %s NULLS LAST LIMIT 2", "WHERE %1$s < 1.9e7 ORDER BY %1$s LIMIT 2"));
      if (index.contains("SEARCH")) {
        ends.add("ORDER BY %s LIMIT 2");
      }
      for (String end : ends) {
        String sql = "SELECT id FROM t " + end.formatted(distance);
        assertThat(node.sql(sql).stats().rowsRead())
            .as(sql)
            .isLessThan(index.contains("SEARCH") ? 300 : 1000);
      }
    }
    String nearest = "SELECT id FROM t ORDER BY GEO_DISTANCE(lat, lon, 90, 0) NULLS LAST LIMIT 3";
    assertThat(node.page(2, null, "EXPLAIN ANALYZE " + nearest).rows().toString())
        .contains("index near", "Nearest rows", "returned: 3");
    node.counts = new CountRequest(true, List.of(), 10);
    assertThat(node.sql(nearest).total()).isEqualTo(3001);
  }

  @Test
  void withoutAnIndexTheTableIsReadOnce() {
    node.sql("CREATE TABLE t (id INT PRIMARY KEY, lat DOUBLE, lon DOUBLE) PARTITIONS 2");
    node.sql("INSERT INTO t SELECT n, n, n FROM GENERATE_SERIES(1, 50) AS s (n)");

    assertThat(
            node.sql("SELECT id FROM t ORDER BY GEO_DISTANCE(lat, lon, -80, 0) LIMIT 2")
                .stats()
                .rowsRead())
        .isEqualTo(50);
  }

  @Test
  void onePointHasNoDistanceFromItself() {
    assertThat(
            node.rows(
                "SELECT GEO_DISTANCE(90, 10, 90, -70), GEO_DISTANCE(5, 180, 5, -180),"
                    + " GEO_DISTANCE(NULL, 0, 0, 0)"))
        .containsExactly(Arrays.asList(0.0, 0.0, null));
  }

  @Test
  void aConstantThatIsNoCoordinateIsRefused() {
    node.sql("CREATE TABLE t (id INT PRIMARY KEY, lat DOUBLE, lon DOUBLE)");

    assertThatThrownBy(() -> node.sql("SELECT GEO_DISTANCE(lat, lon, ?, 35) FROM t", 139L))
        .hasMessageContaining(
            "Argument 3 of GEO_DISTANCE is 139, but a latitude is from -90 to 90");
  }

  private static List<Long> idsOf(List<List<Object>> rows) {
    return rows.stream().map(row -> (Long) row.get(0)).toList();
  }

  /** A point that is often at or near a pole, the equator or the date line. */
  private static double[] crowded(Random random) {
    return new double[] {crowded(random, 90), crowded(random, 180)};
  }

  private static double crowded(Random random, int limit) {
    double offset = random.nextInt(6) == 0 ? 0 : limit * Math.pow(10, -6 * random.nextDouble());
    return (random.nextBoolean() ? 1 : -1) * (random.nextInt(4) == 0 ? offset : limit - offset)
        + 0.0;
  }
}
