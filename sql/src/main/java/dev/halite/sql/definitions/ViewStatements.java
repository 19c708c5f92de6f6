package dev.halite.sql.definitions;

import dev.halite.config.catalog.Catalog;
import dev.halite.config.catalog.CatalogChange;
import dev.halite.config.catalog.StoredView;
import dev.halite.config.catalog.Table;
import dev.halite.config.errors.ErrorCode;
import dev.halite.config.errors.SqlState;
import dev.halite.config.limits.Budget;
import dev.halite.sql.binding.Binder;
import dev.halite.sql.binding.TableResolver;
import dev.halite.sql.parsing.TableName;
import dev.halite.sql.requests.Permissions;
import dev.halite.sql.requests.StatementRequest;
import dev.halite.sql.select.Select.Selected;
import dev.halite.sql.tree.DefinitionStatement.CreateView;
import dev.halite.sql.tree.DefinitionStatement.DropView;
import java.time.Clock;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Runs CREATE VIEW and DROP VIEW. */
record ViewStatements(CatalogEditor editor, StatementRequest request, Clock clock) {
  private static final int LONGEST_QUERY = 100_000;

  void create(CreateView create) {
    String name = DefinitionChecks.newName(create.table().name());
    if (create.orReplace() && create.ifNotExists()) {
      throw DefinitionChecks.at(
          create, "OR REPLACE and IF NOT EXISTS contradict each other. Keep one.");
    } else if (create.queryText().length() > LONGEST_QUERY) {
      throw ErrorCode.LIMIT_EXCEEDED.error(
          "The query of view %s has more than %,d characters. Split it into several views.",
          name, LONGEST_QUERY);
    }
    List<String> columns = create.columns().stream().map(DefinitionChecks::newName).toList();
    editor.change(
        catalog -> {
          StoredView view =
              new StoredView(
                  catalog.database(editor.nameOf(create.table()).database()),
                  name,
                  columns,
                  create.queryText());
          if (catalog.findTable(view.database(), name).isPresent()) {
            throw SqlState.DUPLICATE_TABLE.error(
                "Database %s already has a table %s. Choose another name for the view.",
                view.database(), name);
          } else if (!create.orReplace() && catalog.findView(view.database(), name).isPresent()) {
            if (create.ifNotExists()) {
              return Optional.empty();
            }
            throw SqlState.DUPLICATE_TABLE.error(
                "Database %s already has a view %s. Choose another name, or add OR REPLACE.",
                view.database(), name);
          }
          CatalogChange change = new CatalogChange.PutView(view);
          check(create, view, catalog.apply(change, clock.millis()));
          return Optional.of(change);
        });
  }

  void drop(DropView drop) {
    TableName name = editor.nameOf(drop.table());
    editor.change(
        catalog ->
            drop.ifExists() && catalog.findView(name.database(), name.name()).isEmpty()
                ? Optional.empty()
                : Optional.of(
                    new CatalogChange.DropView(
                        name.database(), catalog.view(name.database(), name.name()).name())));
  }

  /**
   * Binds the query in the catalog that will hold the view, which shows whether it would read
   * itself.
   */
  private void check(CreateView create, StoredView view, Catalog next) {
    TableResolver tables =
        new TableResolver() {
          @Override
          public Table table(TableName name) {
            request.permissions().require(Permissions.Role.READ, name.database());
            return name.in(next);
          }

          @Override
          public @Nullable StoredView findView(TableName name) {
            request.permissions().require(Permissions.Role.READ, name.database());
            return next.findView(name.database(), name.name()).orElse(null);
          }
        };
    Binder binder =
        new Binder(
            List.of(), clock.millis(), view.database(), tables, Budget.of(request.deadline()));
    Set<String> names = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    for (Selected column : binder.definition(create.query()).withNames(view.columns()).columns()) {
      if (!names.add(column.name())) {
        throw DefinitionChecks.at(
            create.query(),
            "View %s would have two columns named %s. Rename one with AS.",
            view.name(),
            column.name());
      }
    }
  }
}
