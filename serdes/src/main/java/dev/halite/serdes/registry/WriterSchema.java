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

  /** As {@link #read}, for a record's value, which unlike a key may be several JSON lines. */
  default @Nullable Object readValue(ByteBuffer afterId, ByteBuffer payload) {
    return read(afterId, payload);
  }

  /**
   * The fields of the records; empty if they are neither objects nor arrays of objects. Throws
   * INVALID_VALUE if the schema alone does not tell.
   */
  Optional<RowShape> shape();

  /**
   * The fields of an object.
   *
   * @param columns their names and column types, in order
   * @param nested gives the shape of a field; empty if it is missing, or is neither an object nor
   *     an array of objects
   * @param repeated whether the object is the item of an array
   */
  record RowShape(
      Map<String, Type> columns, Function<String, Optional<RowShape>> nested, boolean repeated) {
    public RowShape(Map<String, Type> columns, Function<String, Optional<RowShape>> nested) {
      this(columns, nested, false);
    }

    /** The shape of an array of these; empty if that would be an array of arrays. */
    public Optional<RowShape> inArray() {
      return repeated ? Optional.empty() : Optional.of(new RowShape(columns, nested, true));
    }

    /** The shape of a field that holds one object. */
    public Optional<RowShape> objectAt(String name) {
      return nested.apply(name).filter(shape -> !shape.repeated());
    }
  }
}
