package dev.halite.sql.definitions;

import com.google.common.primitives.Ints;
import dev.halite.config.catalog.Catalog;
import dev.halite.config.catalog.IndexUpgrades;
import dev.halite.config.catalog.Table;
import dev.halite.config.errors.ErrorCode;
import dev.halite.config.errors.HaliteException;
import dev.halite.config.errors.SqlState;
import dev.halite.config.indexes.Index;
import dev.halite.config.indexes.Index.State;
import dev.halite.config.indexes.IndexLayout;
import dev.halite.config.keys.Placement;
import dev.halite.config.limits.Deadline;
import dev.halite.plan.backend.Definitions;
import dev.halite.sql.parsing.Names;
import dev.halite.sql.tree.DefinitionStatement.AlterIndex;
import dev.halite.sql.tree.DefinitionStatement.CancelIndex;
import dev.halite.sql.tree.DefinitionStatement.CreateIndex;
import dev.halite.sql.tree.DefinitionStatement.DropIndex;
import dev.halite.sql.tree.DefinitionStatement.SetIndexOptions;
import java.time.Clock;
import java.util.List;

/** Runs CREATE, ALTER and DROP INDEX, for every kind of index. */
final class IndexStatements {
  private static final int PARTITIONS_PER_NODE = 2;

  private final CatalogEditor editor;
  private final Definitions definitions;
  private final Clock clock;
  private final Deadline deadline;

  IndexStatements(CatalogEditor editor, Definitions definitions, Clock clock, Deadline deadline) {
    this.editor = editor;
    this.definitions = definitions;
    this.clock = clock;
    this.deadline = deadline;
  }

  void create(CreateIndex create) {
    if (create.unique()) {
      throw DefinitionChecks.at(
          create,
          "Only a primary key is unique: an index cannot refuse a row. Write CREATE INDEX, without"
              + " UNIQUE.");
    } else if (create.orReplace() && create.ifNotExists()) {
      throw DefinitionChecks.at(
          create,
          "OR REPLACE changes an existing index, and IF NOT EXISTS keeps it. Write one of them.");
    }
    String name = DefinitionChecks.newName(create.name());
    IndexClauses clauses = IndexClauses.of(create);
    Table changed =
        editor.edit(
            create.table(),
            (catalog, table) -> {
              if (table.findIndex(name).isEmpty()) {
                Index index = declaredIndex(catalog, table, name, create, clauses);
                return table.withIndexes(ListEdits.plus(table.indexes(), index));
              } else if (create.orReplace()) {
                Index old = ownIndex(table, name);
                Index next = declaredIndex(catalog, table, old.name(), create, clauses);
                return table.withIndexes(
                    ListEdits.replacing(table.indexes(), old, replaced(old, next)));
              } else if (create.ifNotExists()) {
                return table;
              }
              throw SqlState.DUPLICATE_TABLE.error(
                  "Table %s already has an index %s. Choose another name, or write CREATE OR"
                      + " REPLACE INDEX or IF NOT EXISTS.",
                  table.name(), name);
            });
    if (!clauses.async()) {
      awaitBuilt(changed, name);
    }
  }

  void alter(AlterIndex alter) {
    String name = alter.name().value();
    Table changed =
        editor.edit(
            alter.table(),
            (catalog, table) -> {
              Index old = ownIndex(table, name);
              return table.withIndexes(
                  ListEdits.replacing(table.indexes(), old, altered(catalog, old, alter)));
            });
    if (!alter.async() && (alter.goal() == null || !changed.index(name).isFilled())) {
      awaitBuilt(changed, name);
    }
  }

  void setOptions(SetIndexOptions set) {
    String synonyms =
        SearchLayouts.synonyms(new Options(set.options(), List.of(SearchLayouts.SYNONYMS)));
    editor.edit(
        set.table(),
        (catalog, table) -> {
          Index index = ownIndex(table, set.name().value());
          SearchLayouts.checkHasText(index.latest().layout(), set);
          return table.withIndexes(
              ListEdits.replacing(table.indexes(), index, index.withSynonyms(synonyms)));
        });
  }

  void cancel(CancelIndex cancel) {
    editor.edit(
        cancel.table(),
        (catalog, table) -> {
          Index index = ownIndex(table, cancel.name().value());
          if (index.successor().isEmpty() || IndexUpgrades.isUpgrading(table, index)) {
            throw DefinitionChecks.at(
                cancel,
                "No statement is replacing index %s, which is %s, so there is nothing to cancel."
                    + " DROP INDEX ends a first build.",
                index.name(),
                index.state());
          }
          return table.withIndexes(
              ListEdits.replacing(table.indexes(), index, index.withTwin(null)));
        });
  }

