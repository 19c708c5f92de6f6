package dev.halite.sql.definitions;

import dev.halite.config.catalog.Table;
import dev.halite.config.columns.Field;
import dev.halite.config.indexes.IndexLayout;
import dev.halite.config.keys.KeyLayout;
import dev.halite.sql.tree.DefinitionStatement.CreateIndex;
import java.util.List;

/** Reads the layout of a sorted index. */
final class SortedLayouts {
  private SortedLayouts() {}

  static IndexLayout.Sorted read(
      Table table, CreateIndex create, IndexClauses clauses, int defaultPartitions) {
    KeyLayout key =
        !create.parts().isEmpty()
            ? KeyLayouts.read(table, create.parts())
            : new KeyLayout(
                null,
                table.visibleColumns().stream()
                    .map(column -> new KeyLayout.Part(column.field(), false))
                    .toList());
    KeyLayout hashed =
        key.hash() != null
            ? key
            : new KeyLayout(
                new KeyLayout.Hash(Integer.SIZE, key.fields().subList(0, 1)), key.parts());
    if (clauses.hash() != null || clauses.time() != null) {
      throw DefinitionChecks.at(
          create,
          "PARTITION BY belongs to a search index. Add USING SEARCH before ON, or partition this"
              + " sorted index by a hash in its key: %s.",
          DefinitionText.key(table, hashed));
    } else if (key.hash() == null && clauses.count() != null) {
      throw DefinitionChecks.at(
          clauses.count(),
          "A sorted index without a hash lives in the partitions of its table. Remove PARTITIONS,"
              + " or write %s.",
          DefinitionText.key(table, hashed));
    }
    List<Field> included =
        clauses.include() == null
            ? List.of()
            : TableFields.distinct(table, clauses.include().fields().names());
    return new IndexLayout.Sorted(
        key,
        included,
        key.hash() == null ? table.partitions() : clauses.partitionsOr(defaultPartitions));
  }
}
