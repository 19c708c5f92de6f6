package dev.halite.documents.selectors;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import dev.halite.documents.model.DocumentException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads a selector, carrying field names and negation down to the tests. */
final class SelectorReader {
  private static final int DEEPEST = 100;

  /** Paths repeat for each test and patterns unfold, so a short selector could fill the heap. */
  private static final int LARGEST = 500_000;

  private long size;

  private SelectorReader() {}

  /**
   * What surrounds a part.
   *
   * @param path the field names so far, joined by dots
   * @param inElement whether a test may apply to the value itself, without a field
   */
  private record Place(@Nullable String path, boolean negated, boolean inElement, int depth) {
    Place deeper(@Nullable String newPath, boolean newNegated) {
      if (depth == DEEPEST) {
        throw DocumentException.invalid(
            "invalid_selector", "The selector is nested more than " + DEEPEST + " deep.");
      }
      return new Place(newPath, newNegated, inElement, depth + 1);
    }
  }

  static Selector read(JsonNode json) {
    if (!json.isObject()) {
      throw DocumentException.invalid(
          "invalid_selector_json", "Selector must be a JSON object, not: " + json);
    }
    return json.isEmpty()
        ? Selector.everything()
        : new SelectorReader().read(json, new Place(null, false, false, 0));
  }

  private Selector read(JsonNode json, Place place) {
    if (json.isObject() && json.isEmpty() && place.path() == null && !place.inElement()) {
      return new Selector.Junction(!place.negated(), List.of());
    } else if (!json.isObject() || json.isEmpty()) {
      return comparison(SelectorOperator.EQUAL, json, place);
    }
    List<Selector> parts =
        json.propertyStream()
            .map(member -> member(member.getKey(), member.getValue(), place))
            .toList();
    return parts.size() == 1 ? parts.get(0) : new Selector.Junction(!place.negated(), parts);
  }

  private Selector member(String name, JsonNode argument, Place place) {
    if (!name.startsWith("$")) {
      return read(
          argument,
          place.deeper(place.path() == null ? name : place.path() + "." + name, place.negated()));
    }
    return switch (name) {
      case "$and", "$or", "$nor" -> {
        require(argument.isArray(), name, argument);
        Place inner = place.deeper(place.path(), place.negated() != name.equals("$nor"));
        yield new Selector.Junction(
            name.equals("$and") != inner.negated(),
            argument.valueStream().map(part -> read(part, inner)).toList());
      }
      case "$not" -> {
        require(argument.isObject(), name, argument);
        yield read(argument, place.deeper(place.path(), !place.negated()));
      }
      case "$elemMatch", "$allMatch", "$keyMapMatch" -> {
        require(argument.isObject(), name, argument);
        Place inner = new Place(null, false, true, place.depth()).deeper(null, false);
        yield negatable(new Selector.Elements(name, read(argument, inner)), place);
      }
      case "$regex" -> {
        require(argument.isTextual(), name, argument);
        Regex regex = Regex.of(argument.textValue());
        growBy(regex.size());
        yield negatable(new Selector.Matching(argument.textValue(), regex), place);
      }
      case "$text" -> throw DocumentException.unsupported("$text; use _search");
      default -> {
        SelectorOperator operator =
            SelectorOperator.spelled(name)
                .orElseThrow(
                    () ->
                        DocumentException.invalid("invalid_operator", "Invalid operator: " + name));
        require(operator.takes(argument), name, argument);
        yield comparison(operator, argument, place);
      }
    };
  }

  private Selector comparison(SelectorOperator operator, JsonNode argument, Place place) {
    SelectorOperator opposite = operator.opposite();
    if (place.negated() && opposite != null) {
      return at(place, new Selector.Comparison(opposite, argument));
    } else if (place.negated() && operator == SelectorOperator.EXISTS) {
      return at(
          place, new Selector.Comparison(operator, BooleanNode.valueOf(!argument.booleanValue())));
    }
    return negatable(new Selector.Comparison(operator, argument), place);
  }

  private Selector negatable(Selector test, Place place) {
    return at(place, place.negated() ? new Selector.Not(test) : test);
  }

  private Selector at(Place place, Selector test) {
    if (place.path() != null) {
      growBy(place.path().length());
      return new Selector.Member(SelectorPath.of(place.path()), test);
    } else if (!place.inElement()) {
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
