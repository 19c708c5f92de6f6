package dev.halite.documents.model;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.primitives.Ints;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The options of a query, from its query string or else from the members of its body. */
public record Parameters(Map<String, String> query, JsonNode body) {
  public boolean has(String name) {
    return query.containsKey(name) || body.has(name);
  }

  /**
   * The value under the first of the names that is present. In a query string, the value is JSON
   * text.
   */
  public @Nullable JsonNode json(String... names) {
    for (String name : names) {
      if (has(name)) {
        return query.containsKey(name) ? Json.parse(query.get(name)) : body.get(name);
      }
    }
    return null;
  }

  public @Nullable String text(String... names) {
    for (String name : names) {
      if (query.containsKey(name)) {
        return query.get(name);
      } else if (body.has(name)) {
        JsonNode value = body.get(name);
        return value.isTextual() ? value.textValue() : value.toString();
      }
    }
    return null;
  }

  public boolean flag(String name, boolean fallback) {
    String text = text(name);
    if (text != null && !text.equalsIgnoreCase("true") && !text.equalsIgnoreCase("false")) {
      throw DocumentException.badQuery("Invalid boolean parameter: " + Json.quoted(text));
    }
    return text == null ? fallback : Boolean.parseBoolean(text);
  }

  public int count(String name, int fallback) {
    String text = text(name);
    Integer count = text == null ? Integer.valueOf(fallback) : Ints.tryParse(text);
    if (count == null || count < 0) {
      throw DocumentException.badQuery("Invalid value for positive integer: " + name + "=" + text);
    }
    return count;
  }
}
