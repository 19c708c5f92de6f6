package dev.halite.server.process;

import com.google.common.util.concurrent.Uninterruptibles;
import java.time.Duration;
import java.util.Deque;
import java.util.concurrent.ConcurrentLinkedDeque;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Owns the parts of a server, and stops them in the reverse of the order in which they started. */
public final class Lifetime implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Lifetime.class);

  /** After this, shutdown abandons a part that hangs, which is safe: every part survives a kill. */
  private static final Duration LONGEST_SHUTDOWN = Duration.ofSeconds(45);

  private final Deque<AutoCloseable> parts = new ConcurrentLinkedDeque<>();

  /** A lifetime that ends with the JVM: on SIGTERM, Ctrl-C or an exit. */
  public static Lifetime ofProcess() {
    Lifetime lifetime = new Lifetime();
    Runtime.getRuntime().addShutdownHook(new Thread(lifetime::closeInTime, "halite-shutdown"));
    return lifetime;
  }

  public <T extends AutoCloseable> T own(T part) {
    parts.push(part);
    return part;
  }

  @Override
  public void close() {
    for (AutoCloseable part = parts.poll(); part != null; part = parts.poll()) {
      try {
        part.close();
      } catch (Exception failure) {
        LOG.warn("{} did not stop cleanly", part.getClass().getSimpleName(), failure);
      }
    }
  }

  private void closeInTime() {
    Thread closer = new Thread(this::close, "halite-close");
    closer.start();
    Uninterruptibles.joinUninterruptibly(closer, LONGEST_SHUTDOWN);
    if (closer.isAlive()) {
      LOG.warn(
          "Still stopping after {} s; the next start recovers from Kafka.",
          LONGEST_SHUTDOWN.toSeconds());
    }
  }
}
