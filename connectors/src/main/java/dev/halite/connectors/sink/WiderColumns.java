package dev.halite.connectors.sink;

import dev.halite.config.errors.HaliteException;
import dev.halite.config.events.EventValueReader;
import dev.halite.config.events.EventValueReader.Form;
import dev.halite.config.events.EventValueReader.Route;
import dev.halite.config.events.ObjectFields;
import dev.halite.config.events.TypePromotion;
import dev.halite.config.events.UnchangedValue;
import dev.halite.config.values.Type;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The columns that must be wider to hold the values of a batch of records.
 *
 * <p>The sink keeps no record of the columns that it added. So it widens those of a type that it
 * would have chosen for a value, and those whose field has a schema that declares numbers.
 */
final class WiderColumns {
  /** A DECIMAL of at least this precision may have been inferred from a value. */
  private static final int INFERRED_DIGITS = 38;

  private final Function<String, @Nullable Type> columnOfField;
  private final Map<String, Type> widened = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

  /** {@code columnOfField} gives the type of a field's column, or null if that must not change. */
  WiderColumns(Function<String, @Nullable Type> columnOfField) {
    this.columnOfField = columnOfField;
  }

  void add(ObjectFields row, Form form) {
    EventValueReader reader = new EventValueReader(Route.SINK, form);
    for (int i = 0; i < row.size(); i++) {
      String field = row.name(i);
      Type column = columnOfField.apply(field);
      if (column != null && isScalar(column) && !UnchangedValue.is(row.value(i))) {
        Type sofar = widened.getOrDefault(field, column);
        Type needed =
            isScalar(sofar) ? needed(sofar, row.value(i), row.declaredType(field), reader) : sofar;
        if (!needed.equals(sofar) && mayWiden(column, row.declaredType(field))) {
          widened.put(field, needed);
        }
      }
    }
  }

  private static boolean isScalar(Type column) {
    return column.isNumeric() || column.equals(Type.BOOLEAN);
  }

  private static Type needed(
      Type column, @Nullable Object node, @Nullable Type declared, EventValueReader reader) {
    try {
      return TypePromotion.of(column, node, declared, reader);
    } catch (HaliteException reportedWhenItIsWritten) {
      return column;
    }
  }

  private static boolean mayWiden(Type column, @Nullable Type declared) {
    return column.equals(Type.BIGINT)
        || column.equals(Type.DOUBLE)
        || column.equals(Type.BOOLEAN)
        || column.precision() >= INFERRED_DIGITS
        || (declared != null && declared.isNumeric());
  }

  /** The new types, by the names of the fields. */
  Map<String, Type> columns() {
    return widened;
  }
}
