package dev.halite.postgres.session;

import com.google.common.collect.Comparators;
import dev.halite.config.catalog.Catalog;
import dev.halite.config.catalog.StoredView;
import dev.halite.config.catalog.Table;
import dev.halite.config.errors.ErrorCode;
import dev.halite.config.errors.HaliteException;
import dev.halite.config.errors.SqlState;
import dev.halite.config.limits.Budget;
import dev.halite.config.limits.Deadline;
import dev.halite.config.limits.MemoryAccount;
import dev.halite.config.settings.Setting;
import dev.halite.plan.backend.Writes;
import dev.halite.plan.expressions.Expression.Literal;
import dev.halite.postgres.catalog.SystemCatalog;
import dev.halite.postgres.catalog.Viewer;
import dev.halite.postgres.settings.ConnectionSettings;
import dev.halite.postgres.settings.RuntimeParameter;
import dev.halite.postgres.syntax.EngineSql;
import dev.halite.postgres.transactions.Transaction;
import dev.halite.sql.parsing.Names;
import dev.halite.sql.parsing.ParsedStatement;
import dev.halite.sql.parsing.TableName;
import dev.halite.sql.requests.CountRequest;
import dev.halite.sql.requests.StatementRequest;
import dev.halite.sql.requests.StatementResult;
import dev.halite.sql.requests.StatementResult.Heading;
import dev.halite.sql.session.SqlSession;
import dev.halite.sql.session.UnboundParameter;
import dev.halite.sql.writing.RowInserter;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Makes a connection's requests to the engine, with its rights and settings and under the node's
 * limits.
 */
final class EngineRequests {
  static final int PAGE_ROWS = 10_000;
  private static final Duration PAGE_TIME = Duration.ofMinutes(1);

  private final NodeServices node;
  private final Viewer viewer;
  private final Cancellation cancellation;
  private final Transaction transaction;
  private final Duration longestTimeout;
  private final int largestPage;
  private final long queryBytes;
  private long startedNanos;
  private boolean admitted;

  /** Held rows are charged to {@code memory}. */
  EngineRequests(
      NodeServices node,
      Viewer viewer,
      ConnectionSettings settings,
      Cancellation cancellation,
      MemoryAccount memory) {
    this.node = node;
    this.viewer = viewer;
    this.cancellation = cancellation;
    this.longestTimeout = node.settings().get(Setting.QUERY_TIMEOUT_MAX);
    this.largestPage = Math.min(PAGE_ROWS, node.settings().get(Setting.PAGE_ROWS_MAX));
    this.queryBytes = node.admission().queryBytes(node.settings());
    this.transaction =
        new Transaction(node.backend(), node.clock(), settings, memory, queryBytes, this::run);
  }

  Transaction transaction() {
    return transaction;
  }

  long queryBytes() {
    return queryBytes;
  }

  /** Starts the clock of {@code statement_timeout}. */
  void startStatement() {
    startedNanos = System.nanoTime();
    admitted = false;
  }

  Catalog catalog() {
    return node.backend().definitions().lastKnown();
  }

  /** The existing table that a definition names. */
  Optional<Table> targetOf(EngineSql definition) {
    return call(
            definition,
            (lease, deadline) ->
                Optional.ofNullable(
                    ParsedStatement.of(definition.text(), Budget.of(deadline)).tree().table()))
        .flatMap(name -> TableName.of(name, viewer.database()).findIn(catalog()));
  }

  /** For one statement and all its pages. */
  StatementDialect newDialect() {
    ConnectionSettings settings = transaction.settings();
    return new StatementDialect(
        new SystemCatalog(
            viewer,
            () ->
                settings.isOn(RuntimeParameter.ALLOW_STALE)
                    ? catalog()
                    : node.backend().definitions().current(),
            this::columnsOf,
            settings::shown),
        settings.zone());
  }

  /** The parameters are by their number. */
  List<Heading> describe(EngineSql sql, List<UnboundParameter> parameters) {
    return call(
        sql,
        (lease, deadline) ->
            node.engine().describe(request(sql, parameters, newDialect(), 1, null, deadline)));
  }

  RowInserter inserter(EngineSql insert) {
    return call(
        insert,
        (lease, deadline) ->
            node.engine().inserter(request(insert, List.of(), newDialect(), 1, null, deadline)));
  }

