package dev.halite.topology.kafka;

import com.google.common.util.concurrent.Uninterruptibles;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Function;

/**
 * Combines the requests that arrive within a moment into one call to Kafka, which is made in the
 * background. Thread-safe.
 */
public final class BatchedCalls<K, V> {
  private static final Duration GATHERING = Duration.ofMillis(10);

  private final Executor background;
  private final Function<Set<K>, Function<K, CompletableFuture<V>>> call;
  private Map<K, CompletableFuture<V>> requested = new HashMap<>();

  /** {@code call} starts the call for some keys without blocking, and gives each one's answer. */
  public BatchedCalls(
      Executor background, Function<Set<K>, Function<K, CompletableFuture<V>>> call) {
    this.background = background;
    this.call = call;
  }

  /** The answer comes from a call that starts after this request. */
  public synchronized CompletableFuture<V> request(K key) {
    if (requested.isEmpty()) {
      background.execute(this::send);
    }
    return requested.computeIfAbsent(key, unused -> new CompletableFuture<>());
  }

  private void send() {
    Uninterruptibles.sleepUninterruptibly(GATHERING);
    Map<K, CompletableFuture<V>> batch = take();
    CompletableFuture<Function<K, CompletableFuture<V>>> answers =
        CompletableFuture.supplyAsync(() -> call.apply(batch.keySet()), Runnable::run);
    batch.forEach(
        (key, result) -> {
          var unused =
              answers
                  .thenCompose(answerTo -> answerTo.apply(key))
                  .whenComplete(
                      (value, failure) -> {
                        if (failure == null) {
                          result.complete(value);
                        } else {
                          result.completeExceptionally(failure);
                        }
                      });
        });
  }

  private synchronized Map<K, CompletableFuture<V>> take() {
    Map<K, CompletableFuture<V>> batch = requested;
    requested = new HashMap<>();
    return batch;
  }
}
