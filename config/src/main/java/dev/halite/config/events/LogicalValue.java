package dev.halite.config.events;

import dev.halite.config.values.Type;

/** A node that columns of different types read differently. */
public sealed interface LogicalValue permits EpochTime, BitString {
  /** The value for a column of this type, before coercion. Throws INVALID_VALUE. */
  Object valueFor(Type column);
}
