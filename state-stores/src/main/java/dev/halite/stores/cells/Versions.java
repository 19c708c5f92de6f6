package dev.halite.stores.cells;

import dev.halite.config.columns.Field;
import dev.halite.config.values.Values;
import dev.halite.plan.mutations.Mutation;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The values of a table's VERSION_COLUMN. */
public final class Versions {
  private Versions() {}

  /** The value that the cells write to the version column, or null. */
  public static @Nullable Object in(List<Mutation.Cell> cells, @Nullable Field versionColumn) {
    Object version = null;
    for (Mutation.Cell cell : cells) {
      if (cell.field().equals(versionColumn)) {
        version = cell.value();
      }
    }
    return version;
  }

  public static @Nullable Object of(Mutation.Write write, @Nullable Field versionColumn) {
    return write instanceof Mutation.Put put
        ? in(put.cells(), versionColumn)
        : ((Mutation.Delete) write).version();
  }

  /**
   * Whether a version is below the stored one. False if either is null, or if their types cannot be
   * compared, which happens after VERSION_COLUMN has been changed.
   */
  public static boolean isLower(@Nullable Object version, @Nullable Object stored) {
    return version != null
        && stored != null
        && (version instanceof Number
            ? stored instanceof Number
            : version.getClass() == stored.getClass())
        && Values.compare(version, stored) < 0;
  }
}
