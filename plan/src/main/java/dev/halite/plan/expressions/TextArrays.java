package dev.halite.plan.expressions;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.halite.config.limits.Budget;
import dev.halite.config.values.JsonText;
import dev.halite.config.values.ValueJson;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Functions between a text and a JSON array of its parts. */
final class TextArrays {
  /** The memory of a string, apart from its characters. */
  private static final long PART_BYTES = 48;

  private TextArrays() {}

  static StrictFunction function(Operator operator, Budget budget) {
    return operator == Operator.STRING_TO_ARRAY
        ? values -> split((String) values[0], (String) values[1], budget)
        : values -> join(values, budget);
  }

  private static JsonText split(String text, String separator, Budget budget) {
    Builder array = new Builder(budget);
    Occurrences separators = new Occurrences(text, separator, budget);
    int from = 0;
    for (int at = separator.isEmpty() ? -1 : separators.first(0);
        at >= 0;
        at = separators.first(from)) {
      array.add(text.substring(from, at));
      from = at + separator.length();
    }
    if (!text.isEmpty()) {
      array.add(text.substring(from));
    }
    return array.build();
  }

  /**
   * Gives NULL for JSON that is no array. A null element is left out, unless a third value stands
   * for it.
   */
  private static @Nullable String join(Object[] values, Budget budget) {
    JsonText json = (JsonText) values[0];
    if (!json.text().startsWith("[")) {
      return null;
    }
    String separator = (String) values[1];
    StringJoiner text = new StringJoiner(separator);
    try (JsonParser in = JsonFunctions.open(json)) {
      while (!in.nextToken().isStructEnd()) {
        budget.spend(JsonFunctions.STEPS_FOR_AN_ELEMENT);
        Object element =
            in.hasToken(JsonToken.VALUE_NULL)
                ? (values.length > 2 ? values[2] : null)
                : JsonFunctions.textOf(ValueJson.copy(in));
        if (element instanceof String part) {
          TextFunctions.requireShort((long) text.length() + separator.length() + part.length());
          TextFunctions.claimBuilt((long) separator.length() + part.length(), budget);
          budget.claim(PART_BYTES);
          text.add(part);
        }
      }
    } catch (IOException impossible) {
      throw new UncheckedIOException(impossible);
    }
    return text.toString();
  }

  /** Builds an array of texts, and claims its memory as it grows. */
  static final class Builder {
    private final StringBuilder json = new StringBuilder("[");
    private final Budget budget;

    Builder(Budget budget) {
      this.budget = budget;
    }

    void add(@Nullable String element) {
      budget.spend(JsonFunctions.STEPS_FOR_AN_ELEMENT);
      String quoted = JsonFunctions.jsonOf(element, budget).text();
      TextFunctions.requireShort((long) json.length() + quoted.length());
      TextFunctions.claimBuilt("null,".length(), budget);
      json.append(json.length() > 1 ? "," : "").append(quoted);
    }

    JsonText build() {
      return new JsonText(json.append(']').toString());
    }
  }
}