  /**
   * Runs a statement for one page. The page's memory stays reserved while {@code sender} runs, but
   * the slot is free.
   */
  StatementResult execute(
      EngineSql sql,
      List<Literal> parameters,
      SqlSession session,
      int rows,
      @Nullable String cursor,
      Consumer<StatementResult> sender) {
    return call(
        sql,
        (lease, deadline) -> {
          StatementResult page =
              node.statements()
                  .apply(
                      request(
                          sql, parameters, session, Math.min(rows, largestPage), cursor, deadline));
          lease.keepOnly(Long.MAX_VALUE);
          sender.accept(page);
          return page;
        });
  }

  void run(Consumer<Deadline> work) {
    boolean unused =
        call(
            EngineSql.generated(""),
            (lease, deadline) -> {
              work.accept(deadline);
              return true;
            });
  }

  /**
   * Only a statement's first request can be refused for want of a slot, so that a stream is never
   * cut short by others.
   */
  private <T> T call(EngineSql sql, BiFunction<Admission.Lease, Deadline, T> work) {
    try (Admission.Lease lease =
        admitted ? node.admission().admitWithoutSlot() : node.admission().admit()) {
      admitted = true;
      return work.apply(lease, deadline().with(lease.memory()));
    } catch (HaliteException error) {
      throw sql.relocate(explained(error));
    }
  }

  private Deadline deadline() {
    Duration limit = transaction.settings().statementTimeout();
    Duration left =
        limit.isZero()
            ? PAGE_TIME
            : Comparators.max(Duration.ZERO, limit.minusNanos(System.nanoTime() - startedNanos));
    Deadline deadline =
        Deadline.after(Comparators.min(left, longestTimeout), cancellation::isRequested);
    deadline.check();
    return deadline;
  }

  /** The engine knows only what was left of the limit, and takes a cancel request for its end. */
  private HaliteException explained(HaliteException error) {
    if (error.code() != ErrorCode.TIMEOUT && error.code() != ErrorCode.UNAVAILABLE) {
      return error;
    }
    ConnectionSettings settings = transaction.settings();
    boolean timedOut =
        error.code() == ErrorCode.TIMEOUT
            && !settings.statementTimeout().isZero()
            && settings.statementTimeout().toNanos() <= System.nanoTime() - startedNanos;
    if (cancellation.isRequested()) {
      return SqlState.QUERY_CANCELED.error(
          "The statement was cancelled. If it was writing, some rows may still be written.");
    }
    return timedOut
        ? SqlState.QUERY_CANCELED.error(
            "The statement did not finish within its statement_timeout of %s. If it was writing,"
                + " some rows may still be written. Narrow it, or raise the limit.",
            settings.get(RuntimeParameter.STATEMENT_TIMEOUT))
        : error;
  }

  private StatementRequest request(
      EngineSql sql,
      List<?> parameters,
      SqlSession session,
      int rows,
      @Nullable String cursor,
      Deadline deadline) {
    ConnectionSettings settings = transaction.settings();
    List<@Nullable Object> byMark = new ArrayList<>(sql.marks().size());
    sql.marks().forEach(number -> byMark.add(parameters.get(number)));
    return new StatementRequest(
        sql.text(),
        byMark,
        viewer.database(),
        cursor == null && settings.isOn(RuntimeParameter.FRESH),
        settings.ack(),
        /* requestId= */ null,
        rows,
        cursor,
        StatementRequest.Scope.GLOBAL,
        settings.isOn(RuntimeParameter.ALLOW_STALE),
        deadline,
        queryBytes,
        viewer.permissions(),
        session,
        CountRequest.NONE);
  }

  /** A view that the token cannot read, or whose tables have changed under it, shows no columns. */
  private List<Heading> columnsOf(StoredView view) {
    try {
      return call(
          EngineSql.generated(""),
          (lease, deadline) ->
              node.engine()
                  .describe(
                      new StatementRequest(
                          "SELECT * FROM " + Names.quoted(view.name()),
                          List.of(),
                          view.database(),
                          /* fresh= */ false,
                          Writes.Ack.VISIBLE,
                          /* requestId= */ null,
                          1,
                          /* cursor= */ null,
                          StatementRequest.Scope.GLOBAL,
                          /* allowStale= */ true,
                          deadline,
                          queryBytes,
                          viewer.permissions())));
    } catch (HaliteException unreadable) {
      if (unreadable.code() == ErrorCode.TIMEOUT || unreadable.code() == ErrorCode.OVERLOADED) {
        throw unreadable;
      }
      return List.of();
    }
  }
}
