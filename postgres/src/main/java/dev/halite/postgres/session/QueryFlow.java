package dev.halite.postgres.session;

import com.google.common.base.Strings;
import com.google.common.base.Utf8;
import dev.halite.config.errors.ErrorCode;
import dev.halite.config.errors.HaliteException;
import dev.halite.config.errors.SqlState;
import dev.halite.config.limits.MemoryAccount;
import dev.halite.config.settings.Setting;
import dev.halite.postgres.settings.ConnectionSettings;
import dev.halite.postgres.syntax.ClientStatement;
import dev.halite.postgres.syntax.ClientStatements;
import dev.halite.postgres.syntax.EngineSql;
import dev.halite.postgres.transactions.Transaction;
import dev.halite.postgres.wire.Message;
import dev.halite.postgres.wire.MessageFramer;
import dev.halite.postgres.wire.MessageWriter;
import dev.halite.postgres.wire.ProtocolViolation;
import dev.halite.sql.requests.StatementResult.Heading;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * Answers the messages of a client that has logged in: simple queries, extended queries, and the
 * data of a COPY.
 */
final class QueryFlow {
  private static final long TEXT_GROWTH = 4;
  private static final long OBJECT_BYTES = 256;

  private final NodeServices node;
  private final EngineRequests engine;
  private final Transaction transaction;
  private final MessageFramer in;
  private final ServerMessages reply;
  private final MessageWriter out;
  private final Cancellation cancellation;
  private final MemoryAccount memory;
  private final MemoryAccount textMemory;
  private final ClientObjects<PreparedQuery> prepared;
  private final ClientObjects<BoundPortal> portals;
  private final PortalRunner runner;

  /** What remains of a simple query, or null outside one. */
  private @Nullable Deque<ClientStatement> pending;

  /** The text to which an error's position refers. */
  private String source = "";

  private @Nullable CopyReceiver copy;
  private @Nullable ConnectionSettings reported;
  private boolean skipsToSync;

  private record BoundPortal(Portal portal, PreparedQuery query) {}

  QueryFlow(
      NodeServices node,
      EngineRequests engine,
      MessageFramer in,
      ServerMessages reply,
      Cancellation cancellation,
      MemoryAccount memory) {
    this.node = node;
    this.engine = engine;
    this.transaction = engine.transaction();
    this.in = in;
    this.reply = reply;
    this.out = reply.out();
    this.cancellation = cancellation;
    this.memory = memory;
    this.textMemory = memory.child();
    this.prepared =
        new ClientObjects<>(
            "prepared statement",
            SqlState.INVALID_SQL_STATEMENT_NAME,
            SqlState.DUPLICATE_PREPARED_STATEMENT,
            memory,
            engine.queryBytes() / 2);
    this.portals =
        new ClientObjects<>(
            "portal",
            SqlState.INVALID_CURSOR_NAME,
            SqlState.DUPLICATE_CURSOR,
            memory,
            engine.queryBytes() / 2);
    this.runner = new PortalRunner(engine, reply, prepared, portals);
  }

  boolean isCopying() {
    return copy != null;
  }

  boolean holdsRows() {
    return transaction.holdsRows() || (copy != null && copy.holdsData());
  }

  /** The limit that the client has set for the state that the connection is in, or zero. */
  Duration idleTimeout() {
    return transaction.isBlock() && copy == null
        ? transaction.settings().idleInTransactionTimeout()
        : Duration.ZERO;
  }

  /** Throws only what ends the connection. */
  void accept(Message message) {
    try {
      if (copy != null) {
        acceptCopy(copy, message);
      } else {
        dispatch(message);
      }
    } catch (HaliteException error) {
      fail(error, message.type());
    } catch (ProtocolViolation | UncheckedIOException ending) {
      throw ending;
    } catch (RuntimeException | StackOverflowError unexpected) {
      fail(node.incidents().apply(unexpected), message.type());
    }
  }

