package dev.halite.benchmarks.comparison;

import com.fasterxml.jackson.databind.JsonNode;
import dev.halite.benchmarks.datasets.DatasetSchema;
import dev.halite.benchmarks.datasets.Question;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Decides whether two systems gave the same answer, as far as the query determines the answer. */
record AnswerComparator(DatasetSchema schema) {
  private static final String SCORE = "_score";

  /** OpenSearch counts replaced documents in its word statistics until it has merged them away. */
  private static final double SCORE_TOLERANCE = 0.15;

  private static final double SUM_TOLERANCE = 1e-6;
  private static final double SKETCH_TOLERANCE = 0.05;

  boolean agree(Question query, List<JsonNode> first, List<JsonNode> second) {
    if (first.size() != second.size()) {
      return false;
    } else if (first.isEmpty()) {
      return true;
    } else if (query instanceof Question.Facets facets) {
      return first
              .get(0)
              .required(Question.Facets.COUNTS)
              .equals(second.get(0).path(Question.Facets.COUNTS))
          && agree(facets.text(), first, second);
    } else if (query instanceof Question.Text text) {
      // PostgreSQL's rank is not BM25.
      boolean scored = first.get(0).has(SCORE) && second.get(0).has(SCORE);
      return Stream.concat(first.stream(), second.stream()).allMatch(row -> mentions(row, text))
          && (!scored || (containsClearHits(first, second) && containsClearHits(second, first)));
    } else if (query instanceof Question.Phrase phrase) {
      // Each system scores a phrase in its own way.
      Pattern words =
          Pattern.compile("(?iU)\\b%s\\W+%s\\b".formatted(phrase.first(), phrase.second()));
      return Stream.concat(first.stream(), second.stream())
          .allMatch(row -> words.matcher(row.path(schema.text().name()).asText()).find());
    } else if (query instanceof Question.Distinct) {
      double count = first.get(0).path("count").asDouble();
      return Math.abs(count - second.get(0).path("count").asDouble()) <= SKETCH_TOLERANCE * count;
    } else if (query instanceof Question.TopN) {
      return timesOf(first).equals(timesOf(second)) && areAlike(untied(first), untied(second));
    }
    return areAlike(first, second);
  }

  /**
   * Whether the row has either word. If scores tie or are not BM25, no other check tells a hit from
   * any other row.
   */
  private boolean mentions(JsonNode row, Question.Text query) {
    String text = row.path(schema.text().name()).asText().toLowerCase(Locale.ROOT);
    return text.contains(query.first()) || text.contains(query.second());
  }

  /**
   * Whether {@code others} has similar scores, as shares of the best, and every row of {@code rows}
   * that scores clearly above the last.
   */
  private static boolean containsClearHits(List<JsonNode> rows, List<JsonNode> others) {
    double cut = share(rows, rows.size() - 1);
    for (int rank = 0; rank < rows.size(); rank++) {
      JsonNode row = rows.get(rank);
      if (Math.abs(share(rows, rank) - share(others, rank)) > SCORE_TOLERANCE
          || (share(rows, rank) > cut + SCORE_TOLERANCE
              && others.stream().noneMatch(other -> areAlike(row, other)))) {
        return false;
      }
    }
    return true;
  }

  private static double share(List<JsonNode> rows, int rank) {
    return rows.get(rank).path(SCORE).asDouble() / rows.get(0).path(SCORE).asDouble();
  }

  private List<Long> timesOf(List<JsonNode> rows) {
    return rows.stream().map(this::timeOf).toList();
  }

  /** The rows in key order, without those that tie with the last row, which may differ. */
  private List<JsonNode> untied(List<JsonNode> rows) {
    long cut = timeOf(rows.get(rows.size() - 1));
    return rows.stream()
        .filter(row -> timeOf(row) != cut)
        .sorted(Comparator.comparing(row -> row.path(DatasetSchema.KEY.name()).asText()))
        .toList();
  }

  private long timeOf(JsonNode row) {
    return row.path(schema.time().name()).asLong(Long.MIN_VALUE);
  }

  private static boolean areAlike(List<JsonNode> first, List<JsonNode> second) {
    return IntStream.range(0, first.size())
        .allMatch(row -> areAlike(first.get(row), second.get(row)));
  }

  private static boolean areAlike(JsonNode first, JsonNode second) {
    return Stream.of(first, second)
        .flatMap(row -> row.properties().stream().map(Map.Entry::getKey))
        .filter(name -> !name.equals(SCORE))
        .allMatch(name -> isSameValue(name, first.path(name), second.path(name)));
  }

  /** A sum of nothing is NULL in SQL and 0 in OpenSearch. */
  private static boolean isSameValue(String name, JsonNode first, JsonNode second) {
    if (name.equals("sum")) {
      double size = Math.max(1, Math.abs(first.asDouble()));
      boolean whole = first.isIntegralNumber() || second.isIntegralNumber();
      return Math.abs(first.asDouble() - second.asDouble()) <= (whole ? 0 : SUM_TOLERANCE * size);
    }
    return (first.isNumber() && second.isNumber())
        ? first.decimalValue().compareTo(second.decimalValue()) == 0
        : first.equals(second);
  }
}
