package dev.halite.sql.functions;

import static java.util.stream.Collectors.joining;

import dev.halite.sql.statements.TestEngine;
import dev.halite.testkit.Unused;
import dev.halite.testkit.servers.Postgres;
import java.io.IOException;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.time.zone.ZoneOffsetTransition;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Seeded random calls give the same values here and in a real PostgreSQL. */
@Tag("interop")
class PostgresAgreementTest {
  private static final List<String> ZONES =
      List.of(
          "UTC",
          "Europe/Oslo",
          "America/Havana",
          "America/Sao_Paulo",
          "America/St_Johns",
          "Australia/Lord_Howe",
          "Asia/Kathmandu");

  private static Postgres server;
  private static Connection postgres;

  private final TestEngine halite = new TestEngine();
  private final Random random = new Random(1);

  @BeforeAll
  static void start() throws IOException, SQLException {
    server =
        new Postgres(Postgres.newestInstallation(), Unused.path(), Unused.path(), "--fsync=off");
    postgres = server.connect("postgres");
    try (Statement statement = postgres.createStatement()) {
      statement.execute("SET TIME ZONE 'UTC'");
    }
  }

  @AfterAll
  static void stop() throws IOException, SQLException {
    postgres.close();
    server.close();
  }

  @Test
  void theRecordedAnswersArePostgresOwn() throws IOException {
    List<PostgresAnswers.Recorded> recorded = PostgresAnswers.recorded();
    SoftAssertions.assertSoftly(
        softly ->
            recorded.forEach(
                each ->
                    softly
                        .assertThat(PostgresAnswers.of(postgres, each.query()))
                        .as(each.query())
                        .isEqualTo(each.answer())));
  }

  @Test
  void writesTimes() {
    String[] fields =
        "HH HH12 hh24 MI SS SSSS MS US FF1 FF4 DD DDth DDD D ID IDDD J W WW IW MM Q CC YYYY yyy YY Y IYYY IY Y,YYY MONTH Month mon DAY Day dy RM rm AM pm A.M. AD b.c. TZ TZH TZM OF"
            .split(" ");
    agree(
        () ->
            "TO_CHAR(%s, '%s')"
                .formatted(
                    moment(),
                    repeated(
                        4,
                        () ->
                            pick("", "", "FM")
                                + pick(fields)
                                + pick(" ", "-", ":", "\"day\"", "/"))));
  }

  @Test
  void readsTimes() {
    agree(
        () -> {
          String template =
              pick(
                      "YYYY-MM-DD",
                      "YYYYMMDD",
                      "FMDD Month YYYY",
                      "Dy, DD Mon YY",
                      "FMMM/FMDD/YYYY",
                      "IYYY-IW-ID",
                      "YYYY DDD",
                      "J",
                      "YYYY-MM",
                      "Mon FMDDth, YYYY")
                  + pick(
                      "",
                      " HH24:MI",
                      "\"T\"HH24:MI:SS.US",
                      " HH24MISS",
                      " FMHH12:MI am",
                      " HH24:MI:SS.MS",
                      " SSSS",
                      " HH24 TZH:TZM");
          return "TO_TIMESTAMP(TO_CHAR(%s, '%s'), '%2$s')".formatted(moment(), template);
        });
  }

  @Test
  void writesNumbers() {
    agree(
        () -> {
          String digits =
              repeated(3, () -> pick("9", "9", "0"))
                  + pick("", ",999", "G990")
                  + pick("", "." + repeated(3, () -> pick("9", "0")), "D99");
          String template =
              pick("", "FM")
                  + pick("#", "#", "S#", "#S", "#MI", "MI#", "#PR", "$#", "# %")
                      .replace("#", digits);
          BigDecimal number =
              BigDecimal.valueOf(
                  random.nextInt(-99_999, 99_999) / (int) Math.pow(10, random.nextInt(6)),
                  random.nextInt(5));
          return "TO_CHAR(%s, '%s')".formatted(number.toPlainString(), template);
        });
  }

  @Test
  void followsTheClocksOfAZone() {
    agree(
        () -> {
          String zone = ZONES.get(random.nextInt(ZONES.size()));
          Instant near =
              Instant.parse("2000-01-01T00:00:00Z").plus(Duration.ofDays(random.nextInt(7000)));
          ZoneOffsetTransition change = ZoneId.of(zone).getRules().nextTransition(near);
          Instant time =
              (change == null ? near : change.getInstant())
                  .plusSeconds(600L * random.nextInt(-40, 40));
          return pick(
                  "DATE_TRUNC('%3$s', TIMESTAMPTZ '%1$s', '%2$s')",
                  "TIMESTAMPTZ '%s' AT TIME ZONE '%s'",
                  "TIMESTAMP '%s' AT TIME ZONE '%s'",
                  "DATE_TRUNC('%3$s', TIMESTAMPTZ '%1$s' AT TIME ZONE '%2$s') AT TIME ZONE '%2$s'")
              .formatted(time, zone, pick("minute", "hour", "day", "week", "month"));
        });
  }

