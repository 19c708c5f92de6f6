package dev.halite.benchmarks.datasets;

import static java.util.Objects.requireNonNull;

import com.google.common.primitives.Doubles;
import com.google.common.primitives.Longs;
import dev.halite.benchmarks.datasets.DatasetSchema.Kind;
import dev.halite.cli.spelling.DateOrder;
import dev.halite.cli.spelling.Dates;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.temporal.Temporal;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The cells of one column of a file, and the narrowest kind that fits them all. */
final class FileColumn {
  private final List<@Nullable String> cells = new ArrayList<>();
  private final Map<String, String> distinct = new HashMap<>();
  private final Set<DateOrder> dateOrders = EnumSet.allOf(DateOrder.class);
  private boolean integers = true;
  private boolean reals = true;
  private long spaces;

  void add(@Nullable String cell) {
    if (cell == null) {
      cells.add(null);
      return;
    }
    if (distinct.putIfAbsent(cell, cell) == null) {
      integers = integers && Longs.tryParse(cell) != null;
      Double real = Doubles.tryParse(cell);
      reals = reals && real != null && Double.isFinite(real) && !cell.matches(".*[dDfF]");
      dateOrders.retainAll(Dates.readings(cell, dateOrders).keySet());
    }
    spaces += cell.chars().filter(character -> character == ' ').count();
    cells.add(distinct.get(cell));
  }

  Kind kind() {
    if (distinct.isEmpty()) {
      return Kind.KEYWORD;
    } else if (reals) {
      return integers ? Kind.INTEGER : Kind.REAL;
    }
    return dateOrders.isEmpty() ? Kind.KEYWORD : Kind.TIME;
  }

  int distinctValues() {
    return distinct.size();
  }

  long spaces() {
    return spaces;
  }

  /** The cell's value in an event. */
  @Nullable Object value(int row, Kind kind) {
    String cell = cells.get(row);
    if (cell == null) {
      return null;
    }
    return switch (kind) {
      case INTEGER -> Long.valueOf(cell);
      case REAL -> Double.valueOf(cell);
      case TIME -> millisOf(cell);
      case UUID, KEYWORD, TEXT -> cell;
    };
  }

  private long millisOf(String cell) {
    DateOrder order = dateOrders.iterator().next();
    Temporal time = requireNonNull(Dates.readings(cell, Set.of(order)).get(order));
    return (time instanceof LocalDate day
            ? day.atStartOfDay(ZoneOffset.UTC).toInstant()
            : (Instant) time)
        .toEpochMilli();
  }
}
