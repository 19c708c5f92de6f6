package dev.halite.cli.shell;

import dev.halite.cli.output.TerminalText;
import dev.halite.connectors.client.HaliteClient;
import dev.halite.connectors.client.HaliteClientException;
import dev.halite.connectors.client.SqlRequest;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jline.reader.Candidate;
import org.jline.reader.Completer;
import org.jline.reader.LineReader;
import org.jline.reader.ParsedLine;

/**
 * Offers table names after a keyword such as FROM; elsewhere offers keywords, and the columns and
 * indexes of the tables that the statement names.
 */
final class NameCompleter implements Completer {
  private static final Duration LISTING_TIMEOUT = Duration.ofSeconds(2);
  private static final Pattern TABLE_FOLLOWS =
      Pattern.compile("(?i)\\b(from|into|update|table|describe|on)\\s+$");
  private static final Pattern DATABASE_FOLLOWS = Pattern.compile("(?i)\\b(use|database)\\s+$");
  private static final Pattern PLAIN = Pattern.compile("[\\p{L}_][\\p{L}\\p{M}\\p{N}_$]*");

  private static final List<String> RESERVED =
      words(
          """
          ALL AND AS BETWEEN CASE DISTINCT ELSE FALSE FROM GROUP HAVING IN IS JOIN LIKE LIMIT NOT NULL OF OR
          ORDER PRIMARY SELECT THEN TRUE UNION WHEN WHERE
          """);

  private static final List<String> KEYWORDS =
      words(
          """
          ADVISE AGAINST ALTER ALTERATIONS ANALYZE ASYNC BIGINT BOOLEAN BY CANCEL CAST CHECK
          COLUMN COLUMNS CONFLICT COUNT CREATE DATABASE
          DATABASES DECIMAL DELETE DESC DESCRIBE DOUBLE DROP EXCLUDED EXISTS EXPLAIN FAMILY FORCE ILIKE INCLUDE INDEX
          INFERRED INSERT INTERVAL INTO KAFKA_TOPIC KEY MATCH NOTHING OFFSET ON PARTITION PARTITIONS REJECTS SEARCH
          SET SHOW SOURCE SOURCES TABLE TABLES TIMESTAMP TOPIC TOPICS UPDATE UPSERT USING VALUES VALUE_FORMAT
          VALUE_PATH VARCHAR WITH
          CROSS EXCEPT FILTER FULL INNER INTERSECT LATERAL LEFT OVER RIGHT VIEW VIEWS WINDOW
          """);

  private final Supplier<HaliteClient> client;
  private final Map<String, List<String>> listings = new HashMap<>();

  NameCompleter(Supplier<HaliteClient> client) {
    this.client = client;
  }

  /** Clears the cached names. Call it when the definitions may have changed. */
  void forget() {
    listings.clear();
  }

  @Override
  public void complete(LineReader reader, ParsedLine input, List<Candidate> candidates) {
    String before = input.line().substring(0, input.cursor() - input.word().length());
    if (DATABASE_FOLLOWS.matcher(before).find()) {
      offer(listing("SHOW DATABASES", 0), candidates);
    } else if (TABLE_FOLLOWS.matcher(before).find()) {
      offer(listing("SHOW TABLES", 0), candidates);
    } else {
      for (String table : listing("SHOW TABLES", 0)) {
        if (mentions(input.line(), table)) {
          String quoted = HaliteClient.quote(table);
          offer(
              listing("DESCRIBE " + quoted, 2).stream()
                  .filter(name -> !name.matches("hash\\d+\\[.*]"))
                  .toList(),
              candidates);
          offer(listing("SHOW INDEX FROM " + quoted, 0), candidates);
        }
      }
      if (!input.word().isEmpty() || candidates.isEmpty()) {
        Stream.concat(RESERVED.stream(), KEYWORDS.stream())
            .map(Candidate::new)
            .forEach(candidates::add);
      }
    }
  }

  private static void offer(List<String> names, List<Candidate> candidates) {
    for (String name : names) {
      boolean plain =
          PLAIN.matcher(name).matches() && !RESERVED.contains(name.toUpperCase(Locale.ROOT));
      if (TerminalText.escape(name).equals(name)) {
        candidates.add(new Candidate(plain ? name : HaliteClient.quote(name)));
      }
    }
  }

  private static boolean mentions(String statement, String table) {
    return Pattern.compile("(?iU)(?<!\\w)" + Pattern.quote(table) + "(?!\\w)")
        .matcher(statement)
        .find();
  }

  /** Returns one column of a listing, or nothing on failure, which the statement will report. */
  private List<String> listing(String sql, int column) {
    try {
      return listings.computeIfAbsent(
          sql,
          unused ->
              client.get().sql(SqlRequest.of(sql).timeout(LISTING_TIMEOUT)).rows().stream()
                  .map(row -> String.valueOf(row.get(column)))
                  .toList());
    } catch (HaliteClientException failure) {
      return List.of();
    }
  }

  private static List<String> words(String text) {
    return PLAIN.matcher(text).results().map(MatchResult::group).toList();
  }
}
