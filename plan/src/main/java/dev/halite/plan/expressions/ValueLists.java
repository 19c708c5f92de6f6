package dev.halite.plan.expressions;

import static java.util.Objects.requireNonNull;

import dev.halite.config.errors.ErrorCode;
import dev.halite.config.limits.Budget;
import dev.halite.config.values.JsonText;
import dev.halite.config.values.ValueJson;
import dev.halite.config.values.ValueText;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Builds one text or JSON value from many entries, within the longest text that a function may
 * make.
 */
public final class ValueLists {
  private ValueLists() {}

  /** Joins entries of a text and the separator that precedes it. */
  public static String text(List<List<@Nullable Object>> entries) {
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < entries.size(); i++) {
      if (i > 0 && entries.get(i).get(1) instanceof String separator) {
        append(text, separator);
      }
      append(text, (String) requireNonNull(entries.get(i).get(0)));
    }
    return text.toString();
  }

  /** An array of the first value of each entry. */
  public static JsonText array(List<List<@Nullable Object>> entries) {
    StringBuilder json = new StringBuilder("[");
    for (List<@Nullable Object> entry : entries) {
      append(json.append(json.length() > 1 ? "," : ""), jsonOf(entry.get(0)));
    }
    return ValueJson.parse(json.append(']').toString());
  }

  /** An object from entries of a name and a value. The last value of a name wins. */
  public static JsonText object(List<List<@Nullable Object>> entries) {
    Map<String, @Nullable Object> members = new LinkedHashMap<>();
    for (List<@Nullable Object> entry : entries) {
      Object name = entry.get(0);
      if (name == null) {
        throw ErrorCode.INVALID_VALUE.error(
            "A key of JSON_OBJECT_AGG is NULL. Wrap it in COALESCE, or add FILTER (WHERE key IS NOT"
                + " NULL).");
      }
      members.put(ValueText.of(name), entry.get(1));
    }
    StringBuilder json = new StringBuilder("{");
    members.forEach(
        (name, value) -> {
          append(json.append(json.length() > 1 ? "," : ""), jsonOf(name));
          append(json.append(':'), jsonOf(value));
        });
    return ValueJson.parse(json.append('}').toString());
  }

  /** The budget is unlimited because the limit on a text's length bounds each value. */
  private static String jsonOf(@Nullable Object value) {
    return JsonFunctions.jsonOf(value, Budget.unlimited()).text();
  }

  private static void append(StringBuilder text, String part) {
    TextFunctions.requireShort((long) text.length() + part.length());
    text.append(part);
  }
}
