package dev.halite.documents.views;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.BigIntegerNode;
import com.fasterxml.jackson.databind.node.DoubleNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.halite.documents.model.Json;
import dev.halite.documents.tables.DocumentScan;
import org.jspecify.annotations.Nullable;

/** {@code _sum}: of numbers, of arrays by position, or of objects by name. */
final class SumReducer implements Reducer {
  private @Nullable JsonNode total;
  private @Nullable JsonNode invalidValue;

  /** Integers add exactly. */
  static JsonNode ofNumbers(JsonNode left, JsonNode right) {
    return left.isIntegralNumber() && right.isIntegralNumber()
        ? new BigIntegerNode(left.bigIntegerValue().add(right.bigIntegerValue()))
        : new DoubleNode(left.doubleValue() + right.doubleValue());
  }

  @Override
  public void add(DocumentScan.ViewEntry entry) {
    if (invalidValue == null) {
      total = plus(total, Json.parse(entry.value()));
    }
  }

  /** As in CouchDB, a value that cannot be added fails only its own group. */
  @Override
  public JsonNode result() {
    if (invalidValue == null) {
      return requireNonNull(total);
    }
    return Json.object()
        .put("error", "builtin_reduce_error")
        .put(
            "reason",
            "The _sum function requires that map values be numbers, arrays of numbers, or objects.")
        .set("caused_by", invalidValue);
  }

  private JsonNode plus(@Nullable JsonNode sum, JsonNode value) {
    if (value.isNumber() && (sum == null || sum.isNumber())) {
      return sum == null ? value : ofNumbers(sum, value);
    } else if (value.isObject() && (sum == null || sum.isObject())) {
      ObjectNode members = sum == null ? Json.object() : (ObjectNode) sum;
      value.forEachEntry((name, member) -> members.set(name, plus(members.get(name), member)));
      return members;
    } else if ((value.isNumber() || value.isArray()) && (sum == null || !sum.isObject())) {
      ArrayNode elements = sum == null ? Json.array() : asArray(sum);
      ArrayNode added = asArray(value);
      for (int position = 0; position < added.size(); position++) {
        if (!added.get(position).isNumber()) {
          invalidValue = value;
        } else if (position < elements.size()) {
          elements.set(position, ofNumbers(elements.get(position), added.get(position)));
        } else {
          elements.add(added.get(position));
        }
      }
      return elements;
    }
    invalidValue = value;
    return value;
  }

  private static ArrayNode asArray(JsonNode value) {
    return value instanceof ArrayNode array ? array : Json.array().add(value);
  }
}
