package dev.halite.serdes.schemas;

import dev.halite.config.errors.ErrorCode;
import dev.halite.config.errors.HaliteException;
import dev.halite.config.sources.SourceOptions;
import dev.halite.config.sources.SourceOptions.Envelope;
import dev.halite.config.values.Type;
import dev.halite.serdes.events.EventPath;
import dev.halite.serdes.registry.RegistryClient;
import dev.halite.serdes.registry.SchemaBundle;
import dev.halite.serdes.registry.SchemaText;
import dev.halite.serdes.registry.WriterSchema.RowShape;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A table's columns, from the newest schemas of its topic's subjects. */
public final class InferredColumns {
  private InferredColumns() {}

  /**
   * The fields that only the key has, then those of the rows: the value, what is at VALUE_PATH, or
   * a Debezium row.
   */
  public static Map<String, Type> of(SourceOptions options, RegistryClient registry) {
    String subject = options.topic() + "-value";
    SchemaText latest =
        registry
            .latest(subject)
            .orElseThrow(
                () ->
                    ErrorCode.INVALID_DEFINITION.error(
                        "The registry has no subject %s to infer columns from. Register the schema,"
                            + " produce a record, or declare the columns.",
                        subject));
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
    Map<String, Type> fields = value.columns();
    Map<String, Type> columns = new LinkedHashMap<>();
    if (options.keyFormat().usesRegistry() || options.detectsKeySchemas()) {
      String keySubject = options.topic() + "-key";
      registry
          .latest(keySubject)
          .flatMap(key -> shapeOf(key, keySubject, registry))
          .filter(key -> !key.repeated())
          .ifPresent(key -> columns.putAll(key.columns()));
      columns.keySet().removeIf(name -> fields.keySet().stream().anyMatch(name::equalsIgnoreCase));
    }
    columns.putAll(fields);
    if (options.envelope() != Envelope.NONE) {
      // A table with this column would keep deleted rows, and mark them.
      columns.remove("__deleted");
    }
    return columns;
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
