package dev.halite.serdes.inference;

import dev.halite.config.errors.ErrorCode;
import dev.halite.config.errors.HaliteException;
import dev.halite.config.events.EventPath;
import dev.halite.config.sources.SourceOptions;
import dev.halite.config.sources.SourceOptions.Envelope;
import dev.halite.config.values.Type;
import dev.halite.serdes.registry.RegistryClient;
import dev.halite.serdes.registry.SchemaBundle;
import dev.halite.serdes.registry.SchemaText;
import dev.halite.serdes.registry.WriterSchema.RowShape;
import dev.halite.serdes.schemas.WriterSchemas;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The columns that the newest schemas of a topic's subjects describe.
 *
 * @param row the fields of the value, of what is at VALUE_PATH, or of a Debezium row
 * @param key the fields of the key; empty if it has none
 * @param envelope the envelope that the value's schema shows, or AUTO
 */
public record SubjectColumns(Map<String, Type> row, Map<String, Type> key, Envelope envelope) {
  /** Empty if the values have no subject. Throws INVALID_DEFINITION if its schema has no rows. */
  public static Optional<SubjectColumns> find(SourceOptions options, RegistryClient registry) {
    String subject = options.topic() + "-value";
    return registry.latest(subject).map(latest -> of(latest, subject, options, registry));
  }

  private static SubjectColumns of(
      SchemaText latest, String subject, SourceOptions options, RegistryClient registry) {
    Envelope envelope = Envelope.AUTO;
    RowShape value =
        shapeOf(latest, subject, registry)
            .orElseThrow(
                () ->
                    ErrorCode.INVALID_DEFINITION.error(
                        "Subject %s does not describe a record with fields, from which columns are"
                            + " inferred. Declare them.",
                        subject));
    String path = options.valuePath();
    if (path != null) {
      value = rowsAt(path, value, subject);
    } else if (options.envelope() == Envelope.DEBEZIUM
        || (options.envelope() == Envelope.AUTO && isEnvelope(value))) {
      envelope = Envelope.DEBEZIUM;
      value =
          value
              .objectAt("after")
              .orElseThrow(
                  () ->
                      ErrorCode.INVALID_DEFINITION.error(
                          "Subject %s has no record named after, so it is not a Debezium envelope."
                              + " Leave out ENVELOPE.",
                          subject));
    }
    if (path == null && envelope == Envelope.AUTO && value.columns().containsKey("__deleted")) {
      envelope = Envelope.FLATTENED;
    }
    return new SubjectColumns(value.columns(), keyFields(options, registry), envelope);
  }

  private static Map<String, Type> keyFields(SourceOptions options, RegistryClient registry) {
    if (!options.keyFormat().usesRegistry() && !options.detectsKeySchemas()) {
      return Map.of();
    }
    String subject = options.topic() + "-key";
    return registry
        .latest(subject)
        .flatMap(key -> shapeOf(key, subject, registry))
        .filter(key -> !key.repeated())
        .map(RowShape::columns)
        .orElse(Map.of());
  }

  /**
   * Requires all four of Debezium's fields, so that an audit log with its own {@code op} and {@code
   * after} does not match.
   */
  private static boolean isEnvelope(RowShape value) {
    return !value.repeated()
        && value.columns().containsKey("op")
        && Stream.of("before", "after", "source")
            .map(value::objectAt)
            .allMatch(Optional::isPresent);
  }

  private static RowShape rowsAt(String path, RowShape value, String subject) {
    PathStep start = new PathStep(Optional.of(new RowShape(value.columns(), value.nested())));
    return Optional.ofNullable(EventPath.find(start, path, PathStep::field))
        .flatMap(PathStep::shape)
        .orElseThrow(
            () ->
                ErrorCode.INVALID_DEFINITION.error(
                    "Subject %s describes no object with fields, or array of them, at VALUE_PATH"
                        + " '%s'. Check the path, or declare the columns.",
                    subject, path));
  }

  /**
   * A field on a path, whose shape is empty if it holds no objects. A path does not lead through an
   * array.
   */
  private record PathStep(Optional<RowShape> shape) {
    @Nullable PathStep field(String name) {
      if (shape.isEmpty() || shape.get().repeated()) {
        return null;
      }
      RowShape object = shape.get();
      Optional<String> match =
          object.columns().containsKey(name)
              ? Optional.of(name)
              : object.columns().keySet().stream().filter(name::equalsIgnoreCase).findFirst();
      return match.map(found -> new PathStep(object.nested().apply(found))).orElse(null);
    }
  }

  private static Optional<RowShape> shapeOf(
      SchemaText schema, String subject, RegistryClient registry) {
    try {
      return WriterSchemas.compile(SchemaBundle.of(schema, registry::referenced)).shape();
    } catch (HaliteException problem) {
      throw problem.code() == ErrorCode.UNAVAILABLE
          ? problem
          : ErrorCode.INVALID_DEFINITION.error("Subject %s: %s", subject, problem.getMessage());
    }
  }
}
