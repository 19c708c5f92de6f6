package dev.halite.topology.node;

import com.google.common.util.concurrent.ThreadFactoryBuilder;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A node's background work. Each repeating chore has a thread, so that one which waits for Kafka
 * delays no other.
 */
final class BackgroundJobs implements Executor, AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(BackgroundJobs.class);

  private final ExecutorService threads =
      Executors.newCachedThreadPool(
          new ThreadFactoryBuilder().setDaemon(true).setNameFormat("halite-chore-%d").build());

  /** Work that may fail, and is then simply due again. */
  interface Chore {
    void run() throws IOException;
  }

  /** Runs a chore now and after each pause, and gives a way to cut the pause short. */
  @CanIgnoreReturnValue
  Runnable repeat(String name, Duration pause, Chore chore) {
    Semaphore prompts = new Semaphore(0);
    threads.execute(
        () -> {
          try {
            while (true) {
              attempt(name, chore);
              if (prompts.tryAcquire(pause.toMillis(), TimeUnit.MILLISECONDS)) {
                prompts.drainPermits();
              }
            }
          } catch (InterruptedException e) {
            LOG.debug("No longer going to {}", name);
          }
        });
    return prompts::release;
  }

  @Override
  public void execute(Runnable work) {
    threads.execute(work);
  }

  @Override
  public void close() {
    threads.shutdownNow();
  }

  private void attempt(String name, Chore chore) {
    try {
      chore.run();
    } catch (IOException | RuntimeException e) {
      if (!threads.isShutdown()) {
        LOG.warn("Could not {}: {}", name, e.toString());
      }
    }
  }
}
