package dev.halite.plan.mutations;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.halite.config.values.ValueJson;
import dev.halite.config.values.ValueText;
import java.util.List;
import java.util.stream.Collectors;

/**
 * Names a row of a mirrored database, as the key of its change events does.
 *
 * @param values the table's key if that is the database's; otherwise the record's key as one text
 */
public record SourceRowId(
    @JsonProperty("values") List<Object> values, @JsonProperty("isTableKey") boolean isTableKey) {
  public static SourceRowId ofTableKey(List<Object> key) {
    return new SourceRowId(key, true);
  }

  public static SourceRowId ofRecordKey(String text) {
    return new SourceRowId(List.of(text), false);
  }

  /** The values as one text, which differs for different values of the same types. */
  public static String textOf(List<Object> values) {
    return values.size() == 1
        ? ValueText.of(values.get(0))
        : values.stream()
            .map(value -> ValueJson.of(ValueText.of(value)).text())
            .collect(Collectors.joining(",", "[", "]"));
  }

  public String text() {
    return textOf(values);
  }
}
