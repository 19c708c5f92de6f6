package dev.halite.postgres.types;

import static java.util.Objects.requireNonNull;

import com.google.common.base.CharMatcher;
import dev.halite.config.errors.SqlState;
import dev.halite.config.values.JsonText;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Arrays of one dimension as text: {@code {1,NULL,"a b"}}, or {@code 1 2} for a vector. */
final class ArrayText {
  private static final CharMatcher NEEDS_QUOTES = CharMatcher.anyOf("{},\"\\ \t\n\r\f\u000B");
  private static final Pattern ELEMENT =
      Pattern.compile("(?s)\\s*+(?:\"((?:[^\"\\\\]++|\\\\.)*+)\"\\s*+|([^{},\"\\\\]++))(,|}$)");
  private static final Pattern ESCAPE = Pattern.compile("(?s)\\\\(.)");

  private ArrayText() {}

  static String print(JsonText array, PgType type, TextFormat format) {
    PgType element = requireNonNull(type.element());
    StringJoiner text = type.isVector() ? new StringJoiner(" ") : new StringJoiner(",", "{", "}");
    for (Object value : JsonArrays.elementsOf(array, element.type())) {
      text.add(value == null ? "NULL" : quoted(format.print(value, element)));
    }
    return text.toString();
  }

  static JsonText parse(String written, PgType type, TextFormat format) {
    String text = type.isVector() ? "{" + written.strip().replace(' ', ',') + "}" : written.strip();
    List<@Nullable Object> values = new ArrayList<>();
    Matcher next = ELEMENT.matcher(text);
    boolean open = !text.matches("\\{\\s*}");
    for (int at = 1; open; at = next.end()) {
      if (!text.startsWith("{") || !next.region(at, text.length()).lookingAt()) {
        throw SqlState.INVALID_TEXT_REPRESENTATION.error(
            "'%.60s' is not an array of one dimension. Write it as in {1,2,3}.", written);
      }
      String value =
          next.group(1) == null
              ? next.group(2).strip()
              : ESCAPE.matcher(next.group(1)).replaceAll("$1");
      values.add(
          next.group(1) == null && value.equalsIgnoreCase("NULL")
              ? null
              : format.parse(value, requireNonNull(type.element())));
      open = next.group(3).equals(",");
    }
    return JsonArrays.of(values);
  }

  private static String quoted(String value) {
    return value.isEmpty() || value.equalsIgnoreCase("NULL") || NEEDS_QUOTES.matchesAnyOf(value)
        ? '"' + value.replace("\\", "\\\\").replace("\"", "\\\"") + '"'
        : value;
  }
}
