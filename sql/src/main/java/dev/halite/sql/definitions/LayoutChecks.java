package dev.halite.sql.definitions;

import static java.util.Objects.requireNonNull;

import dev.halite.config.catalog.Catalog;
import dev.halite.config.catalog.LayoutChange;
import dev.halite.config.catalog.Table;
import dev.halite.config.columns.Field;
import dev.halite.config.errors.ErrorCode;
import dev.halite.config.errors.HaliteException;
import dev.halite.config.indexes.Index;
import dev.halite.config.indexes.IndexLayout;
import dev.halite.config.indexes.TimePartitioning;
import dev.halite.config.keys.RowIds;
import dev.halite.config.sources.Source;
import dev.halite.config.values.Type;
import dev.halite.sql.parsing.Names;
import java.util.concurrent.TimeUnit;

/** Refuses a change of layout that the table's definition, or its present state, rules out. */
final class LayoutChecks {
  private LayoutChecks() {}

  static HaliteException alreadyChanging(Table table) {
    return ErrorCode.INVALID_DEFINITION.error(
        "Table %s is still being changed by %s. Wait until SHOW ALTERATIONS says DONE%s.",
        table.name(),
        requireNonNull(table.change()).statement(),
        table.isChanging(LayoutChange.Phase::isCopying)
            ? ", or run ALTER TABLE " + Names.quoted(table.name()) + " CANCEL"
            : "");
  }

  /**
   * Whether a shadow can follow an edit of its table: one of sources, or one that adds or widens
   * columns, as a sink does.
   */
  static boolean canFollow(Table old, Table edited) {
    return edited
            .withSources(old.sources())
            .equals(old.withFields(edited.columns(), old.families()))
        && old.columns().stream()
            .allMatch(
                column ->
                    edited
                        .findColumn(column.name())
                        .filter(now -> now.id() == column.id())
                        .isPresent());
  }

  static void requireIdle(Table table, Catalog catalog) {
    catalog.logs().requireRunning(table);
    if (table.isChanging(LayoutChange.Phase::isRunning)) {
      throw alreadyChanging(table);
    }
    for (Index index : table.indexes()) {
      if (index.latest().state() == Index.State.BUILDING) {
        throw ErrorCode.INVALID_DEFINITION.error(
            "Index %s of table %s is being built, so the table cannot be copied yet. Wait until"
                + " SHOW INDEX gives its progress as 1.",
            index.name(), table.name());
      }
    }
  }

  static void check(Table table, Table shadow, LayoutChange change) {
    for (Field field : change.key().fields()) {
      checkKeyColumn(table, shadow, change, field);
    }
    if (change.retyping() != null) {
      checkNewType(table, change.retyping().column(), change.retyping().type());
    }
    if (!change.keepsKeyColumnsOf(table)) {
      checkUnderOtherKey(table, shadow);
    }
  }

  private static void checkKeyColumn(Table table, Table shadow, LayoutChange change, Field field) {
    KeyLayouts.requirePrimaryKeyType(shadow, field);
    if (table.isKeyless()
        && table.key().positionOf(field) >= 0
        && (change.retypes(field) || !change.key().equals(table.key()))) {
      throw ErrorCode.INVALID_DEFINITION.error(
          "%s is the hidden id of the rows of %s, and keeps its type and its place. Choose declared"
              + " columns.",
          RowIds.COLUMN, table.name());
    } else if (field.equals(table.options().versionColumn())) {
      throw ErrorCode.INVALID_DEFINITION.error(
          "%s is the VERSION_COLUMN of %s, and a key column never changes. Leave it out of the"
              + " key.",
          table.nameOf(field), table.name());
    }
  }

  private static void checkNewType(Table table, Field column, Type type) {
    String name = table.nameOf(column);
    if (column.equals(table.options().ttlColumn()) && !TimePartitioningReader.holdsTime(type)) {
      throw ErrorCode.INVALID_DEFINITION.error(
          "%s is the TTL_COLUMN of %s, so it cannot be %s. Choose a TIMESTAMP, a DATE or a BIGINT.",
          name, table.name(), type);
    } else if (column.equals(table.options().versionColumn())
        && (type.equals(Type.BOOLEAN) || type.equals(Type.JSON))) {
      throw ErrorCode.INVALID_DEFINITION.error(
          "%s is the VERSION_COLUMN of %s, so it cannot be %s. Choose a type whose values grow.",
          name, table.name(), type);
    }
    for (Index index : table.indexes()) {
      TimePartitioning time = index.layout().time();
      boolean losesTime =
          time != null
              && time.field().equals(column)
              && !(type.equals(Type.BIGINT)
                  || (TimePartitioningReader.holdsTime(type)
                      && time.unit() == TimeUnit.MILLISECONDS));
      boolean losesText =
          type.kind() != Type.Kind.VARCHAR
              && index.layout() instanceof IndexLayout.Search search
              && search.columns().stream()
                  .anyMatch(each -> each.field().equals(column) && each.analyzer() != null);
      if (losesTime || losesText) {
        throw ErrorCode.INVALID_DEFINITION.error(
            "Index %s %s %s, which it cannot do with a %s. First replace or drop the index.",
            index.name(),
            losesTime ? "has time partitions by" : "searches the words of",
            name,
            type);
      }
    }
  }

  private static void checkUnderOtherKey(Table table, Table shadow) {
    for (Index index : table.indexes()) {
      if (!index.layout().fields().stream().allMatch(shadow::has)) {
        throw ErrorCode.INVALID_DEFINITION.error(
            "Index %s holds %s, which a table with a primary key does not have. First replace or"
                + " drop the index.",
            index.name(), RowIds.COLUMN);
      }
    }
    boolean linkable =
        table.key().fields().stream()
            .map(table::typeOf)
            .allMatch(type -> type.isInteger() || type.kind() == Type.Kind.VARCHAR);
    for (Source source : table.sources()) {
      if (source.isMirror() && !source.traits().linked() && !linkable) {
        throw ErrorCode.INVALID_DEFINITION.error(
            "Source %s mirrors a database, and finds its rows under another key only if the present"
                + " key is made of integer or VARCHAR columns. Mirror the topic into a new table"
                + " with that key.",
            source.name());
      }
    }
  }
}
