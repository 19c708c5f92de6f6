package dev.halite.stores.cells;

import dev.halite.config.columns.Widening;
import dev.halite.config.values.Binary;
import dev.halite.config.values.JsonText;
import dev.halite.config.values.Type;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;

/**
 * Where a row has the value of a column or a qualifier.
 *
 * @param keyPosition the column's position in the primary key, or -1 if the value is in a cell
 */
public record CellLocator(CellAddress address, int keyPosition, Type type) {
  public boolean isInKey() {
    return keyPosition >= 0;
  }

  /** Converts a value to the column's type, which may have been widened since the write. */
  public Object widen(Object value) {
    boolean fits =
        switch (type.kind()) {
          case TINYINT, SMALLINT, INT, BIGINT -> value instanceof Long;
          case VARCHAR -> value instanceof String;
          case FLOAT, DOUBLE -> value instanceof Double;
          case DECIMAL -> value instanceof BigDecimal number && number.scale() == type.scale();
          case BOOLEAN -> value instanceof Boolean;
          case VARBINARY -> value instanceof Binary;
          case DATE -> value instanceof LocalDate;
          case TIME -> value instanceof LocalTime;
          case TIMESTAMP -> value instanceof Instant;
          case JSON -> value instanceof JsonText;
          case UNKNOWN, INTERVAL -> true;
        };
    return fits ? value : Widening.widen(value, type);
  }
}
