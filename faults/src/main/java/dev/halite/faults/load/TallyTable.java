package dev.halite.faults.load;

import com.google.common.collect.ImmutableList;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** The main table of a run. A tally is the sum of {@code n} over the rows that name it. */
final class TallyTable {
  static final String NAME = "tallies";
  static final String TOPIC = "events";

  /** Rows that are always there. Only their notes change, to give the stores work. */
  static final String BALLAST = "ballast";

  /** Rows of -1, so that deleting one raises the tally. */
  static final String DEBTS = "debts";

  /** Rows that came through the source. */
  static final String SOURCED = "sourced";

  /** Rows that were acknowledged as durable. */
  static final String UPLOADED = "uploaded";

  /** Rows that are always there, and keep moving between the partitions of indexes. */
  static final String MOVERS = "movers";

  /** One row, raised by writes that are never retried, so some outcomes stay unknown. */
  static final String UNREPEATED = "unrepeated";

  /** One row each, raised by writes that are retried until they are acknowledged. */
  static final List<String> COUNTERS =
      IntStream.range(0, 12).mapToObj(number -> "counter" + number).toList();

  /** The events that the source has accepted, by its own count. */
  static final String ACCEPTED = "accepted";

  /** The columns that have been added to the table. */
  static final String COLUMNS = "columns";

  static final int FIRST_COLUMNS = 6;

  static final List<String> IN_ROWS =
      ImmutableList.<String>builder()
          .addAll(COUNTERS)
          .add(UNREPEATED, BALLAST, DEBTS, SOURCED, UPLOADED, MOVERS)
          .build();

  /** The table, and the indexes that no fault drops. */
  static final List<String> STEADY_PATHS = List.of("PRIMARY", "beside", "searched", "hashed");

  /** The indexes in which a row's place, or its time, decides its partition. */
  static final List<String> MOVING_PATHS = List.of("searched", "hashed");

  static final List<String> DEFINITIONS =
      List.of(
          """
          CREATE TABLE IF NOT EXISTS tallies (id BIGINT PRIMARY KEY, tally VARCHAR, n BIGINT,
            note VARCHAR, place BIGINT, dated BIGINT) PARTITIONS 4\
          """,
          "CREATE INDEX IF NOT EXISTS beside ON tallies (tally) INCLUDE (n)",
          """
          CREATE INDEX IF NOT EXISTS searched USING SEARCH ON tallies (tally, n, note, place, dated)
            PARTITION BY hash(place) PARTITIONS 2 PARTITION BY RANGE time(dated)
            WITH (RANGE_TIME_PARTITION_START = '30d', RANGE_TIME_PARTITION_INTERVAL = '10d')\
          """,
          """
          CREATE INDEX IF NOT EXISTS hashed ON tallies (hash32(place), place) INCLUDE (tally, n)
            PARTITIONS 2\
          """,
          "CREATE SOURCE IF NOT EXISTS feed ON tallies WITH (KAFKA_TOPIC = '" + TOPIC + "')");

  static final int BALLAST_ROWS = 4000;
  static final int DEBT_ROWS = 2000;
  static final int MOVING_ROWS = 200;

  private static final long IDS_PER_TALLY = 1_000_000_000;

  private TallyTable() {}

  static long idOf(String tally, long row) {
    return IN_ROWS.indexOf(tally) * IDS_PER_TALLY + row;
  }

  /** A row as a line of JSON. */
  static String row(String tally, long row, long n) {
    return "{\"id\": %d, \"tally\": \"%s\", \"n\": %d, \"place\": %d}"
        .formatted(idOf(tally, row), tally, n, row);
  }

  /** A new place for one of the movers, and a time within the last 30 days. */
  static String move(Random random, Instant now) {
    return "{\"id\": %d, \"place\": %d, \"dated\": %d}"
        .formatted(
            idOf(MOVERS, random.nextInt(MOVING_ROWS)),
            random.nextInt(),
            now.minus(Duration.ofDays(random.nextInt(30))).toEpochMilli());
  }

  /** Returns a line that gives a random ballast row a new, incompressible note. */
  static String note(Random random) {
    return "{\"id\": %d, \"note\": \"%s\"}"
        .formatted(idOf(BALLAST, random.nextInt(BALLAST_ROWS)), noise(random));
  }

  static String noise(Random random) {
    byte[] noise = new byte[384];
    random.nextBytes(noise);
    return Base64.getEncoder().encodeToString(noise);
  }
}
