package dev.halite.sql.definitions;

import com.google.common.base.Splitter;
import dev.halite.config.catalog.Table;
import dev.halite.config.columns.Column;
import dev.halite.config.errors.Suggestions;
import dev.halite.config.sources.EpochUnit;
import dev.halite.config.sources.EpochUnits;
import dev.halite.config.sources.SourceOptions;
import dev.halite.config.values.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** EPOCH_UNIT as it is written: {@code 'us'}, {@code 'born=s'}, or {@code 'us, born=s'}. */
final class EpochUnitsText {
  static final String EXPECTED =
      "one of 's', 'ms', 'us' and 'ns' for all columns, or a list such as 'us, created_at=s'";

  private EpochUnitsText() {}

  /** Empty if an item is malformed or repeats an earlier item. */
  static Optional<EpochUnits> parse(String text) {
    try {
      return Optional.of(EpochUnits.parse(Splitter.on(',').splitToList(text)));
    } catch (IllegalArgumentException malformed) {
      return Optional.empty();
    }
  }

  /** Null if no unit is given. */
  static @Nullable String of(EpochUnits units, Table table, @Nullable String timestampField) {
    List<String> items = new ArrayList<>();
    if (units.others() != null) {
      items.add(spelling(units.others()));
    }
    BiConsumer<String, @Nullable EpochUnit> add =
        (name, unit) -> {
          if (unit != null && unit != units.others()) {
            items.add(name + "=" + spelling(unit));
          }
        };
    table.columns().forEach(column -> add.accept(column.name(), units.of(column)));
    if (timestampField != null && table.findColumn(timestampField).isEmpty()) {
      add.accept(timestampField, units.of(timestampField));
    }
    return items.isEmpty() ? null : String.join(", ", items);
  }

  /** Refuses a name that is neither a column of times nor the TIMESTAMP_FIELD. */
  static void check(SourceOptions source, Table table, Options options) {
    for (String name : source.epochUnits().named().keySet()) {
      if (!name.equalsIgnoreCase(source.timestampField())
          && table.findColumn(name).filter(EpochUnitsText::holdsTimes).isEmpty()) {
        throw options.refusal(
            SourceOptionsReader.EPOCH_UNIT,
            "EPOCH_UNIT names %s, and table %s has no such column of type TIMESTAMP, DATE or"
                + " TIME.%s",
            name,
            table.name(),
            Suggestions.didYouMean(
                name,
                table.columns().stream()
                    .filter(EpochUnitsText::holdsTimes)
                    .map(Column::name)
                    .toList()));
      }
    }
  }

  private static boolean holdsTimes(Column column) {
    return Set.of(Type.TIMESTAMP, Type.DATE, Type.TIME).contains(column.type());
  }

  private static String spelling(EpochUnit unit) {
    return unit.name().toLowerCase(Locale.ROOT);
  }
}
