package dev.halite.documents.views;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BigIntegerNode;
import com.fasterxml.jackson.databind.node.DoubleNode;
import com.fasterxml.jackson.databind.node.LongNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.halite.documents.model.DocumentException;
import dev.halite.documents.model.Json;
import dev.halite.documents.tables.DocumentScan;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** {@code _stats}: of numbers, of objects that are statistics already, or of arrays by position. */
final class StatsReducer implements Reducer {
  private final List<RunningStats> totals = new ArrayList<>();
  private boolean ofArrays;

  private record RunningStats(
      JsonNode sum, JsonNode count, JsonNode min, JsonNode max, JsonNode squares) {
    static RunningStats of(JsonNode value) {
      if (value.isNumber()) {
        JsonNode square =
            value.isIntegralNumber()
                ? new BigIntegerNode(value.bigIntegerValue().pow(2))
                : new DoubleNode(value.doubleValue() * value.doubleValue());
        return new RunningStats(value, new LongNode(1), value, value, square);
      } else if (!Stream.of("sum", "count", "min", "max", "sumsqr")
          .map(value::path)
          .allMatch(JsonNode::isNumber)) {
        throw invalidValue(value);
      }
      return new RunningStats(
          value.get("sum"),
          value.get("count"),
          value.get("min"),
          value.get("max"),
          value.get("sumsqr"));
    }

    RunningStats plus(RunningStats other) {
      return new RunningStats(
          SumReducer.ofNumbers(sum, other.sum),
          SumReducer.ofNumbers(count, other.count),
          other.min.doubleValue() < min.doubleValue() ? other.min : min,
          other.max.doubleValue() > max.doubleValue() ? other.max : max,
          SumReducer.ofNumbers(squares, other.squares));
    }

    JsonNode toJson() {
      ObjectNode json = Json.object();
      json.set("sum", sum);
      json.set("count", count);
      json.set("min", min);
      json.set("max", max);
      return json.set("sumsqr", squares);
    }
  }

  @Override
  public void add(DocumentScan.ViewEntry entry) {
    JsonNode value = Json.parse(entry.value());
    List<RunningStats> added =
        value.isArray()
            ? value.valueStream().map(RunningStats::of).toList()
            : List.of(RunningStats.of(value));
    if (totals.isEmpty()) {
      ofArrays = value.isArray();
      totals.addAll(added);
    } else if (ofArrays != value.isArray() || added.size() != totals.size()) {
      throw invalidValue(value);
    } else {
      for (int position = 0; position < totals.size(); position++) {
        totals.set(position, totals.get(position).plus(added.get(position)));
      }
    }
  }

  @Override
  public JsonNode result() {
    return ofArrays
        ? Json.array().addAll(totals.stream().map(RunningStats::toJson).toList())
        : totals.get(0).toJson();
  }

  private static DocumentException invalidValue(JsonNode value) {
    return new DocumentException(
        500,
        "invalid_value",
        "The _stats function requires that map values be numbers or arrays of numbers, not "
            + value);
  }
}
