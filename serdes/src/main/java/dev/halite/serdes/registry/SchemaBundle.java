package dev.halite.serdes.registry;

import dev.halite.config.errors.ErrorCode;
import dev.halite.config.errors.HaliteException;
import dev.halite.serdes.registry.SchemaText.Reference;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/**
 * A schema with all that it refers to, directly or not. Where references lead to several versions
 * of one name, the first in depth-first order is used everywhere, as Confluent's serializers do.
 */
public final class SchemaBundle {
  private static final int MOST_REFERENCES = 1000;
  private static final int MOST_CHARACTERS = 4 << 20;

  private final SchemaText root;
  private final Map<String, String> referenced = new LinkedHashMap<>();
  private final Set<String> seen = new HashSet<>();
  private long characters;

  private SchemaBundle(SchemaText root) {
    this.root = root;
  }

  /**
   * Follows the references. Throws NOT_FOUND for a missing one, INVALID_VALUE or LIMIT_EXCEEDED.
   */
  public static SchemaBundle of(
      SchemaText root, Function<Reference, Optional<SchemaText>> registry) {
    SchemaBundle bundle = new SchemaBundle(root);
    bundle.follow(root, registry);
    return bundle;
  }

  public SchemaText root() {
    return root;
  }

  /** The texts of the other schemas by name, each after those that it refers to. */
  public Map<String, String> referenced() {
    return Collections.unmodifiableMap(referenced);
  }

  /** The length of all the texts together. */
  public long characters() {
    return characters;
  }

  private void follow(SchemaText schema, Function<Reference, Optional<SchemaText>> registry) {
    characters += schema.text().length();
    if (characters > MOST_CHARACTERS) {
      throw ErrorCode.LIMIT_EXCEEDED.error(
          "Its schema, with those that it refers to, is longer than the limit of %d MB. Register"
              + " only the types that the topic uses.",
          MOST_CHARACTERS >> 20);
    } else if (!schema.type().equals(root.type())) {
      throw ErrorCode.INVALID_VALUE.error(
          "Its schema is of type %.20s, and refers to one of type %.20s. Correct the reference.",
          root.type(), schema.type());
    }
    for (Reference reference : schema.references()) {
      if (!seen.add(reference.name())) {
        continue;
      } else if (seen.size() > MOST_REFERENCES) {
        throw ErrorCode.INVALID_VALUE.error(
            "Its schema refers to more than %d others.", MOST_REFERENCES);
      }
      SchemaText target = registry.apply(reference).orElseThrow(() -> missing(reference));
      follow(target, registry);
      referenced.put(reference.name(), target.text());
    }
  }

  private static HaliteException missing(Reference reference) {
    return ErrorCode.NOT_FOUND.error(
        "Its schema refers to version %d of subject %s, which the registry does not have.",
        reference.version(), reference.subject());
  }
}
