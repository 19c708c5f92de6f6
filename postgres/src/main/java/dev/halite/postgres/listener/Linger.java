package dev.halite.postgres.listener;

import java.io.IOException;
import java.nio.channels.CancelledKeyException;
import java.nio.channels.SelectableChannel;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.time.Duration;
import java.util.concurrent.Semaphore;

/**
 * Keeps a thread with a client that sends one statement right after another. Handing the socket
 * back to Jetty after each would cost two thread switches and four system calls. Thread-safe.
 */
final class Linger {
  /** A client that is silent for this long is idle, and its thread leaves it. */
  static final Duration TIME = Duration.ofMillis(10);

  /** Each lingering thread has a selector, which takes two file descriptors. */
  private static final int MOST_THREADS = 64;

  private final Semaphore threads = new Semaphore(MOST_THREADS);

  /** The work on a socket. */
  interface Client {
    /** Answers what has arrived, and returns whether the connection stays open. */
    boolean serve();

    /** Whether bytes may have left the socket, and not yet reached {@link #serve}. */
    boolean mayHaveBufferedBytes();
  }

  /**
   * Serves a client until it is idle, and returns whether the connection stays open. Returns at
   * once if enough threads linger already, or if the socket cannot be watched.
   */
  boolean serve(SelectableChannel socket, Client client) {
    boolean open = true;
    if (threads.tryAcquire()) {
      try (Selector selector = Selector.open()) {
        socket.register(selector, SelectionKey.OP_READ);
        while (open
            && (client.mayHaveBufferedBytes()
                || selector.select(ready -> {}, TIME.toMillis()) > 0)) {
          open = client.serve();
        }
      } catch (IOException | CancelledKeyException unwatched) {
        return open && socket.isOpen();
      } finally {
        threads.release();
      }
    }
    return open;
  }
}
