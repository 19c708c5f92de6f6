package dev.halite.config.sources;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.halite.config.columns.Column;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The option EPOCH_UNIT: the unit of a bare number where a time is expected.
 *
 * @param others for the columns that are not named; null if no unit is set
 * @param named by the name of a column, or the path of TIMESTAMP_FIELD, in lower case
 */
public record EpochUnits(
    @JsonProperty("others") @Nullable EpochUnit others,
    @JsonProperty("named") Map<String, EpochUnit> named) {
  public static final EpochUnits NONE = new EpochUnits(null, Map.of());

  private static final Pattern ENTRY = Pattern.compile("(?is)(?:(.*\\S)\\s*[=:]\\s*)?(s|ms|us|ns)");

  /**
   * Throws IllegalArgumentException unless each entry is a unit, {@code column=unit} or {@code
   * column:unit}, and none repeats another.
   */
  public static EpochUnits parse(List<?> entries) {
    EpochUnit others = null;
    Map<String, EpochUnit> named = new TreeMap<>();
    for (Object entry : entries) {
      Matcher parts = ENTRY.matcher(entry.toString().strip());
      if (!parts.matches()) {
        throw new IllegalArgumentException("A unit is s, ms, us or ns; not '" + entry + "'.");
      }
      EpochUnit unit = EpochUnit.valueOf(parts.group(2).toUpperCase(Locale.ROOT));
      if (parts.group(1) == null && others == null) {
        others = unit;
      } else if (parts.group(1) == null
          || named.put(parts.group(1).toLowerCase(Locale.ROOT), unit) != null) {
        throw new IllegalArgumentException("'" + entry + "' repeats an entry. Give each one once.");
      }
    }
    return new EpochUnits(others, named);
  }

  public @Nullable EpochUnit of(String name) {
    return named.getOrDefault(name.toLowerCase(Locale.ROOT), others);
  }

  /** The unit of a column, which the option may list under a former name. */
  public @Nullable EpochUnit of(Column column) {
    return of(
        Stream.concat(Stream.of(column.name()), column.formerNames().stream())
            .filter(name -> named.containsKey(name.toLowerCase(Locale.ROOT)))
            .findFirst()
            .orElse(column.name()));
  }
}
