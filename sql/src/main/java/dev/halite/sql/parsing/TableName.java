package dev.halite.sql.parsing;

import dev.halite.config.catalog.Catalog;
import dev.halite.config.catalog.Table;
import dev.halite.sql.tree.Identifier;
import dev.halite.sql.tree.QualifiedName;
import java.util.Optional;

/** A table as a statement names it, which need not exist. */
public record TableName(String database, String name) {
  public static TableName of(QualifiedName name, String defaultDatabase) {
    Identifier database = name.database();
    return new TableName(
        database == null ? defaultDatabase : database.value(), name.name().value());
  }

  /** Returns the table, or throws NOT_FOUND. */
  public Table in(Catalog catalog) {
    return catalog.table(database, name);
  }

  public Optional<Table> findIn(Catalog catalog) {
    return catalog.findTable(database, name);
  }
}
