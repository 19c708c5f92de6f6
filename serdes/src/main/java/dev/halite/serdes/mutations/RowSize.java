package dev.halite.serdes.mutations;

import com.google.common.base.Utf8;
import dev.halite.config.catalog.Table;
import dev.halite.config.columns.Field;
import dev.halite.config.errors.ErrorCode;
import dev.halite.config.values.Binary;
import dev.halite.config.values.JsonText;
import dev.halite.plan.mutations.Mutation;
import dev.halite.serdes.keys.KeyCodec;
import java.math.BigDecimal;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Estimates a row's size, to refuse one that is too large before it is stored or sent on. */
public final class RowSize {
  /** An upper bound on the overhead of a stored cell, apart from its value and its qualifier. */
  private static final int BYTES_BESIDE_A_VALUE = 16;

  /** An upper bound on the size of a value that is not text, bytes or a decimal. */
  private static final int FIXED_BYTES = 16;

  private RowSize() {}

  /** As for its cells, but the stored key counts towards the columns and each family. */
  public static void check(Table table, Mutation.Put put, RecordLimits limits) {
    // Escaping at most doubles a key without JSON, so most keys need not be encoded.
    if (2 * of(put) > limits.familyBytes()
        || put.key().stream().anyMatch(JsonText.class::isInstance)) {
      long keyBytes =
          put.key().isEmpty() ? 0 : new KeyCodec(table, table.key()).encode(put.key()).length;
      check(table, keyBytes, put.cells(), limits);
    }
  }

  /** Throws LIMIT_EXCEEDED if the columns, a family or all together would not fit. */
  public static void check(Table table, List<Mutation.Cell> cells, RecordLimits limits) {
    check(table, 0, cells, limits);
  }

  private static void check(
      Table table, long keyBytes, List<Mutation.Cell> cells, RecordLimits limits) {
    long familyMaxBytes = limits.familyBytes();
    long total = of(cells);
    if (keyBytes > familyMaxBytes) {
      throw ErrorCode.LIMIT_EXCEEDED.error(
          "The primary key of this row of table %s would take %d bytes, and the limit is %d. Raise"
              + " %s, or send a shorter key.",
          table.name(), keyBytes, familyMaxBytes, limits.familySetting());
    } else if (cells.isEmpty() || keyBytes + total <= familyMaxBytes) {
      return;
    }
    Map<Integer, Long> families = new HashMap<>();
    cells.forEach(
        cell ->
            families.merge(
                cell.field() instanceof Field.Qualified qualified ? qualified.familyId() : 0,
                of(cell),
                Long::sum));
    long largest = keyBytes + Collections.max(families.values());
    if (largest > familyMaxBytes) {
      throw ErrorCode.LIMIT_EXCEEDED.error(
          "The columns, or one family, of this row of table %s would take about %d bytes, and the"
              + " limit is %d. Raise %s, or drop the large column.",
          table.name(), largest, familyMaxBytes, limits.familySetting());
    } else if (total > limits.cellsBytes()) {
      throw ErrorCode.LIMIT_EXCEEDED.error(
          "This row of table %s would take about %d bytes, and a source can move %d at once. Drop a"
              + " large column or family.",
          table.name(), total, limits.cellsBytes());
    }
  }

  /** An upper bound on the cells' size, in a mutation or in a row with one version of each. */
  public static long of(List<Mutation.Cell> cells) {
    long bytes = 0;
    for (Mutation.Cell cell : cells) {
      bytes += of(cell);
    }
    return bytes;
  }

  /** An upper bound on the size of a put's key and cells. */
  public static long of(Mutation.Put put) {
    return of(put.cells())
        + put.key().stream().mapToLong(part -> BYTES_BESIDE_A_VALUE + ofValue(part)).sum();
  }

  public static long of(Mutation.Cell cell) {
    return BYTES_BESIDE_A_VALUE
        + (cell.field() instanceof Field.Qualified qualified
            ? Utf8.encodedLength(qualified.qualifier())
            : 0)
        + ofValue(cell.value());
  }

  private static long ofValue(@Nullable Object value) {
    if (value instanceof String || value instanceof JsonText) {
      return Utf8.encodedLength(value.toString());
    } else if (value instanceof Binary binary) {
      return binary.bytes().length;
    }
    return value instanceof BigDecimal number ? number.precision() : FIXED_BYTES;
  }
}