  /** Tells the client of changed settings, and that it may send its next query. */
  void ready() {
    pending = null;
    source = "";
    textMemory.release();
    if (!transaction.isBlock()) {
      portals.clear();
    }
    transaction.settings().reportSince(reported).forEach(reply::parameterStatus);
    reported = transaction.settings();
    out.begin('Z').int8(transaction.status().letter()).end();
    out.flush();
  }

  private void dispatch(Message message) {
    if ("QPBDECHSFdcf".indexOf(message.type()) < 0) {
      throw new ProtocolViolation(
          "There is no message of type %d. Check the driver.", (int) message.type());
    } else if (skipsToSync && message.type() != 'S') {
      return;
    }
    engine.startStatement();
    switch (message.type()) {
      case 'Q' -> query(message);
      case 'P' -> parse(message);
      case 'B' -> bind(message);
      case 'D' -> describe(isStatement(message), message.text());
      case 'E' -> execute(portals.get(message.text()), message.int32());
      case 'C' -> {
        (isStatement(message) ? prepared : portals).remove(message.text());
        out.empty('3');
      }
      case 'H' -> out.flush();
      case 'S' -> {
        skipsToSync = false;
        endBatch();
      }
      case 'F' ->
          throw SqlState.FEATURE_NOT_SUPPORTED.error(
              "Halite takes no calls of functions outside a query. Use SELECT.");
      default -> {
        // This is the rest of a COPY that has failed.
      }
    }
  }

  private void query(Message message) {
    pending = new ArrayDeque<>();
    prepared.remove("");
    pending.addAll(statementsOf(message.text()));
    message.requireEnd();
    runPending(pending);
  }

  private void runPending(Deque<ClientStatement> statements) {
    while (copy == null && !statements.isEmpty()) {
      ClientStatement statement = statements.remove();
      EngineSql sql = PreparedQuery.sqlOf(statement);
      if (sql != null && sql.parameterCount() > 0) {
        throw SqlState.UNDEFINED_PARAMETER.error(
            "The statement has the parameter $%d, and was sent without values. Use a prepared"
                + " statement.",
            sql.parameterCount());
      }
      engine.startStatement();
      run(
          new Portal(source, statement, List.of(), null, column -> false, engine.newDialect()),
          Long.MAX_VALUE,
          statements.isEmpty());
    }
    if (copy == null) {
      endBatch();
    }
  }

  private void parse(Message message) {
    String name = message.text();
    if (name.isEmpty()) {
      prepared.remove(name);
    }
    String text = message.text();
    List<Integer> oids = new ArrayList<>();
    for (int count = message.uint16(); count > 0; count--) {
      oids.add(message.int32());
    }
    message.requireEnd();
    List<ClientStatement> statements = statementsOf(text);
    if (statements.size() > 1) {
      throw ErrorCode.SYNTAX.error(
          "A prepared statement is one statement. Send the others separately.");
    }
    runner.requireAllowed(statements.get(0));
    PreparedQuery query = new PreparedQuery(text, statements.get(0), oids, engine);
    textMemory.release();
    prepared.add(
        name,
        query,
        TEXT_GROWTH * text.length()
            + OBJECT_BYTES * (1L + query.parameterTypes().size() / 8 + query.columns().size() / 2));
    out.empty('1');
  }

  private void bind(Message message) {
    int bytes = message.remaining();
    String name = message.text();
    PreparedQuery query = prepared.get(message.text());
    source = query.source();
    runner.requireAllowed(query.statement());
    query.refresh(engine);
    StatementDialect dialect = engine.newDialect();
    BindMessage bound = BindMessage.read(message, query, dialect.format());
    Portal portal =
        new Portal(
            source,
            query.statement(),
            bound.parameters(),
            query.columns(),
            bound.binaryColumns(),
            dialect);
    portals.add(
        name,
        new BoundPortal(portal, query),
        TEXT_GROWTH * bytes + OBJECT_BYTES * (1L + bound.parameters().size() / 4));
    out.empty('2');
  }

