package dev.halite.documents.find;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.halite.documents.model.Collation;
import dev.halite.documents.selectors.Selector;
import dev.halite.documents.selectors.SelectorPath;
import org.jspecify.annotations.Nullable;

/**
 * Bounds on one field that hold in every document that a selector matches. They are always
 * inclusive, since the selector is still tested on each document.
 */
record FieldBounds(@Nullable JsonNode low, @Nullable JsonNode high) {
  static final FieldBounds NONE = new FieldBounds(null, null);

  /** ICU sorts this after every other character. */
  private static final String LAST_CHARACTER = "\uFFFF";

  static FieldBounds of(Selector selector, SelectorPath path) {
    if (selector instanceof Selector.Junction junction && junction.all()) {
      return junction.parts().stream()
          .map(part -> of(part, path))
          .reduce(NONE, FieldBounds::narrowedBy);
    } else if (selector instanceof Selector.OnField member
        && member.path().equals(path)
        && member.test() instanceof Selector.Comparison test) {
      JsonNode value = test.argument();
      return switch (test.operator()) {
        case EQUAL -> new FieldBounds(value, value);
        case LESS, LESS_OR_EQUAL -> new FieldBounds(null, value);
        case GREATER, GREATER_OR_EQUAL -> new FieldBounds(value, null);
        case BEGINS_WITH ->
            new FieldBounds(
                value,
                path.isId()
                    ? new TextNode(value.textValue() + Character.toString(Character.MAX_CODE_POINT))
                    : new TextNode(value.textValue() + LAST_CHARACTER));
        default -> NONE;
      };
    }
    return NONE;
  }

  /** Whether only documents that have the field can match. */
  static boolean requires(Selector selector, SelectorPath path) {
    if (selector instanceof Selector.Junction junction) {
      return junction.all()
          ? junction.parts().stream().anyMatch(part -> requires(part, path))
          : junction.parts().stream().allMatch(part -> requires(part, path));
    }
    return selector instanceof Selector.OnField member
        && member.path().equals(path)
        && !member.wantsAbsence();
  }

  boolean isPoint() {
    return low != null && high != null && Collation.compare(low, high) == 0;
  }

  /**
   * Intersects the bounds. Either operand's bound is safe to keep, so it does not matter that ids
   * sort by their bytes and not by this collation.
   */
  private FieldBounds narrowedBy(FieldBounds other) {
    return new FieldBounds(
        low == null || (other.low != null && Collation.compare(other.low, low) > 0)
            ? other.low
            : low,
        high == null || (other.high != null && Collation.compare(other.high, high) < 0)
            ? other.high
            : high);
  }
}
