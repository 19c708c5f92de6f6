package dev.halite.postgres.listener;

import static java.util.Objects.requireNonNull;

import dev.halite.config.errors.HaliteException;
import dev.halite.postgres.session.Conversation;
import dev.halite.postgres.session.IdleLimit;
import dev.halite.postgres.wire.ClientChannel;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.NetworkChannel;
import java.nio.channels.SelectableChannel;
import java.time.Duration;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.function.Supplier;
import javax.net.ssl.SSLEngine;
import org.eclipse.jetty.io.AbstractConnection;
import org.eclipse.jetty.io.Connection;
import org.eclipse.jetty.io.EndPoint;
import org.eclipse.jetty.io.ssl.SslConnection;
import org.eclipse.jetty.server.Connector;
import org.eclipse.jetty.util.Blocker;
import org.eclipse.jetty.util.BufferUtil;
import org.eclipse.jetty.util.ssl.SslContextFactory;
import org.eclipse.jetty.util.thread.Scheduler;
import org.jspecify.annotations.Nullable;

/** Runs a conversation on Jetty's threads whenever its client has sent something. */
final class JettyChannel implements ClientChannel {

  private final Connector connector;
  private final EndPoint socket;
  private final Linger linger;
  private SslContextFactory.@Nullable Server unusedTls;
  private volatile EndPoint endPoint;
  private ByteBuffer detected = BufferUtil.EMPTY_BUFFER;
  private boolean startsTls;

  private volatile boolean writing;
  private volatile boolean lastReadHadBytes;

  JettyChannel(
      Connector connector, EndPoint socket, SslContextFactory.@Nullable Server tls, Linger linger) {
    this.linger = linger;
    this.connector = connector;
    this.socket = socket;
    this.endPoint = socket;
    this.unusedTls = tls;
  }

  /** {@code stallTime} is how long the client may leave the node's bytes unread. */
  Connection open(
      Function<ClientChannel, Conversation> conversations, Duration loginTime, Duration stallTime) {
    Conversation conversation = conversations.apply(this);
    socket.setIdleTimeout(stallTime.toMillis());
    keepAlive();
    Scheduler.Task loginLimit =
        connector
            .getScheduler()
            .schedule(
                () -> {
                  if (!conversation.isLoggedIn()) {
                    socket.close();
                  }
                },
                loginTime);
    return new Reader(socket, conversation, loginLimit);
  }

  @Override
  public int read(byte[] into, int offset, int length) {
    if (detected.hasRemaining()) {
      int count = Math.min(length, detected.remaining());
      detected.get(into, offset, count);
      return count;
    }
    try {
      int count = endPoint.fill(ByteBuffer.wrap(into, offset, length).slice().limit(0));
      lastReadHadBytes = count > 0;
      return count;
    } catch (IOException reset) {
      return -1;
    }
  }

  @Override
  public void write(byte[] bytes, int length) {
    writing = true;
    try (Blocker.Callback sent = Blocker.callback()) {
      endPoint.write(sent, ByteBuffer.wrap(bytes, 0, length));
      sent.block();
    } catch (IOException clientHasGone) {
      throw new UncheckedIOException(clientHasGone);
    } finally {
      writing = false;
    }
  }

  @Override
  public boolean awaitsTls() {
    return unusedTls != null;
  }

  @Override
  public void startTls() {
    startsTls = true;
  }

  @Override
  public boolean isStopping() {
    return connector.isShutdown();
  }

  /**
   * An idle connection has no time limit, so only the system's probes find a client that vanished.
   */
  private void keepAlive() {
    try {
      if (socket.getTransport() instanceof NetworkChannel network) {
        network.setOption(StandardSocketOptions.SO_KEEPALIVE, true);
      }
    } catch (IOException closed) {
      socket.close(closed);
    }
  }

