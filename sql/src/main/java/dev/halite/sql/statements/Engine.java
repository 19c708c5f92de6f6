package dev.halite.sql.statements;

import static java.util.Objects.requireNonNull;

import dev.halite.config.catalog.Table;
import dev.halite.config.errors.ErrorCode;
import dev.halite.config.errors.HaliteException;
import dev.halite.config.limits.Budget;
import dev.halite.plan.backend.Backend;
import dev.halite.sql.binding.Binder;
import dev.halite.sql.definitions.DefinitionRunner;
import dev.halite.sql.inspection.InspectionRunner;
import dev.halite.sql.parsing.ParsedStatement;
import dev.halite.sql.parsing.StatementCache;
import dev.halite.sql.parsing.TableName;
import dev.halite.sql.reading.ReadRunner;
import dev.halite.sql.requests.Permissions.Role;
import dev.halite.sql.requests.StatementRequest;
import dev.halite.sql.requests.StatementResult;
import dev.halite.sql.select.Select;
import dev.halite.sql.tree.DefinitionStatement;
import dev.halite.sql.tree.InspectionStatement;
import dev.halite.sql.tree.QueryStatement;
import dev.halite.sql.tree.Statement;
import dev.halite.sql.tree.WriteStatement;
import dev.halite.sql.writing.RowInserter;
import dev.halite.sql.writing.WriteRunner;
import java.time.Clock;
import java.util.List;
import java.util.function.Supplier;

/**
 * Runs SQL. It keeps only syntax trees and rows for later pages between requests, and any number of
 * threads may share it.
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
    return checked(request, this::run);
  }

  /**
   * Binds a statement whose parameters are {@link UnboundParameter}s, and returns the columns of
   * its result, or none. Nothing is run.
   */
  public List<StatementResult.Heading> describe(StatementRequest request) {
    return checked(request, this::describe);
  }

  /** Prepares an INSERT for rows that come later. */
  public RowInserter inserter(StatementRequest request) {
    return checked(
        request,
        (insert, target, tables, same) ->
            new RowInserter(
                (WriteStatement.Insert) insert,
                binder(tables, request),
                tables.open(requireNonNull(target.table())),
                clock.millis()));
  }

  /** What is done with a statement once the caller is known to have the right. */
  private interface Action<T> {
    T apply(
        Statement statement,
        StatementTarget target,
        RequestTables tables,
        StatementRequest request);
  }

  private <T> T checked(StatementRequest request, Action<T> action) {
    ParsedStatement parsed = statements.parse(request.sql(), Budget.of(request.deadline()));
    RequestValidator.check(parsed, request);
    StatementTarget target = StatementTarget.of(parsed.tree(), request.database());
    target.requireAllowed(request.permissions());
    RequestTables tables = new RequestTables(backend, parsed.tree(), request);
    try {
      return action.apply(parsed.tree(), target, tables, request);
    } catch (HaliteException error) {
      throw tables.isAdminOfAll()
              && (parsed.tree() instanceof QueryStatement
                  || request.permissions().allows(Role.ADMIN, target.database()))
          ? error.forAdmin()
          : error;
    }
  }

  private StatementResult run(
      Statement statement, StatementTarget target, RequestTables tables, StatementRequest request) {
    Supplier<Binder> binders = () -> binder(tables, request);
    if (statement instanceof DefinitionStatement.CreateTableAs create) {
      return new TableFromQuery(backend, definitions, writes).run(create, binders, request);
    } else if (statement instanceof DefinitionStatement definition) {
      if (request.fresh() && target.table() != null) {
        target.table().findIn(backend.definitions().current()).ifPresent(tables::awaitFresh);
      }
      definitions.run(definition, request);
      return StatementResult.DONE;
    }
    TableName name = target.table();
    if (name != null
        && (statement instanceof InspectionStatement.ShowCreateView
            || (statement instanceof InspectionStatement.ShowColumns show
                && show.family() == null
                && tables.findView(name) != null))) {
      return inspections.run(
          (InspectionStatement) statement,
          backend.definitions().current().view(name.database(), name.name()),
          binders.get(),
          request);
    }
    Table table = name == null ? null : tables.open(name);
    if (statement instanceof QueryStatement query) {
      return read(query, tables, request);
    } else if (statement instanceof WriteStatement write) {

      Table written =
          backend
              .writes()
              .tableOfRequest(requireNonNull(table), request.requestId(), request.deadline());
      return writes.run(write, binders.get(), written, request);
    }
    return inspections.run((InspectionStatement) statement, table, request);
  }

  private List<StatementResult.Heading> describe(
      Statement statement, StatementTarget target, RequestTables tables, StatementRequest request) {
    if (statement instanceof QueryStatement query) {
      List<StatementResult.Heading> columns =
          Select.headingsOf(binder(tables, request).query(query.query()).columns());
      return query.explain() ? StatementResult.PLAN_COLUMNS : columns;
    } else if (statement instanceof WriteStatement write) {
      WriteRunner.bind(write, binder(tables, request), tables.open(requireNonNull(target.table())));
    }
    return statement instanceof InspectionStatement inspection
        ? InspectionRunner.describe(inspection)
        : List.of();
  }

  private Binder binder(RequestTables tables, StatementRequest request) {
    return new Binder(
        request.params(),
        clock.millis(),
        request.database(),
        tables,
        Budget.of(request.deadline()));
  }

  /** Plans again if one of the query's indexes is dropped or replaced while it runs. */
  private StatementResult read(
      QueryStatement query, RequestTables tables, StatementRequest request) {
    try {
      return reads.run(query, tables, request);
    } catch (HaliteException error) {
      if (error.code() != ErrorCode.NOT_FOUND || !tables.reopenIfChanged()) {
        throw error;
      }
      return read(query, tables, request);
    }
  }
}
