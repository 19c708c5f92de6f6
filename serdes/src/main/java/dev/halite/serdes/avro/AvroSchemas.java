package dev.halite.serdes.avro;

import dev.halite.config.errors.ErrorCode;
import dev.halite.serdes.registry.SchemaBundle;
import dev.halite.serdes.registry.WriterSchema;
import dev.halite.serdes.registry.WriterSchema.RowShape;
import java.nio.ByteBuffer;
import java.util.Optional;
import org.apache.avro.NameValidator;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** Parses registered Avro schemas, as leniently as the registries that accepted them. */
public final class AvroSchemas {
  private AvroSchemas() {}

  /** Throws INVALID_VALUE. */
  public static Schema parse(SchemaBundle bundle) {
    Schema.Parser parser =
        new Schema.Parser(NameValidator.NO_VALIDATION).setValidateDefaults(false);
    try {
      bundle.referenced().values().forEach(parser::parse);
      return parser.parse(bundle.root().text());
    } catch (RuntimeException invalid) {
      // Avro reports a bad schema through several unrelated classes.
      throw ErrorCode.INVALID_VALUE.error(
          "Its schema is not valid Avro: %.300s", invalid.getMessage());
    }
  }

  /** Throws INVALID_VALUE. */
  public static WriterSchema compile(SchemaBundle bundle) {
    Schema schema = parse(bundle);
    return new Compiled(schema, new TreeReader(schema));
  }

  private record Compiled(Schema schema, TreeReader reader) implements WriterSchema {
    @Override
    public @Nullable Object read(ByteBuffer afterId, ByteBuffer payload) {
      return reader.read(payload.array(), payload.arrayOffset() + payload.position());
    }

    @Override
    public Optional<RowShape> shape() {
      return shapeOf(schema);
    }
  }

  private static Optional<RowShape> shapeOf(Schema declared) {
    Schema schema = AvroTypes.withoutNull(declared);
    if (schema.getType() == Schema.Type.ARRAY) {
      return shapeOf(schema.getElementType()).flatMap(RowShape::inArray);
    } else if (schema.getType() != Schema.Type.RECORD) {
      return Optional.empty();
    }
    return Optional.of(
        new RowShape(
            AvroTypes.columnsOf(schema),
            name ->
                Optional.ofNullable(schema.getField(name))
                    .flatMap(field -> shapeOf(field.schema()))));
  }
}
