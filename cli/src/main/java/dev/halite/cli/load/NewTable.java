package dev.halite.cli.load;

import dev.halite.connectors.tables.ColumnType;
import dev.halite.connectors.tables.TableSchema;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The user's options for a table that is created from the files.
 *
 * @param types the columns whose types are given rather than inferred
 */
public record NewTable(List<String> key, Map<String, ColumnType> types) {
  /** Infers the schema. Throws for any ambiguous spelling, before the table is created. */
  TableSchema infer(
      String name,
      Map<String, ColumnProfile> profiles,
      ColumnConventions conventions,
      Consumer<String> notes) {
    List<String> keyColumns = columnsNamed(key, profiles, "--key");
    List<String> typed = List.copyOf(types.keySet());
    List<String> typedColumns = columnsNamed(typed, profiles, "--type");
    Map<String, ColumnType> given = new HashMap<>();
    for (int i = 0; i < typed.size(); i++) {
      given.put(typedColumns.get(i), types.get(typed.get(i)));
    }
    Map<String, ColumnType> columns = new LinkedHashMap<>();
    profiles.forEach(
        (column, profile) -> {
          ColumnType type = given.get(column);
          if (type == null) {
            type = profile.type(keyColumns.contains(column), () -> conventions.mark(column));
            profile.noteOn(column, type).ifPresent(notes);
          }
          switch (type.kind()) {
            case NUMBER -> conventions.mark(column);
            case DATE, TIMESTAMP -> conventions.order(column);
            default -> {}
          }
          columns.put(column, type);
        });
    return new TableSchema(name, columns, keyColumns);
  }

  private static List<String> columnsNamed(
      List<String> names, Map<String, ColumnProfile> profiles, String flag) {
    List<@Nullable String> matches;
    try {
      matches = new FieldMapping(profiles.keySet()).columnsOf(names);
    } catch (RejectedRow twice) {
      throw new LoadException(flag + " names a column twice.");
    }
    List<String> columns = new ArrayList<>();
    for (int i = 0; i < names.size(); i++) {
      String column = matches.get(i);
      if (column == null) {
        throw new LoadException(
            "%s names '%s', but the fields of the files are %s."
                .formatted(flag, names.get(i), profiles.keySet()));
      }
      columns.add(column);
    }
    return columns;
  }
}
