package dev.halite.serdes.registry;

import dev.halite.config.values.Type;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A registered schema of any type, compiled into a reader of the records that it wrote.
 * Thread-safe.
 */
public interface WriterSchema {
  /**
   * Reads a payload into a tree, whose objects carry the column types of their fields. Throws
   * INVALID_VALUE or LIMIT_EXCEEDED.
   *
   * @param afterId the bytes that follow the schema's id. This is the same buffer as {@code
   *     payload} unless the id came in a header.
   * @param payload wraps a whole array, and is positioned at the first byte to read
   */
  @Nullable Object read(ByteBuffer afterId, ByteBuffer payload);

  /**
   * The fields of the records; empty if they are not objects. Throws INVALID_VALUE if the schema
   * alone does not tell.
   */
  Optional<RowShape> shape();

  /**
   * The fields of an object.
   *
   * @param columns their names and column types, in order
   * @param nested gives the shape of a field; empty if it is missing or is not an object
   */
  record RowShape(Map<String, Type> columns, Function<String, Optional<RowShape>> nested) {}
}
