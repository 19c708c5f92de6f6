package dev.halite.serdes.schemas;

import dev.halite.config.errors.ErrorCode;
import dev.halite.serdes.avro.AvroSchemas;
import dev.halite.serdes.jsonschema.JsonSchemaReader;
import dev.halite.serdes.protobuf.ProtobufSchema;
import dev.halite.serdes.registry.SchemaBundle;
import dev.halite.serdes.registry.SchemaText;
import dev.halite.serdes.registry.WriterSchema;
import java.util.List;

/** Compiles a schema by its type. */
public final class WriterSchemas {
  public static final List<String> TYPES =
      List.of(SchemaText.AVRO, SchemaText.JSON, SchemaText.PROTOBUF);

  private WriterSchemas() {}

  /** Throws INVALID_VALUE or LIMIT_EXCEEDED. */
  public static WriterSchema compile(SchemaBundle bundle) {
    return switch (bundle.root().type()) {
      case SchemaText.AVRO -> AvroSchemas.compile(bundle);
      case SchemaText.PROTOBUF -> new ProtobufSchema(bundle);
      case SchemaText.JSON -> new JsonSchemaReader(bundle);
      default ->
          throw ErrorCode.INVALID_VALUE.error(
              "Its schema is of type %.20s, and only these are read: %s.",
              bundle.root().type(), String.join(", ", TYPES));
    };
  }
}
