package dev.halite.documents.selectors;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.base.Splitter;
import com.google.common.primitives.Ints;
import dev.halite.documents.model.DocumentException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A dotted name, in which {@code \.} is a literal dot and a number picks an element. */
public record SelectorPath(String text, List<String> steps) {
  private static final Splitter DOTS = Splitter.onPattern("(?<!\\\\)\\.");

  public static SelectorPath of(String text) {
    List<String> steps = DOTS.splitToStream(text).map(step -> step.replace("\\", "")).toList();
    if (steps.contains("")) {
      throw DocumentException.invalid("invalid_field_name", "Invalid field name: " + text);
    }
    return new SelectorPath(text, steps);
  }

  public boolean isId() {
    return text.equals("_id");
  }

  /** The value; a missing node if an object lacks it; null if the path cannot be followed. */
  @Nullable JsonNode follow(JsonNode root) {
    JsonNode value = root;
    for (String step : steps) {
      if (value.isObject()) {
        value = value.path(step);
        if (value.isMissingNode()) {
          return value;
        }
      } else {
        Integer position = Ints.tryParse(step);
        value = position == null ? null : value.get(position);
        if (value == null) {
          return null;
        }
      }
    }
    return value;
  }

  /** The value at this path, or null if the document has none. */
  public @Nullable JsonNode valueIn(JsonNode document) {
    JsonNode value = follow(document);
    return value == null || value.isMissingNode() ? null : value;
  }

  /** Copies the value, if there is one, to the same path in an object. */
  public void copy(JsonNode from, ObjectNode to) {
    JsonNode value = valueIn(from);
    if (value != null) {
      ObjectNode parent = to;
      for (String step : steps.subList(0, steps.size() - 1)) {
        parent = parent.get(step) instanceof ObjectNode child ? child : parent.putObject(step);
      }
      parent.set(steps.get(steps.size() - 1), value.deepCopy());
    }
  }
}
