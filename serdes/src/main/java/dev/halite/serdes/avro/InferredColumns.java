package dev.halite.serdes.avro;

import dev.halite.config.errors.ErrorCode;
import dev.halite.config.errors.HaliteException;
import dev.halite.config.sources.SourceOptions;
import dev.halite.config.sources.SourceOptions.Envelope;
import dev.halite.config.values.Type;
import dev.halite.serdes.registry.RegistryClient;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.avro.Schema;

/** A table's columns, from the newest schemas of its topic's subjects. */
public final class InferredColumns {
  private InferredColumns() {}

  /** The fields that only the key has, then those of the value or of its Debezium row. */
  public static Map<String, Type> of(SourceOptions options, RegistryClient registry) {
    String subject = options.topic() + "-value";
    Schema value =
        latest(subject, registry)
            .orElseThrow(
                () ->
                    ErrorCode.INVALID_DEFINITION.error(
                        "The registry has no subject %s to infer columns from. Register the"
                            + " schema, produce a record, or declare the columns.",
                        subject));
    if (options.envelope() == Envelope.DEBEZIUM
        || (options.envelope() == Envelope.AUTO && isEnvelope(value))) {
      Schema.Field after = isRecord(value) ? value.getField("after") : null;
      if (after == null) {
        throw ErrorCode.INVALID_DEFINITION.error(
            "Subject %s has no field named after, so it is not a Debezium envelope. Leave out"
                + " ENVELOPE.",
            subject);
      }
      value = AvroTypes.withoutNull(after.schema());
    }
    if (!isRecord(value)) {
      throw ErrorCode.INVALID_DEFINITION.error(
          "Subject %s describes a %s, and columns are inferred from a record. Declare them.",
          subject, value.getType().getName());
    }
    Map<String, Type> fields = AvroTypes.columnsOf(value);
    Map<String, Type> columns = new LinkedHashMap<>();
    if (options.keyFormat() == SourceOptions.Format.AVRO) {
      latest(options.topic() + "-key", registry)
          .filter(InferredColumns::isRecord)
          .ifPresent(key -> columns.putAll(AvroTypes.columnsOf(key)));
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
  private static boolean isEnvelope(Schema value) {
    return isRecord(value)
        && value.getField("op") != null
        && Stream.of("before", "after", "source")
            .map(value::getField)
            .allMatch(field -> field != null && isRecord(AvroTypes.withoutNull(field.schema())));
  }

  private static boolean isRecord(Schema schema) {
    return schema.getType() == Schema.Type.RECORD;
  }

  private static Optional<Schema> latest(String subject, RegistryClient registry) {
    try {
      return registry
          .latest(subject)
          .map(schema -> AvroTypes.withoutNull(AvroSchemas.parse(schema, registry::referenced)));
    } catch (HaliteException problem) {
      throw problem.code() == ErrorCode.UNAVAILABLE
          ? problem
          : ErrorCode.INVALID_DEFINITION.error("Subject %s: %s", subject, problem.getMessage());
    }
  }
}
