package dev.halite.postgres.types;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.halite.config.errors.SqlState;
import dev.halite.config.values.Coercion;
import dev.halite.config.values.JsonText;
import dev.halite.config.values.Type;
import dev.halite.config.values.ValueJson;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Converts between the elements of a PostgreSQL array and the JSON array that holds them. */
public final class JsonArrays {
  private static final JsonFactory JSON = new JsonFactory();

  private JsonArrays() {}

  public static JsonText of(List<? extends @Nullable Object> elements) {
    StringJoiner text = new StringJoiner(",", "[", "]");
    elements.forEach(element -> text.add(ValueJson.of(element).text()));
    return new JsonText(text.toString());
  }

  public static List<@Nullable Object> elementsOf(JsonText array, Type type) {
    try (JsonParser in = JSON.createParser(array.text())) {
      if (in.nextToken() != JsonToken.START_ARRAY) {
        throw SqlState.INVALID_TEXT_REPRESENTATION.error(
            "Expected an array, but found %.60s. Give an array.", array.text());
      }
      List<@Nullable Object> elements = new ArrayList<>();
      while (in.nextToken() != JsonToken.END_ARRAY) {
        elements.add(
            in.currentToken() == JsonToken.VALUE_NULL
                ? null
                : Coercion.toType(ValueJson.copy(in), type));
      }
      return elements;
    } catch (IOException impossible) {
      throw new UncheckedIOException(impossible);
    }
  }
}
