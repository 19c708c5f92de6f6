package dev.halite.documents.selectors;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.halite.documents.model.DocumentException;
import dev.halite.documents.model.Json;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The fields of a sort or of an index, which all run in one direction. */
public record SortFields(List<SelectorPath> paths, boolean descending) {
  public static final SortFields NONE = new SortFields(List.of(), false);

  /** Reads an array of names and of objects such as {@code {"ts": "desc"}}. */
  public static SortFields of(JsonNode json) {
    if (!json.isArray()) {
      throw DocumentException.invalid(
          "invalid_sort_json", "Sort must be an array of sort specs, not: " + json);
    }
    List<SelectorPath> paths = new ArrayList<>();
    Set<String> directions = new HashSet<>();
    for (JsonNode field : json) {
      boolean directed = field.isObject() && field.size() == 1;
      String name = directed ? field.fieldNames().next() : field.textValue();
      String direction = directed ? field.get(name).asText() : "asc";
      if (name == null
          || name.isEmpty()
          || !(direction.equals("asc") || direction.equals("desc"))) {
        throw DocumentException.invalid("invalid_sort_field", "Invalid sort field: " + field);
      }
      paths.add(SelectorPath.of(name));
      directions.add(direction);
    }
    if (directions.size() > 1) {
      throw DocumentException.invalid(
          "unsupported_mixed_sort",
          "Sorts currently only support a single direction for all fields.");
    }
    return new SortFields(paths, directions.contains("desc"));
  }

  public ArrayNode toArray() {
    ArrayNode json = Json.array();
    paths.forEach(path -> json.addObject().put(path.text(), direction()));
    return json;
  }

  public ObjectNode toObject() {
    ObjectNode json = Json.object();
    paths.forEach(path -> json.put(path.text(), direction()));
    return json;
  }

  private String direction() {
    return descending ? "desc" : "asc";
  }
}
