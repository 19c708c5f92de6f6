package dev.halite.serdes.avro;

import dev.halite.config.errors.ErrorCode;
import dev.halite.config.errors.HaliteException;
import dev.halite.serdes.registry.SchemaText;
import dev.halite.serdes.registry.SchemaText.Reference;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.apache.avro.NameValidator;
import org.apache.avro.Schema;

/**
 * Parses registered schemas, as leniently as the registries that accepted them.
 *
 * <p>Avro allows a name one definition. Where references lead to several versions of it, the first
 * in depth-first order is used everywhere, as Confluent's serializers do.
 */
public final class AvroSchemas {
  private static final int MOST_REFERENCES = 1000;

  private final Schema.Parser parser =
      new Schema.Parser(NameValidator.NO_VALIDATION).setValidateDefaults(false);
  private final Set<String> seen = new HashSet<>();
  private final Function<Reference, Optional<SchemaText>> references;

  private AvroSchemas(Function<Reference, Optional<SchemaText>> references) {
    this.references = references;
  }

  /** Parses a schema with its references. Throws NOT_FOUND for a missing one, or INVALID_VALUE. */
  public static Schema parse(
      SchemaText schema, Function<Reference, Optional<SchemaText>> references) {
    return new AvroSchemas(references).parse(schema);
  }

  private Schema parse(SchemaText schema) {
    if (!schema.type().equals(SchemaText.AVRO)) {
      throw ErrorCode.INVALID_VALUE.error(
          "Its schema is of type %.20s, and only Avro schemas are read.", schema.type());
    }
    for (Reference reference : schema.references()) {
      if (seen.size() >= MOST_REFERENCES) {
        throw ErrorCode.INVALID_VALUE.error(
            "Its schema refers to more than %d others.", MOST_REFERENCES);
      } else if (seen.add(reference.name())) {
        parse(references.apply(reference).orElseThrow(() -> missing(reference)));
      }
    }
    try {
      return parser.parse(schema.text());
    } catch (RuntimeException invalid) {
      // Avro reports a bad schema through several unrelated classes.
      throw ErrorCode.INVALID_VALUE.error(
          "Its schema is not valid Avro: %.300s", invalid.getMessage());
    }
  }

  private static HaliteException missing(Reference reference) {
    return ErrorCode.NOT_FOUND.error(
        "Its schema refers to version %d of subject %s, which the registry does not have.",
        reference.version(), reference.subject());
  }
}
