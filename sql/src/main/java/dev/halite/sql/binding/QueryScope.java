package dev.halite.sql.binding;

import dev.halite.sql.tree.Query;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a query can name.
 *
 * @param database where tables without a database are looked for
 * @param commonTables those of every WITH around the query, innermost first
 */
record QueryScope(NameScope columns, String database, List<CommonTable> commonTables) {
  /** A query of WITH. It is bound anew wherever it is read, in the scope of its definition. */
  record CommonTable(Query.CommonTable definition, QueryScope scope) {}

  QueryScope with(Namespace from) {
    return with(columns.with(from));
  }

  QueryScope with(NameScope newColumns) {
    return new QueryScope(newColumns, database, commonTables);
  }

  QueryScope with(Query.CommonTable definition) {
    List<CommonTable> tables = new ArrayList<>(commonTables);
    tables.add(0, new CommonTable(definition, this));
    return new QueryScope(columns, database, tables);
  }

  @Nullable CommonTable findCommonTable(String name) {
    for (CommonTable table : commonTables) {
      if (table.definition().alias().name().value().equalsIgnoreCase(name)) {
        return table;
      }
    }
    return null;
  }
}
