package dev.halite.postgres.types;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.io.JsonStringEncoder;
import com.google.common.base.Utf8;
import dev.halite.config.values.JsonText;
import dev.halite.config.values.ValueText;
import dev.halite.config.values.Values;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.util.Comparator;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;

/**
 * JSON as a {@code jsonb} is printed: with spaces, shorter keys first, and the last of equal keys.
 */
final class JsonbText {
  private static final JsonFactory JSON = new JsonFactory();
  private static final Comparator<String> KEY_ORDER =
      Comparator.<String>comparingInt(Utf8::encodedLength).thenComparing(Values::compare);

  private JsonbText() {}

  static String of(JsonText json) {
    try (JsonParser in = JSON.createParser(json.text())) {
      in.nextToken();
      return print(in);
    } catch (IOException impossible) {
      throw new UncheckedIOException(impossible);
    }
  }

  private static String print(JsonParser in) throws IOException {
    return switch (in.currentToken()) {
      case START_ARRAY -> {
        StringJoiner elements = new StringJoiner(", ", "[", "]");
        while (in.nextToken() != JsonToken.END_ARRAY) {
          elements.add(print(in));
        }
        yield elements.toString();
      }
      case START_OBJECT -> {
        Map<String, String> members = new TreeMap<>(KEY_ORDER);
        for (String key = in.nextFieldName(); key != null; key = in.nextFieldName()) {
          in.nextToken();
          members.put(key, print(in));
        }
        StringJoiner text = new StringJoiner(", ", "{", "}");
        members.forEach((key, value) -> text.add(quoted(key) + ": " + value));
        yield text.toString();
      }
      case VALUE_STRING -> quoted(in.getText());
      case VALUE_NUMBER_FLOAT -> withoutExponent(in.getText());
      default -> in.getText();
    };
  }

  private static String withoutExponent(String number) {
    try {
      return ValueText.of(new BigDecimal(number));
    } catch (NumberFormatException exponentTooLarge) {
      return number;
    }
  }

  private static String quoted(String text) {
    StringBuilder quoted = new StringBuilder("\"");
    JsonStringEncoder.getInstance().quoteAsString(text, quoted);
    return quoted.append('"').toString();
  }
}
