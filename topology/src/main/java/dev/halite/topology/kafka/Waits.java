package dev.halite.topology.kafka;

import com.google.common.base.Throwables;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.halite.config.errors.ErrorCode;
import dev.halite.config.errors.HaliteException;
import dev.halite.config.limits.Deadline;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.apache.kafka.common.KafkaFuture;

/**
 * Waits within a deadline, and reports failure as UNAVAILABLE. An interrupt ends a wait the same
 * way.
 */
public final class Waits {
  private Waits() {}

  /**
   * The result of a call to Kafka.
   *
   * @param doing completes "Kafka failed to ..."
   */
  @CanIgnoreReturnValue
  public static <T> T forKafka(Future<T> call, String doing, Deadline deadline) {
    try {
      return call.get(deadline.remaining().toNanos(), TimeUnit.NANOSECONDS);
    } catch (ExecutionException e) {
      throw ErrorCode.UNAVAILABLE.error(
          "Kafka failed to %s: %s Check the brokers and this node's access to them, then try"
              + " again.",
          doing, Throwables.getRootCause(e).getMessage());
    } catch (TimeoutException e) {
      throw ErrorCode.UNAVAILABLE.error(
          "Kafka failed to %s in time. Check the brokers, then try again.", doing);
    } catch (InterruptedException e) {
      throw interrupted();
    }
  }

  /** As {@link #forKafka}, but returns empty if the call fails with the expected exception. */
  public static <T> Optional<T> forKafkaUnless(
      Class<? extends Throwable> expected, KafkaFuture<T> call, String doing, Deadline deadline) {
    return forKafka(unless(expected, call), doing, deadline);
  }

  /**
   * The result of a call to Kafka, which is empty if the call fails with the expected exception.
   */
  public static <T> CompletableFuture<Optional<T>> unless(
      Class<? extends Throwable> expected, KafkaFuture<T> call) {
    return call.toCompletionStage()
        .toCompletableFuture()
        .thenApply(Optional::of)
        .exceptionallyCompose(
            failure ->
                expected.isInstance(Throwables.getRootCause(failure))
                    ? CompletableFuture.completedFuture(Optional.empty())
                    : CompletableFuture.failedFuture(failure));
  }

  /** A pause between two tries, which ends at the deadline at the latest. */
  public static void beforeRetry(Duration pause, Deadline deadline) {
    try {
      TimeUnit.NANOSECONDS.sleep(deadline.atMost(pause).remaining().toNanos());
    } catch (InterruptedException e) {
      throw interrupted();
    }
  }

  /** The error for a caught InterruptedException. The thread stays interrupted. */
  public static HaliteException interrupted() {
    Thread.currentThread().interrupt();
    return ErrorCode.UNAVAILABLE.error("This node is shutting down. Ask another one.");
  }
}
