package dev.halite.documents.selectors;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import dev.halite.documents.model.DocumentException;
import dev.halite.plan.expressions.Regex;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads a selector, carrying field names and negation down to the tests. */
final class SelectorReader {
  private static final int DEEPEST = 100;

  /**
   * Each test has a copy of its path, and patterns expand when compiled, so a short selector could
   * fill the heap.
   */
  private static final int LARGEST = 500_000;

  private long size;

  private SelectorReader() {}

  /**
   * The context that the enclosing selectors give to a part.
   *
   * @param path the field names so far, joined by dots
   * @param inElement whether a test may apply to the value itself, without a field
   */
  private record Nesting(@Nullable String path, boolean negated, boolean inElement, int depth) {
    Nesting deeper(@Nullable String newPath, boolean newNegated) {
      if (depth == DEEPEST) {
        throw DocumentException.invalid(
            "invalid_selector", "The selector is nested more than " + DEEPEST + " deep.");
      }
      return new Nesting(newPath, newNegated, inElement, depth + 1);
    }
  }

  static Selector read(JsonNode json) {
    if (!json.isObject()) {
      throw DocumentException.invalid(
          "invalid_selector_json", "Selector must be a JSON object, not: " + json);
    }
    return json.isEmpty()
        ? Selector.everything()
        : new SelectorReader().read(json, new Nesting(null, false, false, 0));
  }

  private Selector read(JsonNode json, Nesting nesting) {
    if (json.isObject() && json.isEmpty() && nesting.path() == null && !nesting.inElement()) {
      return new Selector.Junction(!nesting.negated(), List.of());
    } else if (!json.isObject() || json.isEmpty()) {
      return comparison(SelectorOperator.EQUAL, json, nesting);
    }
    List<Selector> parts =
        json.propertyStream()
            .map(member -> member(member.getKey(), member.getValue(), nesting))
            .toList();
    return parts.size() == 1 ? parts.get(0) : new Selector.Junction(!nesting.negated(), parts);
  }

  private Selector member(String name, JsonNode argument, Nesting nesting) {
    if (!name.startsWith("$")) {
      return read(
          argument,
          nesting.deeper(
              nesting.path() == null ? name : nesting.path() + "." + name, nesting.negated()));
    }
    return switch (name) {
      case "$and", "$or", "$nor" -> {
        require(argument.isArray(), name, argument);
        Nesting inner = nesting.deeper(nesting.path(), nesting.negated() != name.equals("$nor"));
        yield new Selector.Junction(
            name.equals("$and") != inner.negated(),
            argument.valueStream().map(part -> read(part, inner)).toList());
      }
      case "$not" -> {
        require(argument.isObject(), name, argument);
        yield read(argument, nesting.deeper(nesting.path(), !nesting.negated()));
      }
      case "$elemMatch", "$allMatch", "$keyMapMatch" -> {
        require(argument.isObject(), name, argument);
        Nesting inner = new Nesting(null, false, true, nesting.depth()).deeper(null, false);
        yield negatable(new Selector.Elements(name, read(argument, inner)), nesting);
      }
      case "$regex" -> {
        require(argument.isTextual(), name, argument);
        Regex regex =
            Regex.of(
                argument.textValue(),
                cause ->
                    DocumentException.invalid(
                        "bad_arg", "Bad argument for operator $regex: " + cause + "."));
        growBy(regex.size());
        yield negatable(new Selector.RegexMatch(argument.textValue(), regex), nesting);
      }
      case "$text" -> throw DocumentException.unsupported("$text; use _search");
      default -> {
        SelectorOperator operator =
            SelectorOperator.spelled(name)
                .orElseThrow(
                    () ->
                        DocumentException.invalid("invalid_operator", "Invalid operator: " + name));
        require(operator.takes(argument), name, argument);
        yield comparison(operator, argument, nesting);
      }
    };
  }

  private Selector comparison(SelectorOperator operator, JsonNode argument, Nesting nesting) {
    SelectorOperator opposite = operator.opposite();
    if (nesting.negated() && opposite != null) {
      return at(nesting, new Selector.Comparison(opposite, argument));
    } else if (nesting.negated() && operator == SelectorOperator.EXISTS) {
      return at(
          nesting,
          new Selector.Comparison(operator, BooleanNode.valueOf(!argument.booleanValue())));
    }
    return negatable(new Selector.Comparison(operator, argument), nesting);
  }

  private Selector negatable(Selector test, Nesting nesting) {
    return at(nesting, nesting.negated() ? new Selector.Not(test) : test);
  }

  private Selector at(Nesting nesting, Selector test) {
    if (nesting.path() != null) {
      growBy(nesting.path().length());
      return new Selector.OnField(SelectorPath.of(nesting.path()), test);
    } else if (!nesting.inElement()) {
      throw DocumentException.invalid(
          "invalid_selector", "One or more conditions is missing a field name.");
    }
    return test;
  }

  private void growBy(int more) {
    size += more;
    if (size > LARGEST) {
      throw DocumentException.invalid(
          "invalid_selector", "The selector is too large. Use fewer fields or simpler patterns.");
    }
  }

  private static void require(boolean fits, String operator, JsonNode argument) {
    if (!fits) {
      throw DocumentException.invalid(
          "bad_arg", "Bad argument for operator " + operator + ": " + argument);
    }
  }
}
