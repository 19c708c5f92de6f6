package dev.halite.sql.inspection;

import dev.halite.sql.requests.StatementResult;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The whole answer to an inspection. */
final class Listing {
  private final ListingColumns columns;
  private final List<List<@Nullable Object>> rows = new ArrayList<>();

  Listing(ListingColumns columns) {
    this.columns = columns;
  }

  /** Adds a row. An Integer is stored as a Long, the class of every integer type. */
  void add(@Nullable Object... values) {
    List<@Nullable Object> row = new ArrayList<>(values.length);
    for (Object value : values) {
      row.add(value instanceof Integer count ? Long.valueOf(count) : value);
    }
    rows.add(row);
  }

  List<StatementResult.Heading> headings() {
    return columns.headings();
  }

  List<List<@Nullable Object>> rows() {
    return rows;
  }
}
