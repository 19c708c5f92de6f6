package dev.halite.config.catalog;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.List;

/**
 * A query with a name. Its text is bound whenever it is read, so it follows the changes of its
 * tables.
 *
 * @param columns new names for the query's first columns
 * @param query looks for tables without a database in the view's own
 */
public record StoredView(
    @JsonProperty("database") String database,
    @JsonProperty("name") String name,
    @JsonProperty("columns") List<String> columns,
    @JsonProperty("query") String query) {
  public boolean isNamed(String otherDatabase, String otherName) {
    return database.equalsIgnoreCase(otherDatabase) && name.equalsIgnoreCase(otherName);
  }
}
