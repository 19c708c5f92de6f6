package dev.halite.postgres.session;

import dev.halite.config.errors.HaliteException;
import dev.halite.config.errors.SqlState;
import dev.halite.config.settings.Setting;
import dev.halite.postgres.catalog.Viewer;
import dev.halite.postgres.wire.ClientChannel;
import dev.halite.postgres.wire.Message;
import dev.halite.postgres.wire.MessageFramer;
import dev.halite.postgres.wire.MessageWriter;
import dev.halite.postgres.wire.ProtocolViolation;
import java.io.UncheckedIOException;
import java.nio.channels.ClosedChannelException;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * The protocol on one connection. It holds a thread only while {@link #serve} runs, and all its
 * memory counts towards the node's limit for requests.
 */
public final class Conversation {
  private final NodeServices node;
  private final Connections connections;
  private final ClientChannel channel;
  private final Admission.Lease lease;
  private final MessageFramer in;
  private final ServerMessages reply;
  private final Cancellation cancellation;
  private final Login login;
  private final long mostBytes;
  private final Duration stallTime;
  private volatile @Nullable QueryFlow queries;
  private Connections.@Nullable CancelKey key;
  private boolean closed;

  public Conversation(NodeServices node, Connections connections, ClientChannel channel) {
    this.node = node;
    this.connections = connections;
    this.channel = channel;
    this.lease = node.admission().admitWithoutSlot();
    this.in = new MessageFramer(channel, lease.memory());
    this.reply = new ServerMessages(new MessageWriter(channel::write));
    this.cancellation = new Cancellation(in::pollEnded);
    this.login = new Login(node, connections, channel, in, reply);
    this.mostBytes = node.settings().get(Setting.BODY_MAX_BYTES);
    this.stallTime = node.settings().get(Setting.POSTGRES_STALL_TIMEOUT);
  }

  public boolean isLoggedIn() {
    return queries != null;
  }

  /**
   * Answers the messages that have arrived, and returns whether the connection stays open. For one
   * thread at a time.
   */
  public boolean serve() {
    try {
      return answerAll();
    } catch (UncheckedIOException clientHasGone) {
      return false;
    }
  }

  /** The limit on the client's silence from now on, if there is one. For the thread that serves. */
  public @Nullable IdleLimit idleLimit() {
    QueryFlow flow = queries;
    if (flow == null) {
      return null;
    }
    IdleLimit stall =
        flow.holdsRows()
            ? IdleLimit.ofHeldRows(stallTime)
            : in.hasUnreadBytes() ? IdleLimit.ofMessage(stallTime) : null;
    Duration own = flow.idleTimeout();
    return own.isZero() || (stall != null && stallTime.compareTo(own) < 0)
        ? stall
        : IdleLimit.ofTransaction(own);
  }

  /** Tells an idle client why its connection is about to close. Never while {@link #serve} runs. */
  public void dismiss(HaliteException reason) {
    reply.fatal(reason);
  }

  /** What a stopping node tells its clients. */
  public static HaliteException stopping() {
    return SqlState.ADMIN_SHUTDOWN.error(
        "This node is stopping. Connect to another, or try again.");
  }

  /** Stops a running statement, and discards held rows. Any thread may call this. */
  public synchronized void close() {
    closed = true;
    cancellation.request();
    if (key != null) {
      connections.remove(key);
    }
    lease.close();
  }

  private boolean answerAll() {
    try {
      QueryFlow flow = queries;
      if (flow == null || !flow.isCopying()) {
        cancellation.reset();
      }
      for (Message message = next(); message != null; message = next()) {
        if (!answer(message)) {
          return false;
        }
      }
      return !in.hasEnded();
    } catch (ProtocolViolation violation) {
      reply.fatal(SqlState.PROTOCOL_VIOLATION.error("%s", violation.getMessage()));
    } catch (HaliteException refused) {
      reply.fatal(refused);
    }
    return false;
  }

  private @Nullable Message next() {
    return isLoggedIn()
        ? in.next(true, mostBytes)
        : in.next(login.step() == Login.Step.PASSWORD, Login.MOST_BYTES);
  }

  private boolean answer(Message message) {
    QueryFlow flow = queries;
    if (message.type() == 'X') {
      return false;
    } else if (channel.isStopping() && (message.type() == 'Q' || message.type() == 'E')) {
      throw stopping();
    } else if (flow != null) {
      flow.accept(message);
      return true;
    }
    Login.Granted granted = login.accept(message);
    if (granted != null) {
      start(granted);
    }
    return login.step() != Login.Step.CANCELLED;
  }

  private void start(Login.Granted granted) {
    Connections.CancelKey added = register();
    Viewer viewer =
        new Viewer(granted.user(), granted.database(), granted.permissions(), added.processId());
    QueryFlow flow =
        new QueryFlow(
            node,
            new EngineRequests(node, viewer, granted.settings(), cancellation, lease.memory()),
            in,
            reply,
            cancellation,
            lease.memory());
    queries = flow;
    reply.authentication(0);
    reply.out().begin('K').int32(added.processId()).int32(added.secret()).end();
    flow.ready();
  }

  private synchronized Connections.CancelKey register() {
    if (closed) {
      throw new UncheckedIOException(new ClosedChannelException());
    }
    key = connections.add(cancellation::request);
    return key;
  }
}
