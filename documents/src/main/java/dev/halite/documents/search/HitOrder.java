package dev.halite.documents.search;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.DoubleNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.halite.config.values.Values;
import dev.halite.documents.model.Collation;
import dev.halite.documents.model.DocumentException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The {@code sort} of a search: by score, or by fields such as {@code -price<number>}. Ids break
 * ties.
 */
record HitOrder(List<Key> keys) implements Comparator<List<JsonNode>> {
  private static final String SCORE = "<score>";
  private static final Pattern FORM =
      Pattern.compile("([-+]?)(<score>|[^<]+)(?:<(string|number)>)?");

  static final HitOrder BY_SCORE = new HitOrder(List.of(new Key(SCORE, false, true)));

  /** One sort key. */
  record Key(String field, boolean text, boolean descending) {}

  static HitOrder of(@Nullable JsonNode sort) {
    if (sort == null || sort.asText().equals("relevance") || (sort.isArray() && sort.isEmpty())) {
      return BY_SCORE;
    }
    return new HitOrder(
        (sort.isArray() ? sort.valueStream() : Stream.of(sort)).map(HitOrder::keyOf).toList());
  }

  /** A document sorts by a field's first value of the type; without one, as null. */
  Hit hitOf(String id, double score, IndexedFields fields) {
    List<JsonNode> order = new ArrayList<>();
    for (Key key : keys) {
      order.add(
          key.field().equals(SCORE)
              ? new DoubleNode(score)
              : fields
                  .valuesOf(key.field())
                  .filter(key.text() ? JsonNode::isTextual : JsonNode::isNumber)
                  .findFirst()
                  .orElse(NullNode.instance));
    }
    order.add(new TextNode(id));
    return new Hit(id, order, fields);
  }

  /** Whether a bookmark's values have the form of a hit's sort keys. */
  boolean fits(List<JsonNode> order) {
    return order.size() == keys.size() + 1 && order.get(keys.size()).isTextual();
  }

  @Override
  public int compare(List<JsonNode> left, List<JsonNode> right) {
    for (int position = 0; position < left.size(); position++) {
      JsonNode one = left.get(position);
      JsonNode other = right.get(position);
      int order =
          one.isTextual() && other.isTextual()
              ? Values.compare(one.textValue(), other.textValue())
              : Collation.compare(one, other);
      if (order != 0) {
        return position < keys.size() && keys.get(position).descending() ? -order : order;
      }
    }
    return 0;
  }

  private static Key keyOf(JsonNode given) {
    Matcher parts = FORM.matcher(given.asText());
    if (!given.isTextual() || !parts.matches()) {
      throw DocumentException.badRequest(
          "Cannot sort by "
              + given
              + ". Write \"name<string>\", \"-name<number>\" or \"<score>\".");
    }
    // The natural order of scores is the highest first.
    return new Key(
        parts.group(2),
        "string".equals(parts.group(3)),
        parts.group(1).equals("-") != parts.group(2).equals(SCORE));
  }
}
