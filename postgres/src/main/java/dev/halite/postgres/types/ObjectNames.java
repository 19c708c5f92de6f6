package dev.halite.postgres.types;

import com.google.common.primitives.Longs;
import dev.halite.config.errors.SqlState;
import java.util.Map;
import java.util.Optional;

/**
 * Translates between the OIDs of a type such as {@code regclass} and the names of their objects.
 */
public interface ObjectNames {
  /** The name of each object of that type. */
  Map<Long, String> namesOf(PgType type);

  /** The OID of the object with this name, which may be quoted and have a schema. */
  Optional<Long> find(PgType type, String name);

  /** As {@link #find}, where digits stand for themselves and a missing object is an error. */
  default long oidOf(PgType type, String name) {
    Long number = Longs.tryParse(name.strip());
    if (number != null) {
      return number;
    }
    SqlState state =
        type.is(PgType.REGCLASS) ? SqlState.UNDEFINED_TABLE : SqlState.UNDEFINED_OBJECT;
    return find(type, name)
        .orElseThrow(
            () -> state.error("There is no %s named %s. Check the spelling.", type.name(), name));
  }
}
