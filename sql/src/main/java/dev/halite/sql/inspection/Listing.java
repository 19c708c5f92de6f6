package dev.halite.sql.inspection;

import dev.halite.config.values.Type;
import dev.halite.sql.requests.StatementResult;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The whole answer to an inspection, built column by column and then row by row. */
final class Listing {
  private final List<StatementResult.Heading> headings = new ArrayList<>();
  private final List<List<@Nullable Object>> rows = new ArrayList<>();

  Listing columns(Type type, String... names) {
    for (String name : names) {
      headings.add(new StatementResult.Heading(name, type));
    }
    return this;
  }

  Listing text(String... names) {
    return columns(Type.VARCHAR, names);
  }

  Listing counts(String... names) {
    return columns(Type.BIGINT, names);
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
    return headings;
  }

  List<List<@Nullable Object>> rows() {
    return rows;
  }
}
