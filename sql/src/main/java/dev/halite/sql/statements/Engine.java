package dev.halite.sql.statements;

import static java.util.Objects.requireNonNull;

import dev.halite.config.catalog.Table;
import dev.halite.config.errors.ErrorCode;
import dev.halite.config.errors.HaliteException;
import dev.halite.config.limits.Budget;
import dev.halite.plan.backend.Backend;
import dev.halite.sql.binding.Binder;
import dev.halite.sql.definitions.DefinitionRunner;
import dev.halite.sql.execution.SelectRunner;
import dev.halite.sql.inspection.InspectionRunner;
import dev.halite.sql.parsing.ParsedStatement;
import dev.halite.sql.parsing.StatementCache;
import dev.halite.sql.parsing.TableName;
import dev.halite.sql.reading.ReadRunner;
import dev.halite.sql.requests.Permissions.Role;
import dev.halite.sql.requests.StatementRequest;
import dev.halite.sql.requests.StatementResult;
import dev.halite.sql.tree.DefinitionStatement;
import dev.halite.sql.tree.DefinitionStatement.AlterSource;
import dev.halite.sql.tree.DefinitionStatement.CancelAlteration;
import dev.halite.sql.tree.InspectionStatement;
import dev.halite.sql.tree.InspectionStatement.ShowAlterations;
import dev.halite.sql.tree.InspectionStatement.ShowPausedRecords;
import dev.halite.sql.tree.InspectionStatement.ShowRejects;
import dev.halite.sql.tree.InspectionStatement.ShowSources;
import dev.halite.sql.tree.QueryStatement;
import dev.halite.sql.tree.Statement;
import dev.halite.sql.tree.WriteStatement;
import dev.halite.sql.writing.WriteRunner;
import java.time.Clock;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * Runs SQL. It keeps only syntax trees between requests, and any number of threads may share it.
 */
public final class Engine {
  private final StatementCache statements = new StatementCache();
  private final Backend backend;
  private final Clock clock;
  private final ReadRunner reads;
  private final DefinitionRunner definitions;
  private final WriteRunner writes;
  private final InspectionRunner inspections;

  public Engine(Backend backend, Clock clock) {
    this.backend = backend;
    this.clock = clock;
    this.reads = new ReadRunner(backend.partitions(), clock);
    this.definitions = new DefinitionRunner(backend, clock);
    this.writes = new WriteRunner(backend.writes(), reads, clock);
    this.inspections = new InspectionRunner(backend, reads, clock);
  }

  /** Runs one statement. Every error that the user can correct is a HaliteException. */
  public StatementResult execute(StatementRequest request) {
    ParsedStatement parsed = statements.parse(request.sql(), Budget.of(request.deadline()));
    RequestValidator.check(parsed, request);
    StatementTarget target = StatementTarget.of(parsed.tree(), request.database());
    target.requireAllowed(request.permissions());
    try {
      return run(parsed.tree(), target, request);
    } catch (HaliteException error) {
      throw request.permissions().allows(Role.ADMIN, target.database()) ? error.forAdmin() : error;
    }
  }

  private StatementResult run(
      Statement statement, StatementTarget target, StatementRequest request) {
    if (statement instanceof DefinitionStatement definition) {
      if (request.fresh() && target.table() != null) {
        target
            .table()
            .findIn(backend.definitions().current())
            .ifPresent(table -> awaitFresh(table, statement, request));
      }
      definitions.run(definition, request);
      return StatementResult.DONE;
    }
    Table table = target.table() == null ? null : open(target.table(), statement, request);
    if (statement instanceof QueryStatement query) {
      return read(query, table == null ? null : tableOfCursor(table, request), request);
    } else if (statement instanceof WriteStatement write) {
      Binder binder = new Binder(request.params(), clock.millis(), Budget.of(request.deadline()));
      Table written =
          backend
              .writes()
              .tableOfRequest(requireNonNull(table), request.requestId(), request.deadline());
      return writes.run(write, binder, written, request);
    }
    return inspections.run((InspectionStatement) statement, table, request);
  }

  /** Later pages of a query come from the table that gave the first, even once that is retired. */
  private Table tableOfCursor(Table table, StatementRequest request) {
    OptionalLong id = SelectRunner.tableOf(request.cursor());
    return id.isEmpty() || id.getAsLong() == table.id()
        ? table
        : backend
            .definitions()
            .lastKnown()
            .findTable(id.getAsLong())
            .filter(old -> old.isRetired() && old.lineageId() == table.lineageId())
            .orElse(table);
  }

  /** Plans again if the query's index is dropped or replaced while it runs. */
  private StatementResult read(
      QueryStatement query, @Nullable Table table, StatementRequest request) {
    try {
      return reads.run(query, table, request);
    } catch (HaliteException error) {
      Table latest =
          table == null || error.code() != ErrorCode.NOT_FOUND
              ? null
              : backend
                  .definitions()
                  .lastKnown()
                  .findCurrent(table)
                  .filter(now -> now.version() > table.version())
                  .orElse(null);
      if (latest == null) {
        throw error;
      }
      return read(query, latest, request);
    }
  }

  /** The table is looked up again after waiting, since its sources may have added columns. */
  private Table open(TableName name, Statement statement, StatementRequest request) {
    if (request.fresh()) {
      awaitFresh(name.in(backend.definitions().current()), statement, request);
    }
    Table table =
        name.in(
            request.allowStale()
                ? backend.definitions().lastKnown()
                : backend.definitions().current());
    return table.isSealed() && !request.allowStale() && !(statement instanceof ShowAlterations)
        ? backend.definitions().open(table.database(), table.name(), request.deadline())
        : table;
  }

  /** Statements that inspect or alter a paused source must not fail because it is paused. */
  private void awaitFresh(Table table, Statement statement, StatementRequest request) {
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
}
