package dev.halite.connectors.client;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The reply to a statement.
 *
 * <p>A value is null or, by its column's type, a {@code Boolean}, a {@code Long} (every integer
 * type), a {@code Double} (FLOAT too), a {@code BigDecimal}, a {@code JsonNode} (JSON) or a {@code
 * String}: text, ISO 8601 times and base64 binary.
 *
 * @param affected the rows that a write changed; null for any other statement
 * @param cursor where the next page starts; null after the last
 * @param stats what the server read for the (last) page; a missing node where it says nothing
 * @param total the rows without LIMIT and OFFSET; null unless the request asked for it
 * @param facets under each expression of the request, its values, the most frequent first
 */
public record Result(
    List<Column> columns,
    List<List<@Nullable Object>> rows,
    @Nullable Long affected,
    @Nullable String cursor,
    List<Warning> warnings,
    JsonNode stats,
    @Nullable Long total,
    Map<String, List<FacetValue>> facets) {

  /** A result without a total or facets. */
  public Result(
      List<Column> columns,
      List<List<@Nullable Object>> rows,
      @Nullable Long affected,
      @Nullable String cursor,
      List<Warning> warnings,
      JsonNode stats) {
    this(columns, rows, affected, cursor, warnings, stats, null, Map.of());
  }

  /**
   * A value of a facet, and the number of rows that have it.
   *
   * @param value a {@code Boolean}, a {@code Long} (a number without a point), a {@code
   *     BigDecimal}, a {@code String}, or a {@code JsonNode} for an object or a nested array
   */
  public record FacetValue(Object value, long count) {}

  /** A result column, with its SQL type as declared, such as {@code DECIMAL(8,2)}. */
  public record Column(String name, String type) {
    /** The type without its parameters, such as {@code DECIMAL}. */
    public String baseType() {
      int parenthesis = type.indexOf('(');
      return parenthesis < 0 ? type : type.substring(0, parenthesis);
    }
  }

  /** A notice about a result. The result is still complete. */
  public record Warning(String code, String message) {}
}
