package dev.halite.topology.node;

import com.google.common.util.concurrent.ThreadFactoryBuilder;
import dev.halite.topology.kafka.Jobs;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Gives each repeating job a thread of its own. */
final class BackgroundJobs implements Jobs, AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(BackgroundJobs.class);

  private final ExecutorService threads =
      Executors.newCachedThreadPool(
          new ThreadFactoryBuilder().setDaemon(true).setNameFormat("halite-chore-%d").build());

  @Override
  public Runnable repeat(String name, Duration pause, Job job) {
    Semaphore wakeUps = new Semaphore(0);
    threads.execute(
        () -> {
          try {
            while (true) {
              attempt(name, job);
              if (wakeUps.tryAcquire(pause.toMillis(), TimeUnit.MILLISECONDS)) {
                wakeUps.drainPermits();
              }
            }
          } catch (InterruptedException e) {
            LOG.debug("No longer going to {}", name);
          }
        });
    return wakeUps::release;
  }

  @Override
  public void execute(Runnable work) {
    threads.execute(work);
  }

  @Override
  public void close() {
    threads.shutdownNow();
  }

  private void attempt(String name, Job job) {
    try {
      job.run();
    } catch (IOException | RuntimeException e) {
      if (!threads.isShutdown()) {
        LOG.warn("Could not {}: {}", name, e.toString());
      }
    }
  }
}
