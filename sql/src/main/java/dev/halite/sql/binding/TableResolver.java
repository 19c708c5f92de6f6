package dev.halite.sql.binding;

import dev.halite.config.catalog.StoredView;
import dev.halite.config.catalog.Table;
import dev.halite.sql.parsing.TableName;
import dev.halite.sql.session.SqlSession;
import org.jspecify.annotations.Nullable;

/** Finds what a statement reads. */
public interface TableResolver {
  /** For expressions that can hold no subquery. */
  TableResolver NONE =
      name -> {
        throw new IllegalStateException("No table can be read here.");
      };

  /**
   * Returns the table. Throws FORBIDDEN if the caller may not read its database, and else NOT_FOUND
   * if there is none.
   */
  Table table(TableName name);

  /** The view of that name, or null. Throws FORBIDDEN as {@link #table} does. */
  default @Nullable StoredView findView(TableName name) {
    return null;
  }

  default SqlSession session() {
    return SqlSession.NONE;
  }
}
