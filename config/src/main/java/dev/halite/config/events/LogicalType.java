package dev.halite.config.events;

import dev.halite.config.values.Type;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The meaning of a type of Avro, Kafka Connect or Debezium.
 *
 * @param column the type of a new column for such values
 * @param conversion converts a non-null node from its written form to its logical value; null if
 *     the type needs no conversion. It leaves unchanged Debezium's placeholder, and any node that
 *     does not match the type.
 */
public record LogicalType(Type column, @Nullable UnaryOperator<Object> conversion) {
  /** The node's logical value, or INVALID_VALUE. The caller converts its children first. */
  public @Nullable Object convert(@Nullable Object node) {
    return node == null || conversion == null ? node : conversion.apply(node);
  }
}