  void drop(DropIndex drop) {
    String name = drop.name().value();
    editor.edit(
        drop.table(),
        (catalog, table) ->
            drop.ifExists() && table.findIndex(name).isEmpty()
                ? table
                : table.withIndexes(ListEdits.minus(table.indexes(), ownIndex(table, name))));
  }

  private static Index ownIndex(Table table, String name) {
    Index index = table.index(name);
    if (table.options().documents() != null && name.startsWith("_")) {
      throw ErrorCode.INVALID_DEFINITION.error(
          "Index %s belongs to the document database %s. Change it through /cloudant.",
          index.name(), table.name());
    }
    return index;
  }

  private Index declaredIndex(
      Catalog catalog, Table table, String name, CreateIndex create, IndexClauses clauses) {
    Index index = emptyIndex(catalog, name, clauses.goal(), layout(table, create, clauses));
    if (clauses.options().has(SearchLayouts.SYNONYMS)) {
      SearchLayouts.checkHasText(index.layout(), create);
    }
    boolean ownPool = PoolChoice.isOwnIn(clauses.options()).orElse(false);
    if (ownPool && !index.isRepartitioned()) {
      throw clauses
          .options()
          .refusal(
              PoolChoice.OPTION,
              "Index %s is stored with its table's rows, so it has the table's PLACEMENT. Leave the"
                  + " option out, or start its key with a hash.",
              name);
    }
    return index.withOwnPool(ownPool);
  }

  private IndexLayout layout(Table table, CreateIndex create, IndexClauses clauses) {
    int defaultPartitions =
        Ints.constrainToRange(
            PARTITIONS_PER_NODE * definitions.liveNodes(),
            PARTITIONS_PER_NODE,
            Placement.MAX_PARTITIONS);
    return !create.search()
        ? SortedLayouts.read(table, create, clauses, defaultPartitions)
        : SearchLayouts.read(table, create, clauses, defaultPartitions, clock.millis());
  }

  private static Index altered(Catalog catalog, Index old, AlterIndex alter) {
    State goal = alter.goal();
    if (goal == null) {
      Index latest = old.latest();
      return replaced(
          old,
          emptyIndex(
                  catalog,
                  old.name(),
                  old.isMaintained() ? latest.goal() : State.ACTIVE,
                  latest.layout())
              .withOwnPool(latest.ownPool()));
    } else if (goal == State.DISABLED || old.isFilled()) {
      return old.switchedTo(goal);
    }
    return old.isMaintained()
        ? old.buildingTo(goal)
        : emptyIndex(catalog, old.name(), goal, old.layout()).withOwnPool(old.ownPool());
  }

  /** A filled index goes on answering until the new one is filled too. */
  private static Index replaced(Index old, Index next) {
    return old.isFilled() && next.isMaintained() ? old.withTwin(next) : next;
  }

  /** An index without entries, under an id that no stored entry has. */
  private static Index emptyIndex(Catalog catalog, String name, State goal, IndexLayout layout) {
    return new Index(
        catalog.newId(), name, goal == State.DISABLED ? goal : State.BUILDING, goal, layout);
  }

  private void awaitBuilt(Table table, String name) {
    Index index = table.index(name).latest();
    if (index.state() != State.BUILDING) {
      return;
    }
    try {
      definitions.awaitBuilt(table, index, deadline);
    } catch (HaliteException error) {
      if (error.code() != ErrorCode.TIMEOUT) {
        throw error;
      }
      throw ErrorCode.TIMEOUT.error(
          "Index %s exists, but was not filled within the time limit. It goes on building: SHOW"
              + " INDEX FROM %s gives its progress.",
          index.name(), Names.quoted(table.name()));
    }
    Index now =
        definitions
            .current()
            .findTable(table.id())
            .flatMap(latest -> latest.findIndex(name))
            .orElse(null);
    if (now != null
        && now.id() == table.index(name).id()
        && now.id() != index.id()
        && now.successor().isEmpty()) {
      throw ErrorCode.LIMIT_EXCEEDED.error(
          "Index %s of table %s was not replaced, and is as it was. Unless a statement cancelled"
              + " that, a row is too large for the new index: SHOW REJECTS FROM %s names the row.",
          name, table.name(), Names.quoted(table.name()));
    }
  }
}
