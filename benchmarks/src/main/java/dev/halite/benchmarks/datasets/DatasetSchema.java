package dev.halite.benchmarks.datasets;

import com.google.common.primitives.Longs;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;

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
  public static final Column KEY = new Column("id", Kind.UUID, false);

  /** The key of the row with a number: a random UUID, which is the same in every run. */
  public static String keyOf(long number) {
    return UUID.nameUUIDFromBytes(Longs.toByteArray(number)).toString();
  }

  /**
   * The column whose distinct values are counted: an indexed keyword other than the term, if there
   * is one.
   */
  public Column counted() {
    return besides(term, EnumSet.of(Kind.KEYWORD));
  }

  /** What the number is multiplied by: another indexed number, if there is one. */
  public Column factor() {
    return besides(number, EnumSet.of(Kind.INTEGER, Kind.REAL));
  }

  /** The columns whose values a page counts: the first three indexed keywords. */
  public List<String> facets() {
    return columns.stream()
        .filter(column -> column.indexed() && column.kind() == Kind.KEYWORD)
        .limit(3)
        .map(Column::name)
        .toList();
  }

  private Column besides(Column other, Set<Kind> kinds) {
    return columns.stream()
        .filter(
            column -> column.indexed() && kinds.contains(column.kind()) && !column.equals(other))
        .findFirst()
        .orElse(other);
  }

  public enum Kind {
    UUID,
    INTEGER,
    REAL,
    TIME,
    KEYWORD,
    TEXT
  }

  /** A column that is not indexed is only stored and returned. */
  public record Column(String name, Kind kind, boolean indexed) {}
}