  private void describe(boolean isStatement, String name) {
    PreparedQuery query = isStatement ? prepared.get(name) : portals.get(name).query();
    if (isStatement) {
      source = query.source();
      query.refresh(engine);
      out.begin('t').int16(query.parameterTypes().size());
      query.parameterTypes().forEach(type -> out.int32(type.oid()));
      out.end();
    }
    List<Heading> columns = isStatement ? query.columns() : portals.get(name).portal().columns;
    if (columns == null || columns.isEmpty()) {
      out.empty('n');
    } else {
      reply.rowDescription(
          columns, isStatement ? column -> false : portals.get(name).portal().binary);
    }
    query.announce();
  }

  private void execute(BoundPortal bound, int mostRows) {
    source = bound.portal().source;
    if (!bound.portal().started) {
      bound.query().requireAnnounced();
    }
    run(bound.portal(), mostRows > 0 ? mostRows : Long.MAX_VALUE, in.isNext('S'));
  }

  private void run(Portal portal, long mostRows, boolean lastOfBatch) {
    runner.requireAllowed(portal.statement);
    if (portal.statement instanceof ClientStatement.CopyIn statement) {
      runner.requireWritable();
      copy =
          new CopyReceiver(
              statement,
              engine,
              portal.dialect.format(),
              node.settings().get(Setting.BODY_MAX_BYTES),
              memory.child());
      reply.copyResponse('G', copy.columnCount());
      out.flush();
    } else {
      runner.run(portal, mostRows, lastOfBatch);
    }
  }

  private void acceptCopy(CopyReceiver receiver, Message message) {
    switch (message.type()) {
      case 'd' -> receiver.accept(message.rest());
      case 'c' -> {
        reply.complete("COPY " + receiver.finish());
        endCopy(receiver);
        if (pending != null) {
          runPending(pending);
        }
      }
      case 'f' ->
          throw SqlState.QUERY_CANCELED.error("The client ended the COPY: %.200s", message.text());
      case 'H', 'S' -> {
        // Drivers send these before they know that the statement is a COPY.
      }
      default ->
          throw new ProtocolViolation(
              "A message of type %d came during a COPY. End the COPY first.", (int) message.type());
    }
  }

  private void endCopy(CopyReceiver receiver) {
    receiver.close();
    copy = null;
  }

  private void endBatch() {
    if (!transaction.isBlock()) {
      transaction.commit();
    }
    ready();
  }

  private void fail(HaliteException error, char messageType) {
    StringJoiner lasting = new StringJoiner(" ");
    if (copy != null) {
      if (copy.written() > 0) {
        lasting.add("Rows that this COPY wrote, and that stay: " + copy.written() + ".");
      }
      endCopy(copy);
    }
    if (!transaction.isBlock() && transaction.applied() > 0) {
      lasting.add(
          "Earlier statements that were applied, and stay so: " + transaction.applied() + ".");
    }
    transaction.fail();
    cancellation.reset();
    reply.error(error, source, Strings.emptyToNull(lasting.toString()));
    if (pending != null || messageType == 'S' || messageType == 'F') {
      ready();
    } else {
      skipsToSync = true;
      out.flush();
    }
  }

  private List<ClientStatement> statementsOf(String text) {
    long most = node.settings().get(Setting.SQL_MAX_BYTES);
    if (Utf8.encodedLength(text) > most) {
      throw ErrorCode.LIMIT_EXCEEDED.error(
          "The statement is longer than the %d bytes of sql.max.bytes. Send large values as"
              + " parameters, or use COPY.",
          most);
    }
    source = text;
    textMemory.claim(TEXT_GROWTH * text.length());
    return ClientStatements.parse(text, textMemory);
  }

  private static boolean isStatement(Message message) {
    int kind = message.int8();
    if (kind != 'S' && kind != 'P') {
      throw new ProtocolViolation(
          "A message names neither a statement nor a portal. Check the driver.");
    }
    return kind == 'S';
  }
}
