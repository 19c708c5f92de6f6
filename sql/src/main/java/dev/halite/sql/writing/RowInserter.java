package dev.halite.sql.writing;

import dev.halite.config.catalog.Table;
import dev.halite.config.keys.RowIds;
import dev.halite.plan.mutations.Mutation;
import dev.halite.sql.binding.Binder;
import dev.halite.sql.tree.WriteStatement.Insert;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Makes the mutations of an INSERT for rows that come from outside the statement, as those of COPY
 * do.
 */
public final class RowInserter {
  private final Insert insert;
  private final Table table;
  private final Upserts upserts;
  private long count;

  /** The statement names the table and the columns. Its own rows are not read. */
  public RowInserter(Insert insert, Binder binder, Table table, long now) {
    this.insert = insert;
    this.table = table;
    this.upserts =
        new Upserts(
            insert,
            binder,
            table,
            new Mutation.Stamp(now, false),
            () -> RowIds.ofRequest(null, () -> new byte[0], now));
  }

  public Table table() {
    return table;
  }

  /** Takes a value for each column. Throws if one is invalid. */
  public Mutation.Put put(List<@Nullable Object> values) {
    return upserts.put(count++, values::get, column -> insert);
  }
}
