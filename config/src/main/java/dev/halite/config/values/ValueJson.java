package dev.halite.config.values;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import dev.halite.config.errors.HaliteException;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import org.jspecify.annotations.Nullable;

/** Values in JSON: binary as base64, times as ISO 8601, NaN and infinities as strings. */
public final class ValueJson {
  private static final JsonFactory JSON = new JsonFactory();

  private ValueJson() {}

  /** Writes a value, with every finite number as an exact JSON number. */
  public static void write(JsonGenerator out, @Nullable Object value) throws IOException {
    if (value == null) {
      out.writeNull();
    } else if (value instanceof Long number) {
      out.writeNumber(number);
    } else if (value instanceof Boolean truth) {
      out.writeBoolean(truth);
    } else if (value instanceof JsonText json) {
      out.writeRawValue(json.text());
    } else if (value instanceof Number number && isFinite(number)) {
      out.writeNumber(ValueText.of(number));
    } else {
      out.writeString(ValueText.of(value));
    }
  }

  /** Writes a value of a column; with {@code numbersAsStrings}, BIGINT and DECIMAL as strings. */
  public static void write(
      JsonGenerator out, @Nullable Object value, Type type, boolean numbersAsStrings)
      throws IOException {
    boolean wide = type.kind() == Type.Kind.BIGINT || type.kind() == Type.Kind.DECIMAL;
    write(out, numbersAsStrings && wide && value != null ? ValueText.of(value) : value);
  }

  private static boolean isFinite(Number number) {
    return !(number instanceof Double || number instanceof Float)
        || Double.isFinite(number.doubleValue());
  }

  /** A value as JSON. Text becomes a JSON string; {@link #parse} reads text that is JSON. */
  public static JsonText of(@Nullable Object value) {
    if (value instanceof JsonText json) {
      return json;
    }
    StringWriter text = new StringWriter();
    try (JsonGenerator out = JSON.createGenerator(text)) {
      write(out, value);
    } catch (IOException impossible) {
      throw new UncheckedIOException(impossible);
    }
    return new JsonText(text.toString());
  }

  /** The one JSON value in the text, made compact, or INVALID_VALUE. */
  public static JsonText parse(String text) {
    try (JsonParser in = JSON.createParser(text)) {
      if (in.nextToken() == null) {
        throw notJson(text, "it is empty");
      }
      JsonText json = copy(in);
      if (in.nextToken() != null) {
        throw notJson(text, "more follows the first value");
      }
      return json;
    } catch (JsonProcessingException malformed) {
      throw notJson(text, malformed.getOriginalMessage());
    } catch (IOException impossible) {
      throw new UncheckedIOException(impossible);
    }
  }

  private static HaliteException notJson(String text, String cause) {
    return Coercion.misfit(
        text, Type.JSON, "It is not JSON (" + cause + "). Put a JSON string in double quotes.");
  }

  /**
   * The value that starts at the parser's current token, with its numbers as they were written. The
   * parser is left on the value's last token.
   */
  public static JsonText copy(JsonParser in) throws IOException {
    StringWriter text = new StringWriter();
    try (JsonGenerator out = JSON.createGenerator(text)) {
      do {
        if (in.currentToken().isNumeric()) {
          out.writeNumber(in.getText());
        } else {
          out.copyCurrentEvent(in);
        }
      } while (!out.getOutputContext().inRoot() && in.nextToken() != null);
    }
    return new JsonText(Coercion.requireUnicode(text.toString(), Type.JSON));
  }

  /**
   * The content of a JSON scalar: a Boolean, a Long, a BigDecimal, a String or null. An object or
   * an array is returned unchanged.
   */
  public static @Nullable Object unwrap(JsonText json) {
    try (JsonParser in = JSON.createParser(json.text())) {
      JsonToken token = in.nextToken();
      return switch (token) {
        case VALUE_NULL -> null;
        case VALUE_TRUE, VALUE_FALSE -> in.getBooleanValue();
        case VALUE_STRING -> in.getText();
        case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT ->
            token == JsonToken.VALUE_NUMBER_INT
                    && in.getNumberType() != JsonParser.NumberType.BIG_INTEGER
                ? (Object) in.getLongValue()
                : NumberCoercion.parse(in.getText(), Type.JSON);
        default -> json;
      };
    } catch (IOException impossible) {
      throw new UncheckedIOException(impossible);
    }
  }
}