  /** Jetty's connection on the socket, and later a second one inside TLS. */
  private final class Reader extends AbstractConnection
      implements Connection.UpgradeTo, Linger.Client {
    private final Conversation conversation;
    private final Scheduler.Task loginLimit;
    private volatile boolean replaced;
    private long lastServedNanos;

    /** Held by the thread that serves or dismisses the client. */
    private final Object turn = new Object();

    /**
     * Counts the times that the client was served, so that a late timer can tell that it is late.
     */
    private final AtomicLong served = new AtomicLong();

    private volatile Scheduler.@Nullable Task idleTimer;

    Reader(EndPoint source, Conversation conversation, Scheduler.Task loginLimit) {
      super(source, connector.getExecutor());
      this.conversation = conversation;
      this.loginLimit = loginLimit;
    }

    @Override
    public void onUpgradeTo(ByteBuffer bytes) {
      detected = bytes;
    }

    @Override
    public void onOpen() {
      super.onOpen();
      getExecutor().execute(this::onFillable);
    }

    @Override
    public void onFillable() {
      boolean open = false;
      try {
        synchronized (turn) {
          cancelIdleTimer();
          open = getEndPoint().isOpen() && serveUntilIdle();
          if (open) {
            startIdleTimer();
          }
        }
      } finally {
        if (!open) {
          getEndPoint().close();
        }
      }
      if (open && startsTls) {
        upgradeToTls();
      } else if (open) {
        fillInterested();
      }
    }

    @Override
    public boolean serve() {
      boolean open = conversation.serve();
      lastServedNanos = System.nanoTime();
      return open;
    }

    /** TLS gives one record at a time, of several that it may have read. */
    @Override
    public boolean mayHaveBufferedBytes() {
      return getEndPoint() instanceof SslConnection.SslEndPoint && lastReadHadBytes;
    }

    /** A stopping connector shortens the idle timeout. Otherwise that ends only a stalled write. */
    @Override
    public boolean onIdleExpired(TimeoutException timeout) {
      if (writing) {
        socket.close(timeout);
      } else if (isStopping()) {
        dismissIfIdle(served.get(), Conversation::stopping);
      }
      return false;
    }

    @Override
    public void onClose(@Nullable Throwable cause) {
      super.onClose(cause);
      if (!replaced) {
        loginLimit.cancel();
        cancelIdleTimer();
        conversation.close();
      }
    }

    private boolean serveUntilIdle() {
      boolean busy =
          conversation.isLoggedIn() && System.nanoTime() - lastServedNanos < Linger.TIME.toNanos();
      return serve() && (!busy || linger.serve((SelectableChannel) socket.getTransport(), this));
    }

    private void startIdleTimer() {
      long turns = served.incrementAndGet();
      IdleLimit limit = conversation.idleLimit();
      if (limit != null) {
        idleTimer =
            connector
                .getScheduler()
                .schedule(() -> dismissIfIdle(turns, limit.error()), limit.length());
      }
    }

    private void cancelIdleTimer() {
      Scheduler.Task timer = idleTimer;
      if (timer != null) {
        timer.cancel();
        idleTimer = null;
      }
    }

    /** The turn and the write may block, so the scheduler's thread must not wait for them. */
    private void dismissIfIdle(long turns, Supplier<HaliteException> reason) {
      getExecutor()
          .execute(
              () -> {
                synchronized (turn) {
                  try {
                    if (served.get() == turns) {
                      conversation.dismiss(reason.get());
                      getEndPoint().close();
                    }
                  } catch (UncheckedIOException clientHasGone) {
                    socket.close(clientHasGone);
                  }
                }
              });
    }

    private void upgradeToTls() {
      SslContextFactory.Server tls = requireNonNull(unusedTls);
      SSLEngine engine = tls.newSSLEngine();
      engine.setUseClientMode(false);
      SslConnection encrypted =
          new SslConnection(connector.getByteBufferPool(), getExecutor(), tls, socket, engine);
      encrypted.setRenegotiationAllowed(false);
      endPoint = encrypted.getSslEndPoint();
      endPoint.setConnection(new Reader(endPoint, conversation, loginLimit));
      unusedTls = null;
      startsTls = false;
      replaced = true;
      socket.upgrade(encrypted);
    }
  }
}
