package dev.halite.documents.selectors;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.halite.config.limits.Budget;
import dev.halite.config.values.Values;
import dev.halite.documents.model.Collation;
import dev.halite.documents.model.Json;
import dev.halite.plan.expressions.Regex;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;

/**
 * A selector in CouchDB's normal form: junctions of fields, and negation only right above a test.
 * So {@code {"$not": {"a": 1}}} is {@code {"a": {"$ne": 1}}}, and so matches only documents that
 * have the field.
 */
public sealed interface Selector {
  /** The work of one test, apart from the text that it reads. */
  long TEST_STEPS = 16;

  static Selector everything() {
    return new Junction(true, List.of());
  }

  static Selector of(JsonNode json) {
    return SelectorReader.read(json);
  }

  /** Throws if the budget runs out. */
  default boolean matches(JsonNode document, Budget budget) {
    return test(document, Collation::compare, budget);
  }

  boolean test(JsonNode value, Comparator<JsonNode> order, Budget budget);

  JsonNode toJson();

  /** All of the parts, or any of them. */
  record Junction(boolean all, List<Selector> parts) implements Selector {
    @Override
    public boolean test(JsonNode value, Comparator<JsonNode> order, Budget budget) {
      for (Selector part : parts) {
        budget.spend(1);
        if (part.test(value, order, budget) != all) {
          return !all;
        }
      }
      return all;
    }

    @Override
    public JsonNode toJson() {
      ObjectNode json = Json.object();
      if (!equals(everything())) {
        json.putArray(all ? "$and" : "$or").addAll(parts.stream().map(Selector::toJson).toList());
      }
      return json;
    }
  }

  /** A test of a field. A missing field meets only {@code $exists: false}. */
  record OnField(SelectorPath path, Selector test) implements Selector {
    @Override
    public boolean test(JsonNode value, Comparator<JsonNode> order, Budget budget) {
      budget.spend(TEST_STEPS);
      JsonNode found = path.follow(value);
      if (found == null || found.isMissingNode()) {
        return found != null && wantsAbsence();
      }
      return test.test(found, path.isId() ? OnField::compareIds : order, budget);
    }

    public boolean wantsAbsence() {
      return test instanceof Comparison check
          && check.operator() == SelectorOperator.EXISTS
          && !check.argument().booleanValue();
    }

    @Override
    public JsonNode toJson() {
      return Json.object().set(path.text(), test.toJson());
    }

    private static int compareIds(JsonNode left, JsonNode right) {
      return left.isTextual() && right.isTextual()
          ? Values.compare(left.textValue(), right.textValue())
          : Collation.compare(left, right);
    }
  }

  /** An operator with its argument. */
  record Comparison(SelectorOperator operator, JsonNode argument) implements Selector {
    @Override
    public boolean test(JsonNode value, Comparator<JsonNode> order, Budget budget) {
      budget.spend(TEST_STEPS);
      // Charge for each comparison, since two long lists need many.
      return operator.holds(
          value,
          argument,
          (left, right) -> {
            budget.spend(
                left.getNodeType() == right.getNodeType()
                    ? Math.min(longestOf(left), stepsOf(right))
                    : TEST_STEPS);
            return order.compare(left, right);
          });
    }

    /** The most steps in a comparison with a text, which stops at its end; no bound for others. */
    private static long longestOf(JsonNode value) {
      return value.isTextual() ? stepsOf(value) : Long.MAX_VALUE;
    }

    private static long stepsOf(JsonNode value) {
      long steps = TEST_STEPS + (value.isTextual() ? value.textValue().length() : 0);
      for (JsonNode part : value) {
        steps += stepsOf(part);
      }
      return steps;
    }

    @Override
    public JsonNode toJson() {
      return Json.object().set(operator.spelling(), argument);
    }
  }

  /** {@code $regex}. */
  record RegexMatch(String source, Regex regex) implements Selector {
    @Override
    public boolean test(JsonNode value, Comparator<JsonNode> order, Budget budget) {
      return value.isTextual() && regex.isFoundIn(value.textValue(), budget);
    }

    @Override
    public JsonNode toJson() {
      return Json.object().put("$regex", source);
    }
  }

  /** {@code $elemMatch}, {@code $allMatch} or {@code $keyMapMatch}. */
  record Elements(String operator, Selector test) implements Selector {
    @Override
    public boolean test(JsonNode value, Comparator<JsonNode> order, Budget budget) {
      Predicate<JsonNode> holds =
          element -> {
            budget.spend(TEST_STEPS);
            return test.test(element, order, budget);
          };
      return switch (operator) {
        case "$elemMatch" -> value.isArray() && value.valueStream().anyMatch(holds);
        case "$allMatch" ->
            value.isArray() && !value.isEmpty() && value.valueStream().allMatch(holds);
        default ->
            value
                .propertyStream()
                .<JsonNode>map(member -> new TextNode(member.getKey()))
                .anyMatch(holds);
      };
    }

    @Override
    public JsonNode toJson() {
      return Json.object().set(operator, test.toJson());
    }
  }

  /** The negation of a test that has no opposite. */
  record Not(Selector test) implements Selector {
    @Override
    public boolean test(JsonNode value, Comparator<JsonNode> order, Budget budget) {
      return !test.test(value, order, budget);
    }

    @Override
    public JsonNode toJson() {
      return Json.object().set("$not", test.toJson());
    }
  }
}
