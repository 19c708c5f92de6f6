package dev.halite.sql.definitions;

import dev.halite.config.catalog.Catalog;
import dev.halite.config.catalog.CatalogChange;
import dev.halite.config.errors.ErrorCode;
import dev.halite.plan.backend.Backend;
import dev.halite.sql.grammar.SqlParser.AlterIndexContext;
import dev.halite.sql.grammar.SqlParser.AlterSourceContext;
import dev.halite.sql.grammar.SqlParser.AlterTableContext;
import dev.halite.sql.grammar.SqlParser.CreateDatabaseContext;
import dev.halite.sql.grammar.SqlParser.CreateIndexContext;
import dev.halite.sql.grammar.SqlParser.CreateSourceContext;
import dev.halite.sql.grammar.SqlParser.CreateTableContext;
import dev.halite.sql.grammar.SqlParser.DefinitionContext;
import dev.halite.sql.grammar.SqlParser.DropDatabaseContext;
import dev.halite.sql.grammar.SqlParser.DropIndexContext;
import dev.halite.sql.grammar.SqlParser.DropSourceContext;
import dev.halite.sql.grammar.SqlParser.DropTableContext;
import dev.halite.sql.grammar.SqlParser.ResumeTableContext;
import dev.halite.sql.parsing.Names;
import dev.halite.sql.parsing.TableName;
import dev.halite.sql.requests.StatementRequest;
import java.time.Clock;
import java.util.Optional;

/** Runs any CREATE, ALTER or DROP. */
public final class DefinitionRunner {
  private final Backend backend;
  private final Clock clock;

  public DefinitionRunner(Backend backend, Clock clock) {
    this.backend = backend;
    this.clock = clock;
  }

  /** Returns once every node sees the change. */
  public void run(DefinitionContext statement, StatementRequest request) {
    CatalogEditor editor = new CatalogEditor(backend, request);
    SourceStatements sources = new SourceStatements(editor, backend.sources(), request.deadline());
    IndexStatements indexes =
        new IndexStatements(editor, backend.definitions(), clock, request.deadline());
    if (statement instanceof CreateDatabaseContext create) {
      editor.change(catalog -> createDatabase(create, catalog));
    } else if (statement instanceof DropDatabaseContext drop) {
      editor.change(catalog -> dropDatabase(drop, catalog));
    } else if (statement instanceof CreateTableContext create) {
      editor.change(catalog -> new TableCreation(editor, sources, create).decide(catalog));
    } else if (statement instanceof AlterTableContext alter) {
      editor.edit(
          alter.tableName(),
          (catalog, table) ->
              new TableAlteration(sources, catalog, table).apply(alter.alteration()));
    } else if (statement instanceof ResumeTableContext resume) {
      backend.definitions().resume(editor.find(resume.tableName()), request.deadline());
    } else if (statement instanceof DropTableContext drop) {
      editor.change(catalog -> dropTable(drop, editor.nameOf(drop.tableName()), catalog));
    } else if (statement instanceof CreateIndexContext create) {
      indexes.create(create);
    } else if (statement instanceof AlterIndexContext alter) {
      indexes.alter(alter);
    } else if (statement instanceof DropIndexContext drop) {
      indexes.drop(drop);
    } else if (statement instanceof CreateSourceContext create) {
      sources.create(create);
    } else if (statement instanceof AlterSourceContext alter) {
      sources.alter(alter);
    } else {
      sources.drop((DropSourceContext) statement);
    }
  }

  private static Optional<CatalogChange> createDatabase(
      CreateDatabaseContext create, Catalog catalog) {
    String name = DefinitionChecks.newName(create.name());
    if (name.equalsIgnoreCase(Catalog.RESTORE_DATABASE)) {
      throw DefinitionChecks.at(
          create.name(), "The name %s is kept for halite restore. Choose another.", name);
    } else if (catalog.findDatabase(name).isEmpty()) {
      return Optional.of(new CatalogChange.CreateDatabase(name));
    } else if (create.ifNotExists() != null) {
      return Optional.empty();
    }
    throw ErrorCode.ALREADY_EXISTS.error(
        "Database %s already exists. Choose another name, or add IF NOT EXISTS.", name);
  }

  private static Optional<CatalogChange> dropDatabase(DropDatabaseContext drop, Catalog catalog) {
    String name = Names.of(drop.name());
    if (name.equalsIgnoreCase(Catalog.DEFAULT_DATABASE)) {
      throw DefinitionChecks.at(
          drop.name(), "The default database always exists. Drop its tables instead.");
    } else if (drop.ifExists() != null && catalog.findDatabase(name).isEmpty()) {
      return Optional.empty();
    }
    return Optional.of(new CatalogChange.DropDatabase(catalog.database(name)));
  }

  private static Optional<CatalogChange> dropTable(
      DropTableContext drop, TableName name, Catalog catalog) {
    return drop.ifExists() != null && name.findIn(catalog).isEmpty()
        ? Optional.empty()
        : Optional.of(new CatalogChange.DropTable(name.in(catalog).id()));
  }
}
