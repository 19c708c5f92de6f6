package dev.halite.topology.kafka;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.Executor;

/** Runs a node's background work. A job that waits for Kafka delays no other. */
public interface Jobs extends Executor {
  /** Repeating work. A failure is logged, and the job runs again after its pause. */
  interface Job {
    void run() throws IOException;
  }

  /** Runs a job now and after each pause. Running the returned action ends the pause early. */
  @CanIgnoreReturnValue
  Runnable repeat(String name, Duration pause, Job job);
}
