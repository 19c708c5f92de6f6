package dev.halite.connectors.tables;

import static dev.halite.connectors.client.HaliteClient.quote;
import static java.util.stream.Collectors.joining;

import dev.halite.config.keys.RowIds;
import dev.halite.connectors.client.HaliteClient;
import dev.halite.connectors.client.HaliteClientException;
import dev.halite.connectors.client.Result;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A table's columns and families, in order, and the names of its key columns. A table without a
 * primary key has none: its hidden row id is not listed.
 */
public record TableSchema(String name, Map<String, ColumnType> columns, List<String> key) {
  /** The field that makes a line of the rows route a delete. */
  public static final String DELETE_FIELD = "_delete";

  private static final Pattern KEY_HASH = Pattern.compile("hash(8|32|64)\\[.*]");

  /** Asks the server; a missing table is its {@code NOT_FOUND}. */
  public static TableSchema describe(HaliteClient client, String table) {
    Result description = client.sql("DESCRIBE TABLE " + quote(table));
    List<String> heading = description.columns().stream().map(Result.Column::name).toList();
    Map<String, ColumnType> columns = new LinkedHashMap<>();
    List<String> key = new ArrayList<>();
    for (List<@Nullable Object> row : description.rows()) {
      String column = String.valueOf(row.get(heading.indexOf("COLUMN_NAME")));
      if (columns.isEmpty() && KEY_HASH.matcher(column).matches()) {
        continue;
      }
      columns.put(column, ColumnType.of(String.valueOf(row.get(heading.indexOf("TYPE")))));
      if (Boolean.TRUE.equals(row.get(heading.indexOf("IS_PRIMARY_KEY")))) {
        key.add(column);
      }
    }
    return new TableSchema(table, columns, key);
  }

  /** Like {@link #describe}, but empty for a missing table. */
  public static Optional<TableSchema> find(HaliteClient client, String table) {
    try {
      return Optional.of(describe(client, table));
    } catch (HaliteClientException e) {
      if (e.code().equals("NOT_FOUND")) {
        return Optional.empty();
      }
      throw e;
    }
  }

  public boolean isKeyless() {
    return key.isEmpty();
  }

  /** Whether the name is that of the hidden id, which no column of a keyless table may have. */
  public static boolean namesRowId(String name) {
    return name.equalsIgnoreCase(RowIds.COLUMN);
  }

  /** Whether a field is named {@code family:qualifier}, for one of this table's families. */
  public boolean isQualifier(String field) {
    int colon = field.indexOf(':');
    return colon > 0
        && columns.entrySet().stream()
            .anyMatch(
                column ->
                    column.getValue().kind() == ColumnType.Kind.FAMILY
                        && column.getKey().equalsIgnoreCase(field.substring(0, colon)));
  }

  /** The statement that creates this table unless one of its name exists, a column on each line. */
  public String createStatement() {
    List<String> elements = new ArrayList<>();
    columns.forEach((column, type) -> elements.add(quote(column) + " " + type.sql()));
    if (!isKeyless()) {
      elements.add(
          key.stream().map(HaliteClient::quote).collect(joining(", ", "PRIMARY KEY (", ")")));
    }
    return "CREATE TABLE IF NOT EXISTS "
        + quote(name)
        + " (\n  "
        + String.join(",\n  ", elements)
        + ")";
  }
}
