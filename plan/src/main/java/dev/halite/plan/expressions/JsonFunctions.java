package dev.halite.plan.expressions;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.halite.config.errors.ErrorCode;
import dev.halite.config.limits.Budget;
import dev.halite.config.values.Binary;
import dev.halite.config.values.JsonText;
import dev.halite.config.values.ValueJson;
import dev.halite.config.values.ValueText;
import dev.halite.config.values.Values;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.StringJoiner;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Functions that read and build JSON. */
final class JsonFunctions {
  private static final JsonFactory JSON = new JsonFactory();
  private static final long STEPS_FOR_A_BYTE = 2;
  static final long STEPS_FOR_AN_ELEMENT = 64;

  /** A parsed path has an object for each key, so its memory is up to this multiple of its text. */
  private static final long PATH_COPIES = 32;

  private JsonFunctions() {}

  static StrictFunction function(Operator operator, Budget budget) {
    LastValueCache<Object, JsonPath> paths =
        new LastValueCache<>(
            path -> JsonPath.parse(path.toString()),
            path -> PATH_COPIES * Metering.bytesOf(path),
            budget);
    return switch (operator) {
      case JSON_EXTRACT ->
          parsing(values -> paths.of(values[1]).find((JsonText) values[0]), budget);
      case JSON_VALUE ->
          parsing(values -> textOf(paths.of(values[1]).find((JsonText) values[0])), budget);
      case JSON_TYPE -> values -> typeOf((JsonText) values[0]);
      case JSON_LENGTH -> parsing(values -> length((JsonText) values[0]), budget);
      case JSON_KEYS -> parsing(values -> keys((JsonText) values[0]), budget);
      case JSON_CONTAINS ->
          parsing(
              values -> contains((JsonText) values[0], jsonOf(values[1], budget), budget), budget);
      case TO_JSON -> values -> jsonOf(values[0], budget);
      default -> throw new IllegalArgumentException(operator.name());
    };
  }

  /** Meters a function that parses its first argument and may copy all of it. */
  private static StrictFunction parsing(StrictFunction function, Budget budget) {
    return values -> {
      long bytes = Metering.bytesOf(values[0]);
      budget.spend(STEPS_FOR_A_BYTE * bytes);
      budget.claim(bytes);
      return function.apply(values);
    };
  }

  /** JSON_OBJECT and JSON_ARRAY, in which NULL becomes JSON's null. */
  static ValueReader building(Operator operator, ValueReader[] arguments, Budget budget) {
    boolean object = operator == Operator.JSON_OBJECT;
    return () -> {
      StringJoiner json =
          object ? new StringJoiner(",", "{", "}") : new StringJoiner(",", "[", "]");
      for (int i = object ? 1 : 0; i < arguments.length; i += object ? 2 : 1) {
        String label = object ? keyOf(arguments[i - 1].read(), budget) + ":" : "";
        String value = jsonOf(arguments[i].read(), budget).text();
        TextFunctions.requireShort((long) json.length() + label.length() + value.length());
        TextFunctions.claimBuilt((long) label.length() + value.length(), budget);
        json.add(label.concat(value));
      }
      return ValueJson.parse(json.toString());
    };
  }

  private static JsonText keyOf(@Nullable Object key, Budget budget) {
    if (key == null) {
      throw ErrorCode.INVALID_VALUE.error("A key of JSON_OBJECT is NULL. Wrap it in COALESCE.");
    }
    return jsonOf(key instanceof Binary ? key : ValueText.of(key), budget);
  }

  /** Claims the escaped length first, since a control character grows to six characters. */
  static JsonText jsonOf(@Nullable Object value, Budget budget) {
    long length = value instanceof Binary binary ? 4L * binary.bytes().length / 3 : 0;
    if (value instanceof String text) {
      for (int i = 0; i < text.length(); i++) {
        char next = text.charAt(i);
        boolean shortEscape = next == '"' || next == '\\' || next == '\n' || next == '\t';
        length += shortEscape ? 2 : next < ' ' ? 6 : 1;
      }
    }
    TextFunctions.claimBuilt(length, budget);
    return ValueJson.of(value);
  }

  static @Nullable Object textOf(@Nullable JsonText json) {
    if (json == null) {
      return null;
    }
    return typeOf(json).equals("string") ? ValueJson.unwrap(json) : json.text();
  }

  private static String typeOf(JsonText json) {
    return switch (json.text().charAt(0)) {
      case '{' -> "object";
      case '[' -> "array";
      case '"' -> "string";
      case 't', 'f' -> "boolean";
      case 'n' -> "null";
      default -> "number";
    };
  }

  private static @Nullable Long length(JsonText json) {
    String type = typeOf(json);
    if (!type.equals("object") && !type.equals("array")) {
      return null;
    }
    long length = 0;
    try (JsonParser in = open(json)) {
      while (!in.nextToken().isStructEnd()) {
        length += in.hasToken(JsonToken.FIELD_NAME) ? 0 : 1;
        in.skipChildren();
      }
    } catch (IOException impossible) {
      throw new UncheckedIOException(impossible);
    }
    return length;
  }

  private static @Nullable JsonText keys(JsonText json) {
    if (!typeOf(json).equals("object")) {
      return null;
    }
    StringWriter keys = new StringWriter();
    try (JsonParser in = open(json);
        JsonGenerator out = JSON.createGenerator(keys)) {
      out.writeStartArray();
      for (String name = in.nextFieldName(); name != null; name = in.nextFieldName()) {
        out.writeString(name);
        in.nextToken();
        in.skipChildren();
      }
      out.writeEndArray();
    } catch (IOException impossible) {
      throw new UncheckedIOException(impossible);
    }
    return new JsonText(keys.toString());
  }

  private static boolean contains(JsonText json, JsonText wanted, Budget budget) {
    Object number = typeOf(wanted).equals("number") ? ValueJson.unwrap(wanted) : null;
    Predicate<JsonText> isWanted =
        number == null
            ? wanted::equals
            : element ->
                typeOf(element).equals("number")
                    && Values.compare(ValueJson.unwrap(element), number) == 0;
    if (!typeOf(json).equals("array")) {
      return isWanted.test(json);
    }
    try (JsonParser in = open(json)) {
      while (!in.nextToken().isStructEnd()) {
        budget.spend(STEPS_FOR_AN_ELEMENT);
        if (isWanted.test(ValueJson.copy(in))) {
          return true;
        }
      }
    } catch (IOException impossible) {
      throw new UncheckedIOException(impossible);
    }
    return false;
  }

  /** A parser whose current token is the opening bracket. */
  static JsonParser open(JsonText container) throws IOException {
    JsonParser in = JSON.createParser(container.text());
    in.nextToken();
    return in;
  }
}
