package dev.halite.benchmarks.datasets;

import java.util.List;

/**
 * The columns of a data set, and the role of each in queries. Names are plain words that need no
 * escaping anywhere. An event is a JSON object with these fields, times in epoch milliseconds.
 *
 * @param term the column that filters compare with a value, and that aggregations group by
 * @param number the column that filters take a range of, and that aggregations sum
 */
public record DatasetSchema(
    List<Column> columns, Column term, Column number, Column time, Column text) {
  /** The primary key, which is the first column. */
  public static final Column KEY = new Column("id", Kind.INTEGER, false);

  /** The columns whose values a page counts: the first three indexed keywords. */
  public List<String> facets() {
    return columns.stream()
        .filter(column -> column.indexed() && column.kind() == Kind.KEYWORD)
        .limit(3)
        .map(Column::name)
        .toList();
  }

  public enum Kind {
    INTEGER,
    REAL,
    TIME,
    KEYWORD,
    TEXT
  }

  /** A column that is not indexed is only stored and returned. */
  public record Column(String name, Kind kind, boolean indexed) {}
}