  @Test
  void binsAndSubtractsTimes() {
    agree(
        () ->
            pick(
                    "DATE_BIN('%3$d minutes', %1$s, %2$s)",
                    "%s - %s",
                    "EXTRACT(EPOCH FROM %s - %s)",
                    "EXTRACT(HOUR FROM %s - %s)",
                    "%1$s - (%1$s - %2$s) / 2 < %1$s")
                .formatted(moment(), moment(), 1 + random.nextInt(5000)));
  }

  @Test
  void matchesPatterns() {
    agree(
        () -> {
          String text = repeated(7, () -> pick("a", "b", "B", "1", " ", "😀", "\n"));
          String pattern =
              pick("", "", "^")
                  + repeated(
                      3,
                      () ->
                          pick("a", "b", ".", "\\d", "[ab]", "[^a]", "(?:a|ab)", "\\s")
                              + pick("", "", "*", "+", "?", "{2}"))
                  + pick("", "", "$", "(b)", "|1");
          return pick(
                  "REGEXP_LIKE(#, '%s')",
                  "REGEXP_COUNT(#, %2$d, '%1$s')",
                  "REGEXP_INSTR(#, %2$d, %3$d, 1, '%1$s')",
                  "REGEXP_SUBSTR(#, %2$d, %3$d, '%1$s', 1)",
                  "REGEXP_MATCH(#, '%s')",
                  "REGEXP_SPLIT_TO_ARRAY(#, '%s')",
                  "REGEXP_REPLACE(#, '<\\&\\1>', 'g%s')",
                  "REGEXP_REPLACE(#, '-', %2$d, %3$d, '%1$s')")
              .formatted(pick("", "i", "s"), 1 + random.nextInt(3), 1 + random.nextInt(2))
              .replace("#", "'" + text + "', '" + pattern + "'");
        });
  }

  @Test
  void aggregates() {
    agree(
        () -> {
          String rows =
              repeated(
                  9,
                  () ->
                      ", (%s, %s)"
                          .formatted(
                              pick("NULL", "1", "2", "2", "7", "-40"),
                              pick("NULL", "'a'", "'b'", "''")));
          String direction =
              pick("NULLS FIRST", "DESC NULLS LAST", "NULLS LAST", "DESC NULLS FIRST");
          String aggregate =
              pick(
                  pick("STDDEV", "STDDEV_POP", "VARIANCE", "VAR_POP", "SUM", "AVG", "COUNT")
                      + "("
                      + pick("", "DISTINCT ")
                      + pick("n", "n * 0.25", "n::FLOAT8 / 3")
                      + ")",
                  pick("BOOL_AND", "BOOL_OR", "EVERY") + "(n > 1)",
                  "COUNT(*)",
                  pick("PERCENTILE_CONT", "PERCENTILE_DISC")
                      + "("
                      + random.nextInt(11) / 10.0
                      + ") WITHIN GROUP (ORDER BY n "
                      + direction
                      + ")",
                  "MODE() WITHIN GROUP (ORDER BY n " + direction + ")",
                  "STRING_AGG(s, n::TEXT ORDER BY n " + direction + ", s)",
                  pick("ARRAY_AGG", "JSON_AGG") + "(DISTINCT s ORDER BY s " + direction + ")",
                  "JSON_AGG(n ORDER BY s " + direction + ", n NULLS FIRST)");
          return aggregate
              + pick("", " FILTER (WHERE s <> 'a')", " FILTER (WHERE n > 5)")
              + " FROM (VALUES (3, 'c')"
              + rows
              + ") AS v (n, s)";
        });
  }

  private void agree(Supplier<String> queries) {
    SoftAssertions softly = new SoftAssertions();
    for (int i = 0; i < 1000; i++) {
      String query = queries.get();
      softly
          .assertThat(PostgresAnswers.of(halite, query))
          .as("%s", query)
          .isEqualTo(PostgresAnswers.of(postgres, query))
          .isNotEqualTo(PostgresAnswers.ERROR);
    }
    softly.assertAll();
  }

  private String moment() {
    return "TIMESTAMPTZ '"
        + Instant.EPOCH.plus(
            random.nextLong(-1_000_000_000_000_000L, 3_000_000_000_000_000L), ChronoUnit.MICROS)
        + "'";
  }

  private String repeated(int most, Supplier<String> part) {
    return Stream.generate(part).limit(1 + random.nextInt(most)).collect(joining());
  }

  private String pick(String... choices) {
    return choices[random.nextInt(choices.length)];
  }
}
