package dev.halite.postgres.session;

import dev.halite.config.errors.SqlState;
import dev.halite.postgres.settings.RuntimeParameter;
import dev.halite.postgres.syntax.ClientStatement;
import dev.halite.postgres.syntax.ClientStatement.Effect;
import dev.halite.postgres.syntax.ClientStatement.ForEngine;
import dev.halite.postgres.transactions.Transaction;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Runs the statement of a portal, and sends its result. */
final class PortalRunner {
  private final EngineRequests engine;
  private final Transaction transaction;
  private final ServerMessages reply;
  private final RowSender rows;
  private final ClientObjects<?> prepared;
  private final ClientObjects<?> portals;

  PortalRunner(
      EngineRequests engine,
      ServerMessages reply,
      ClientObjects<?> prepared,
      ClientObjects<?> portals) {
    this.engine = engine;
    this.transaction = engine.transaction();
    this.reply = reply;
    this.rows = new RowSender(engine, reply);
    this.prepared = prepared;
    this.portals = portals;
  }

  /** A failed block takes only what ends it. */
  void requireAllowed(ClientStatement statement) {
    if (!(statement instanceof ClientStatement.Commit
        || statement instanceof ClientStatement.Rollback
        || statement instanceof ClientStatement.Empty)) {
      transaction.requireUsable();
    }
  }

  void requireWritable() {
    if (transaction.settings().isOn(RuntimeParameter.TRANSACTION_READ_ONLY)) {
      throw SqlState.READ_ONLY_SQL_TRANSACTION.error(
          "This transaction is read-only. Write in one that is READ WRITE.");
    }
  }

  /**
   * Runs anything but COPY FROM. A query stops after {@code mostRows}, and goes on at the next
   * call.
   */
  void run(Portal portal, long mostRows, boolean lastOfBatch) {
    ClientStatement statement = portal.statement;
    boolean repeated = portal.started;
    portal.started = true;
    if (statement instanceof ClientStatement.Empty) {
      reply.out().empty('I');
    } else if (statement instanceof ForEngine query && query.effect() == Effect.READ) {
      long count =
          repeated && portal.cursor == null ? 0 : rows.sendRows(portal, query.sql(), mostRows);
      if (portal.cursor != null) {
        reply.out().empty('s');
      } else {
        reply.complete(query.tag().equals("SELECT") ? "SELECT " + count : query.tag());
      }
    } else if (repeated) {
      throw SqlState.NOT_IN_PREREQUISITE_STATE.error(
          "This portal has run already. Bind the statement again.");
    } else if (statement instanceof ClientStatement.CopyOut copy) {
      reply.complete("COPY " + rows.sendCopy(portal, copy));
    } else {
      reply.complete(
          statement instanceof ForEngine write
              ? write(portal, write, lastOfBatch)
              : control(statement));
    }
  }

  private String write(Portal portal, ForEngine write, boolean lastOfBatch) {
    requireWritable();
    if (write.effect() == Effect.INSERT) {
      portal.dialect.writeTo(transaction.inserts(lastOfBatch));
    } else if (write.effect() == Effect.CHANGE_ROWS) {
      transaction.beforeChangingRows();
    } else {
      engine.targetOf(write.sql()).ifPresent(transaction::beforeUsing);
    }
    portal.dialect.guardReads(transaction::beforeUsing);
    Long affected =
        engine
            .execute(write.sql(), portal.parameters, portal.dialect, 1, null, result -> {})
            .affected();
    if (write.effect() != Effect.INSERT) {
      transaction.noteApplied();
    }
    return affected == null
        ? write.tag()
        : (write.effect() == Effect.DEFINE ? "SELECT" : write.tag()) + " " + affected;
  }

  /** Returns the statement's tag. */
  private String control(ClientStatement statement) {
    if (statement instanceof ClientStatement.Begin begin) {
      if (transaction.isBlock()) {
        rows.warn(SqlState.ACTIVE_SQL_TRANSACTION.text(), "A transaction is already open.");
      }
      assign(begin.modes(), true);
      transaction.begin();
      return begin.tag();
    } else if (statement instanceof ClientStatement.Rollback rollback
        && rollback.savepoint() != null) {
      transaction.rollbackTo(rollback.savepoint());
      return "ROLLBACK";
    } else if (statement instanceof ClientStatement.Commit
        || statement instanceof ClientStatement.Rollback) {
      return end(
          statement instanceof ClientStatement.Commit
              && transaction.status() != Transaction.Status.FAILED);
    } else if (statement instanceof ClientStatement.Savepoint savepoint) {
      transaction.savepoint(savepoint.name());
      return "SAVEPOINT";
    } else if (statement instanceof ClientStatement.Release release) {
      transaction.release(release.savepoint());
      return "RELEASE";
    } else if (statement instanceof ClientStatement.Assign assign) {
      if (assign.local() && !transaction.isBlock()) {
        rows.warn(
            SqlState.NO_ACTIVE_SQL_TRANSACTION.text(),
            "No transaction is open, so this setting ends with the message that sent it.");
      }
      assign(assign.values(), assign.local());
      return assign.tag();
    } else if (statement instanceof ClientStatement.Deallocate deallocate) {
      return deallocate(deallocate.name());
    }
    transaction.change(transaction.settings().reset());
    return statement instanceof ClientStatement.DiscardAll ? discardAll() : "RESET";
  }

  private String end(boolean commits) {
    if (!transaction.isBlock()) {
      rows.warn(SqlState.NO_ACTIVE_SQL_TRANSACTION.text(), "No transaction is open.");
    }
    portals.clear();
    if (commits) {
      transaction.commit();
    } else {
      transaction.rollback();
    }
    return commits ? "COMMIT" : "ROLLBACK";
  }

  private void assign(Map<String, @Nullable String> values, boolean local) {
    values.forEach(
        (name, value) -> transaction.change(transaction.settings().with(name, value, local)));
  }

  private String deallocate(@Nullable String name) {
    if (name == null) {
      prepared.clear();
      return "DEALLOCATE ALL";
    }
    prepared.get(name);
    prepared.remove(name);
    return "DEALLOCATE";
  }

  private String discardAll() {
    if (transaction.isBlock()) {
      throw SqlState.ACTIVE_SQL_TRANSACTION.error(
          "DISCARD ALL cannot run in a transaction. End that first.");
    }
    prepared.clear();
    portals.clear();
    return "DISCARD ALL";
  }
}
