package dev.halite.sql.statements;

import dev.halite.config.catalog.Catalog;
import dev.halite.config.catalog.StoredView;
import dev.halite.config.catalog.Table;
import dev.halite.plan.backend.Backend;
import dev.halite.sql.binding.TableResolver;
import dev.halite.sql.paging.PageCursor;
import dev.halite.sql.parsing.TableName;
import dev.halite.sql.requests.Permissions.Role;
import dev.halite.sql.requests.StatementRequest;
import dev.halite.sql.session.SqlSession;
import dev.halite.sql.tree.DefinitionStatement.AlterSource;
import dev.halite.sql.tree.DefinitionStatement.CancelAlteration;
import dev.halite.sql.tree.InspectionStatement.ShowAlterations;
import dev.halite.sql.tree.InspectionStatement.ShowPausedRecords;
import dev.halite.sql.tree.InspectionStatement.ShowRejects;
import dev.halite.sql.tree.InspectionStatement.ShowSources;
import dev.halite.sql.tree.QueryStatement;
import dev.halite.sql.tree.Statement;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Opens the tables of one request, each once, with the caller's rights and after the wait that
 * {@code fresh} asks for.
 */
final class RequestTables implements TableResolver {
  private final Backend backend;
  private final Statement statement;
  private final StatementRequest request;
  private final Map<TableName, Table> opened = new LinkedHashMap<>();
  private final Set<String> databases = new HashSet<>();
  private @Nullable Catalog catalog;

  RequestTables(Backend backend, Statement statement, StatementRequest request) {
    this.backend = backend;
    this.statement = statement;
    this.request = request;
  }

  @Override
  public Table table(TableName name) {
    request.permissions().require(Role.READ, name.database());
    Table table = opened.get(name);
    if (table == null) {
      table = ofCursor(open(name));
      request.session().beforeReading(table);
      opened.put(name, table);
    }
    return table;
  }

  @Override
  public @Nullable StoredView findView(TableName name) {
    request.permissions().require(Role.READ, name.database());
    return catalog().findView(name.database(), name.name()).orElse(null);
  }

  @Override
  public SqlSession session() {
    return request.session();
  }

  /** The table is looked up again after waiting, since its sources may have added columns. */
  Table open(TableName name) {
    databases.add(name.database());
    if (request.fresh()) {
      awaitFresh(name.in(catalog()));
      catalog = null;
    }
    Table table = name.in(catalog());
    return table.isSealed() && !request.allowStale() && !(statement instanceof ShowAlterations)
        ? backend.definitions().open(table.database(), table.name(), request.deadline())
        : table;
  }

  /** Statements that inspect or alter a paused source must not fail because it is paused. */
  void awaitFresh(Table table) {
    databases.add(table.database());
    if (statement instanceof ShowSources
        || statement instanceof ShowAlterations
        || statement instanceof CancelAlteration
        || statement instanceof ShowRejects
        || statement instanceof ShowPausedRecords
        || statement instanceof AlterSource) {
      backend.sources().awaitHandled(table, request.deadline());
    } else {
      backend.partitions().awaitFresh(table, request.deadline());
    }
  }

  /**
   * Whether the caller is an admin wherever the statement has read, and so may see why a source
   * stopped.
   */
  boolean isAdminOfAll() {
    return databases.stream()
        .allMatch(database -> request.permissions().allows(Role.ADMIN, database));
  }

  /**
   * Takes the latest definitions if a table has changed since it was opened, as when its index is
   * dropped, and returns whether so.
   */
  boolean reopenIfChanged() {
    Catalog latest = backend.definitions().lastKnown();
    boolean changed =
        opened.values().stream()
            .anyMatch(
                table ->
                    latest
                        .findCurrent(table)
                        .filter(now -> now.version() > table.version())
                        .isPresent());
    if (changed) {
      opened.replaceAll((name, table) -> latest.findCurrent(table).orElse(table));
    }
    return changed;
  }

  private Catalog catalog() {
    if (catalog == null) {
      catalog =
          request.allowStale()
              ? backend.definitions().lastKnown()
              : backend.definitions().current();
    }
    return catalog;
  }

  /** Later pages of a query come from the table that gave the first, even once that is retired. */
  private Table ofCursor(Table table) {
    long id =
        request.cursor() == null || !(statement instanceof QueryStatement)
            ? table.id()
            : PageCursor.decode(request.cursor()).tableId();
    return id == table.id()
        ? table
        : backend
            .definitions()
            .lastKnown()
            .findTable(id)
            .filter(old -> old.isRetired() && old.lineageId() == table.lineageId())
            .orElse(table);
  }
}
