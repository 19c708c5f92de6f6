package dev.halite.config.events;

import dev.halite.config.values.Type;

/** An event's value that is read differently depending on the type of its column. */
public sealed interface LogicalValue permits EpochTime, BitString {
  /** The value for a column of this type, before coercion. Throws INVALID_VALUE. */
  Object valueFor(Type column);
}
