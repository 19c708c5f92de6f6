package dev.halite.connectors.sink;

import dev.halite.config.events.EventValueReader.Form;
import dev.halite.config.events.InferredType;
import dev.halite.config.events.ObjectFields;
import dev.halite.config.events.UnchangedValue;
import dev.halite.config.values.Type;
import dev.halite.connectors.tables.ColumnType;
import dev.halite.connectors.tables.TableSchema;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;

/** Infers a column for each field name, in the order and case of its first occurrence. */
final class NewColumns {
  /** A double holds every integer up to this one. */
  private static final long MOST_EXACT = 1L << 53;

  private final Map<String, String> spellings = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
  private final Map<String, Type> types = new LinkedHashMap<>();
  private final Set<String> beyondDoubles = new HashSet<>();

  boolean has(String field) {
    return spellings.containsKey(field);
  }

  /** Adds the fields that {@code wanted} accepts. A null without a schema is skipped. */
  void add(ObjectFields row, Form form, Predicate<String> wanted) {
    for (int i = 0; i < row.size(); i++) {
      String field = row.name(i);
      if (!wanted.test(field)
          || field.isEmpty()
          || field.equalsIgnoreCase(TableSchema.DELETE_FIELD)) {
        continue;
      }
      Object node = row.value(i);
      Type type = row.declaredType(field);
      if (type == null && node != null && !UnchangedValue.is(node)) {
        type = InferredType.of(node, form != Form.PLAIN);
      }
      if (type != null) {
        String name = spellings.computeIfAbsent(field, first -> first);
        if (node instanceof Long whole && (whole > MOST_EXACT || whole < -MOST_EXACT)) {
          beyondDoubles.add(name);
        }
        types.merge(name, type, NewColumns::merge);
      }
    }
  }

  /** Keeps the first type, except that BIGINT yields to DOUBLE, and DOUBLE to DECIMAL. */
  private static Type merge(Type first, Type second) {
    return (first.equals(Type.BIGINT) && second.equals(Type.DOUBLE))
            || (first.equals(Type.DOUBLE) && second.kind() == Type.Kind.DECIMAL)
        ? second
        : first;
  }

  Map<String, ColumnType> columns() {
    Map<String, ColumnType> columns = new LinkedHashMap<>();
    types.forEach(
        (name, type) ->
            columns.put(
                name,
                ColumnType.of(
                    type.equals(Type.DOUBLE) && beyondDoubles.contains(name)
                        ? Type.BIGINT
                        : type)));
    return columns;
  }
}
