package dev.halite.server.api;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.google.common.primitives.Longs;
import dev.halite.config.errors.ErrorCode;
import dev.halite.config.errors.HaliteException;
import dev.halite.config.errors.Suggestions;
import dev.halite.config.values.Coercion;
import dev.halite.config.values.JsonText;
import dev.halite.config.values.Type;
import dev.halite.config.values.ValueJson;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The named values of a request, from its JSON body or its query string. An unknown name, a repeat
 * or a value of the wrong kind is BAD_REQUEST; a JSON null is the same as leaving the field out.
 */
final class RequestFields {
  private static final String LIST_FIELD = "params";
  private static final int MOST_PARAMS = 1_000_000;
  private static final JsonFactory JSON =
      JsonFactory.builder()
          .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
          .streamReadConstraints(
              StreamReadConstraints.builder().maxStringLength(Integer.MAX_VALUE).build())
          .build();

  private final Map<String, Object> values = new HashMap<>();
  private final List<@Nullable Object> params = new ArrayList<>();

  /** True for a query string, in which numbers and booleans are text too. */
  private final boolean allText;

  private RequestFields(boolean allText) {
    this.allText = allText;
  }

  static RequestFields ofQuery(Map<String, List<String>> query, List<String> known) {
    RequestFields fields = new RequestFields(true);
    query.forEach(
        (name, given) -> {
          requireKnown(name, known);
          if (given.size() != 1) {
            throw ErrorCode.BAD_REQUEST.error("The query string gives %s more than once.", name);
          }
          fields.values.put(name, given.get(0));
        });
    return fields;
  }

  static RequestFields ofJson(byte[] body, List<String> known) {
    RequestFields fields = new RequestFields(false);
    try (JsonParser in = JSON.createParser(body)) {
      if (in.nextToken() != JsonToken.START_OBJECT) {
        throw notAnObject("it does not start with {");
      }
      for (String name = in.nextFieldName(); name != null; name = in.nextFieldName()) {
        requireKnown(name, known);
        if (in.nextToken() != JsonToken.VALUE_NULL) {
          fields.read(name, in);
        }
      }
      if (in.nextToken() != null) {
        throw notAnObject("more follows the closing brace");
      }
      return fields;
    } catch (JsonProcessingException malformed) {
      throw notAnObject(malformed.getOriginalMessage());
    } catch (IOException undecodable) {
      throw notAnObject(undecodable.getMessage());
    }
  }

  List<@Nullable Object> params() {
    return params;
  }

  Optional<String> text(String name) {
    return find(name)
        .map(
            value -> {
              if (value instanceof String text && !text.isEmpty()) {
                return text;
              }
              throw invalidField(name, "a string that is not empty");
            });
  }

  /** Empty if the field is absent. */
  List<String> texts(String name, int most) {
    String expected = "an array of at most %d strings".formatted(most);
    if (!(find(name).orElse(new JsonText("[]")) instanceof JsonText array && array.isArray())) {
      throw invalidField(name, expected);
    }
    List<String> texts = new ArrayList<>();
    array.forEachElement(
        element -> {
          if (!(ValueJson.unwrap(element) instanceof String text) || texts.size() == most) {
            throw invalidField(name, expected);
          }
          texts.add(text);
        });
    return texts;
  }

  boolean flag(String name) {
    Object value = values.getOrDefault(name, false);
    if (value instanceof Boolean || (allText && List.of("true", "false").contains(value))) {
      return Boolean.parseBoolean(value.toString());
    }
    throw invalidField(name, "true or false");
  }

  Optional<Long> count(String name, long most) {
    return find(name)
        .map(
            value -> {
              Object parsed = allText ? Longs.tryParse(value.toString()) : value;
              if (parsed instanceof Long number && number >= 1 && number <= most) {
                return number;
              }
              throw invalidField(name, "a whole number from 1 to " + most);
            });
  }

  <E extends Enum<E>> E choice(String name, E fallback) {
    List<E> choices = Arrays.asList(fallback.getDeclaringClass().getEnumConstants());
    return find(name)
        .map(
            value ->
                choices.stream()
                    .filter(choice -> choice.name().equalsIgnoreCase(value.toString()))
                    .findFirst()
                    .orElseThrow(
                        () ->
                            invalidField(
                                name, "one of " + choices.toString().toLowerCase(Locale.ROOT))))
        .orElse(fallback);
  }

  private Optional<Object> find(String name) {
    return Optional.ofNullable(values.get(name));
  }

  private void read(String name, JsonParser in) throws IOException {
    if (!name.equals(LIST_FIELD)) {
      values.put(name, valueAt(in));
      return;
    }
    if (!in.hasToken(JsonToken.START_ARRAY)) {
      throw invalidField(name, "an array, with a value for each ? in the statement");
    }
    while (in.nextToken() != JsonToken.END_ARRAY) {
      if (params.size() == MOST_PARAMS) {
        throw ErrorCode.LIMIT_EXCEEDED.error(
            "A statement takes at most %d params. Send it in parts.", MOST_PARAMS);
      }
      params.add(valueAt(in));
    }
  }

  private static @Nullable Object valueAt(JsonParser in) throws IOException {
    if (in.hasToken(JsonToken.VALUE_STRING)) {
      return Coercion.toType(in.getText(), Type.VARCHAR);
    }
    return in.currentToken().isStructStart()
        ? ValueJson.copy(in)
        : ValueJson.unwrap(new JsonText(in.getText()));
  }

  private static void requireKnown(String name, List<String> known) {
    if (!known.contains(name)) {
      throw ErrorCode.BAD_REQUEST.error(
          "This route has no field %.100s.%s Its fields are %s.",
          name, Suggestions.didYouMean(name, known), String.join(", ", known));
    }
  }

  private static HaliteException invalidField(String name, String expected) {
    return ErrorCode.BAD_REQUEST.error("The field %s must be %s.", name, expected);
  }

  private static HaliteException notAnObject(@Nullable String cause) {
    return ErrorCode.BAD_REQUEST.error(
        "The body must be one JSON object, such as {\"sql\": \"SHOW TABLES\"}: %s.", cause);
  }
}
