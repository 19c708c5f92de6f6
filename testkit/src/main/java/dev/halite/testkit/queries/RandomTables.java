package dev.halite.testkit.queries;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/**
 * Four small tables of the same columns, with many NULLs and repeats. One has a single row or none.
 */
public final class RandomTables {
  public static final List<String> NAMES = List.of("t0", "t1", "t2", "t3");

  private static final String COLUMNS = "(id INT, a INT, b BIGINT, s VARCHAR, PRIMARY KEY (%s))";

  private RandomTables() {}

  /** The tables in any database. */
  public static List<String> definitions() {
    return NAMES.stream()
        .map(name -> "CREATE TABLE " + name + " " + COLUMNS.formatted("id"))
        .toList();
  }

  /** The tables in Halite, each with a random key, number of partitions and index. */
  public static List<String> layouts(Random random) {
    List<String> keys = List.of("id", "hash32(id), id", "id DESC");
    List<String> indexes =
        List.of(
            "ON %s (a)",
            "ON %s (hash32(a), a)",
            "ON %s (hash32(b), b) INCLUDE (a, s)",
            "ON %s (s, a DESC)",
            "USING SEARCH ON %s (*)",
            "USING SEARCH ON %s (a, s)");
    List<String> statements = new ArrayList<>();
    for (String name : NAMES) {
      statements.add(
          "CREATE TABLE %s %s PARTITIONS %d"
              .formatted(
                  name,
                  COLUMNS.formatted(keys.get(random.nextInt(keys.size()))),
                  1 + random.nextInt(4)));
      if (random.nextInt(4) > 0) {
        statements.add(
            "CREATE INDEX i " + indexes.get(random.nextInt(indexes.size())).formatted(name));
      }
    }
    return statements;
  }

  /** An INSERT for each table that has rows. */
  public static List<String> rows(Random random) {
    List<String> statements = new ArrayList<>();
    int[] sizes = {24, 12, 6, random.nextInt(2)};
    for (int table = 0; table < sizes.length; table++) {
      List<String> rows = new ArrayList<>();
      for (int id = 0; id < sizes[table]; id++) {
        rows.add(
            "(%d, %s, %s, %s)"
                .formatted(
                    id,
                    orNull(random, "" + random.nextInt(6)),
                    orNull(random, "" + (random.nextInt(12) - 2)),
                    orNull(random, "'" + (char) ('a' + random.nextInt(4)) + "'")));
      }
      if (!rows.isEmpty()) {
        statements.add("INSERT INTO " + NAMES.get(table) + " VALUES " + String.join(", ", rows));
      }
    }
    return statements;
  }

  private static String orNull(Random random, String value) {
    return random.nextInt(5) == 0 ? "NULL" : value;
  }
}
