package dev.halite.sql.definitions;

import java.util.List;
import java.util.Optional;

/** The values of the option PLACEMENT. */
enum PoolChoice {
  SHARED,
  OWN;

  static final String OPTION = "PLACEMENT";

  static PoolChoice of(boolean ownPool) {
    return ownPool ? OWN : SHARED;
  }

  /** Whether the options ask for a pool of the object's own; empty if they do not say. */
  static Optional<Boolean> isOwnIn(Options options) {
    return options.choice(OPTION, List.of(values())).map(OWN::equals);
  }
}
