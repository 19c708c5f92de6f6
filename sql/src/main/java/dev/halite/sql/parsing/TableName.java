package dev.halite.sql.parsing;

import dev.halite.config.catalog.Catalog;
import dev.halite.config.catalog.Table;
import dev.halite.sql.grammar.SqlParser.TableNameContext;
import java.util.Optional;

/** A table as a statement names it, which need not exist. */
public record TableName(String database, String name) {
  public static TableName of(TableNameContext name, String defaultDatabase) {
    return new TableName(
        name.database == null ? defaultDatabase : Names.of(name.database), Names.of(name.table));
  }

  /** The table, or NOT_FOUND. */
  public Table in(Catalog catalog) {
    return catalog.table(database, name);
  }

  public Optional<Table> findIn(Catalog catalog) {
    return catalog.findTable(database, name);
  }
}
