package dev.halite.config.events;

import dev.halite.config.values.Type;

/** A node that columns of different types read differently. */
public sealed interface LogicalValue permits EpochTime, BitString {
  /** What a column of this type takes, before it is made to fit; or INVALID_VALUE. */
  Object valueFor(Type column);
}
