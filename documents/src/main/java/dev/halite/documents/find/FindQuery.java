package dev.halite.documents.find;

import com.fasterxml.jackson.databind.JsonNode;
import dev.halite.documents.model.Bookmarks;
import dev.halite.documents.model.DocumentException;
import dev.halite.documents.selectors.Selector;
import dev.halite.documents.selectors.SelectorPath;
import dev.halite.documents.selectors.SortFields;
import dev.halite.documents.tables.DatabaseScope;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * The body of {@code _find} or {@code _explain}.
 *
 * @param fields empty for whole documents
 * @param useIndex the name of a design document and perhaps of its index; or empty
 */
record FindQuery(
    Selector selector,
    List<SelectorPath> fields,
    SortFields sort,
    int limit,
    int skip,
    String bookmark,
    List<String> useIndex,
    boolean allowFallback,
    boolean executionStats) {
  private static final int DEFAULT_LIMIT = 25;

  /**
   * The members from {@code r} on are accepted and ignored, since there is always one current copy
   * and no conflict.
   */
  private static final Set<String> MEMBERS =
      Set.of(
          "selector",
          "fields",
          "sort",
          "limit",
          "skip",
          "bookmark",
          "use_index",
          "allow_fallback",
          "execution_stats",
          "r",
          "conflicts",
          "stale",
          "stable",
          "update");

  static FindQuery of(JsonNode body, DatabaseScope scope) {
    BodyValidator.check(body, "selector", MEMBERS);
    JsonNode bookmark = body.path("bookmark");
    if (body.hasNonNull("bookmark") && !bookmark.isTextual()) {
      throw Bookmarks.invalid();
    }
    return new FindQuery(
        Selector.of(body.get("selector")),
        fieldsOf(body.path("fields")),
        body.has("sort") ? SortFields.of(body.get("sort")) : SortFields.NONE,
        scope.checkedLimit(count(body, "limit", Math.min(DEFAULT_LIMIT, scope.maxRows()))),
        count(body, "skip", 0),
        bookmark.asText(Bookmarks.START),
        indexOf(body.path("use_index")),
        BodyValidator.flag(body, "allow_fallback", true),
        BodyValidator.flag(body, "execution_stats", false));
  }

  private static int count(JsonNode body, String name, int fallback) {
    JsonNode count = body.get(name);
    if (count != null && !(count.isIntegralNumber() && count.bigIntegerValue().signum() >= 0)) {
      throw DocumentException.invalid(
          "invalid_non_neg_integer", count + " is not an integer greater than or equal to zero");
    }
    return count == null
        ? fallback
        : count.canConvertToInt() ? count.intValue() : Integer.MAX_VALUE;
  }

  private static List<SelectorPath> fieldsOf(JsonNode fields) {
    if (!fields.isMissingNode() && !fields.isArray() && !fields.asText().equals("all_fields")) {
      throw DocumentException.invalid(
          "invalid_fields", "Fields must be an array of strings, not: " + fields);
    } else if (!fields.valueStream().allMatch(JsonNode::isTextual)) {
      throw DocumentException.invalid("invalid_field", "Invalid JSON for field spec: " + fields);
    }
    return fields.valueStream().map(field -> SelectorPath.of(field.textValue())).toList();
  }

  private static List<String> indexOf(JsonNode named) {
    List<String> names = new ArrayList<>();
    if (named.isTextual()) {
      names.addAll(List.of(FieldIndexes.shortName(named.textValue()).split("/", 2)));
    } else if (named.isArray()
        && named.size() <= 2
        && named.valueStream().allMatch(JsonNode::isTextual)) {
      named.forEach(name -> names.add(FieldIndexes.shortName(name.textValue())));
    } else if (!named.isMissingNode()) {
      throw DocumentException.invalid("invalid_index_name", "Invalid index name: " + named);
    }
    return names;
  }
}
