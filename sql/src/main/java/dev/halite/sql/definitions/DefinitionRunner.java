package dev.halite.sql.definitions;

import dev.halite.config.catalog.Catalog;
import dev.halite.config.catalog.CatalogChange;
import dev.halite.config.catalog.Table;
import dev.halite.plan.backend.Backend;
import dev.halite.sql.parsing.TableName;
import dev.halite.sql.requests.StatementRequest;
import dev.halite.sql.requests.StatementResult.Heading;
import dev.halite.sql.tree.DefinitionStatement;
import dev.halite.sql.tree.DefinitionStatement.AlterDatabase;
import dev.halite.sql.tree.DefinitionStatement.AlterIndex;
import dev.halite.sql.tree.DefinitionStatement.AlterSource;
import dev.halite.sql.tree.DefinitionStatement.AlterTable;
import dev.halite.sql.tree.DefinitionStatement.CancelAlteration;
import dev.halite.sql.tree.DefinitionStatement.CancelIndex;
import dev.halite.sql.tree.DefinitionStatement.CreateDatabase;
import dev.halite.sql.tree.DefinitionStatement.CreateIndex;
import dev.halite.sql.tree.DefinitionStatement.CreateSource;
import dev.halite.sql.tree.DefinitionStatement.CreateTable;
import dev.halite.sql.tree.DefinitionStatement.CreateView;
import dev.halite.sql.tree.DefinitionStatement.DropDatabase;
import dev.halite.sql.tree.DefinitionStatement.DropIndex;
import dev.halite.sql.tree.DefinitionStatement.DropSource;
import dev.halite.sql.tree.DefinitionStatement.DropTable;
import dev.halite.sql.tree.DefinitionStatement.DropView;
import dev.halite.sql.tree.DefinitionStatement.ResumeTable;
import java.time.Clock;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;

/** Runs any CREATE, ALTER or DROP. */
public final class DefinitionRunner {
  private final Backend backend;
  private final Clock clock;

  public DefinitionRunner(Backend backend, Clock clock) {
    this.backend = backend;
    this.clock = clock;
  }

  /** Returns once every node sees the change. */
  public void run(DefinitionStatement statement, StatementRequest request) {
    CatalogEditor editor = new CatalogEditor(backend, request);
    SourceStatements sources = new SourceStatements(editor, backend.sources(), request.deadline());
    IndexStatements indexes =
        new IndexStatements(editor, backend.definitions(), clock, request.deadline());
    TableStatements tables =
        new TableStatements(editor, sources, backend.definitions(), clock, request.deadline());
    if (statement instanceof CreateDatabase create) {
      editor.change(catalog -> DatabaseStatements.create(create, catalog, request.permissions()));
    } else if (statement instanceof AlterDatabase alter) {
      editor.change(catalog -> DatabaseStatements.alter(alter, catalog, request.permissions()));
    } else if (statement instanceof DropDatabase drop) {
      editor.change(catalog -> DatabaseStatements.drop(drop, catalog));
    } else if (statement instanceof CreateTable create) {
      editor.change(new TableCreation(editor, sources, create)::decide);
    } else if (statement instanceof CreateView create) {
      new ViewStatements(editor, request, clock).create(create);
    } else if (statement instanceof DropView drop) {
      new ViewStatements(editor, request, clock).drop(drop);
    } else if (statement instanceof AlterTable alter) {
      tables.alter(alter);
    } else if (statement instanceof CancelAlteration cancel) {
      tables.cancel(cancel);
    } else if (statement instanceof ResumeTable resume) {
      backend.definitions().resume(editor.find(resume.table()), request.deadline());
    } else if (statement instanceof DropTable drop) {
      editor.change(catalog -> dropTable(drop, editor.nameOf(drop.table()), catalog));
    } else if (statement instanceof CreateIndex create) {
      indexes.create(create);
    } else if (statement instanceof AlterIndex alter) {
      indexes.alter(alter);
    } else if (statement instanceof DefinitionStatement.SetIndexOptions set) {
      indexes.setOptions(set);
    } else if (statement instanceof CancelIndex cancel) {
      indexes.cancel(cancel);
    } else if (statement instanceof DropIndex drop) {
      indexes.drop(drop);
    } else if (statement instanceof CreateSource create) {
      sources.create(create);
    } else if (statement instanceof AlterSource alter) {
      sources.alter(alter);
    } else {
      sources.drop((DropSource) statement);
    }
  }

  /**
   * Creates a table with the columns of a query, and returns it; empty if IF NOT EXISTS finds one.
   */
  public Optional<Table> createFor(
      CreateTable create, List<Heading> columns, StatementRequest request) {
    CatalogEditor editor = new CatalogEditor(backend, request);
    TableCreation creation =
        new TableCreation(
            editor,
            new SourceStatements(editor, backend.sources(), request.deadline()),
            create,
            columns);
    AtomicBoolean created = new AtomicBoolean();
    Catalog changed =
        editor.change(
            catalog -> {
              Optional<CatalogChange> change = creation.decide(catalog);
              created.set(change.isPresent());
              return change;
            });
    return created.get()
        ? Optional.of(editor.nameOf(create.table()).in(changed))
        : Optional.empty();
  }

  private static Optional<CatalogChange> dropTable(
      DropTable drop, TableName name, Catalog catalog) {
    return drop.ifExists() && name.findIn(catalog).isEmpty()
        ? Optional.empty()
        : Optional.of(new CatalogChange.DropTable(name.in(catalog).id()));
  }
}
