package dev.halite.server.http;

import io.javalin.http.Context;
import io.javalin.http.Header;
import java.io.IOException;
import java.time.Duration;
import org.eclipse.jetty.ee10.servlet.ServletContextRequest;
import org.eclipse.jetty.util.BufferUtil;

/**
 * Detects that a client has closed its connection while its request runs. Jetty does not read the
 * connection meanwhile, so the request's own threads poll it. A short request never polls.
 */
public final class DisconnectWatcher implements AutoCloseable {
  private static final long INTERVAL_NANOS = Duration.ofMillis(250).toNanos();

  private final Context context;
  private volatile long nextPoll = System.nanoTime() + INTERVAL_NANOS;
  private volatile boolean gone;
  private boolean tookBytes;
  private boolean closed;

  private DisconnectWatcher(Context context) {
    this.context = context;
  }

  /** Start once the body has been read, and close before the reply is written. */
  public static DisconnectWatcher watch(Context context) {
    return new DisconnectWatcher(context);
  }

  /** Whether the client has disconnected. This never blocks, and any thread may call it. */
  public boolean isDisconnected() {
    if (System.nanoTime() - nextPoll >= 0) {
      poll();
    }
    return gone;
  }

  /**
   * A poll may have consumed the start of a pipelined request. The connection is then closed after
   * this reply, which tells the client to send that request again.
   */
  @Override
  public synchronized void close() {
    closed = true;
    if (tookBytes) {
      context.header(Header.CONNECTION, "close");
    }
  }

  private synchronized void poll() {
    nextPoll = System.nanoTime() + INTERVAL_NANOS;
    if (closed || gone) {
      return;
    }
    try {
      int read =
          ServletContextRequest.getServletContextRequest(context.req())
              .getConnectionMetaData()
              .getConnection()
              .getEndPoint()
              .fill(BufferUtil.allocate(1024));
      tookBytes |= read > 0;
      gone = read < 0;
    } catch (IOException reset) {
      gone = true;
    }
  }
}
