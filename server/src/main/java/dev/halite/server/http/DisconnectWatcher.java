package dev.halite.server.http;

import io.javalin.http.Context;
import io.javalin.http.Header;
import java.io.IOException;
import java.time.Duration;
import org.eclipse.jetty.ee10.servlet.ServletContextRequest;
import org.eclipse.jetty.util.BufferUtil;

/**
 * Notices that a client has closed its connection while its request runs. Jetty does not read a
 * connection meanwhile, so the work itself looks, now and then; a short request costs nothing.
 */
public final class DisconnectWatcher implements AutoCloseable {
  private static final long INTERVAL_NANOS = Duration.ofMillis(250).toNanos();

  private final Context context;
  private volatile long nextLook = System.nanoTime() + INTERVAL_NANOS;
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

  /** Never blocks, and any thread may call it. */
  public boolean happened() {
    if (System.nanoTime() - nextLook >= 0) {
      look();
    }
    return gone;
  }

  /**
   * A look may have taken the start of a pipelined request. The connection then ends with this
   * reply, which tells the client to send that request again.
   */
  @Override
  public synchronized void close() {
    closed = true;
    if (tookBytes) {
      context.header(Header.CONNECTION, "close");
    }
  }

  private synchronized void look() {
    nextLook = System.nanoTime() + INTERVAL_NANOS;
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
