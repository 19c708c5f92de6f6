package dev.halite.serdes.registry;

import com.google.common.cache.CacheBuilder;
import com.google.common.util.concurrent.MoreExecutors;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Runs lookups in a registry on a few other threads, for callers that must not wait. A caller asks
 * again until it gets the outcome, which is handed out once. Thread-safe.
 */
public final class BackgroundLookups implements Lookups {
  private static final int THREADS = 4;

  /** An outcome that nobody has asked for in this time is out of date. */
  private static final Duration OUTCOME_LIFE = Duration.ofSeconds(5);

  private final List<Executor> lanes;
  private final AtomicInteger started = new AtomicInteger();
  private final Map<Object, CompletableFuture<?>> lookups =
      CacheBuilder.newBuilder()
          .expireAfterAccess(OUTCOME_LIFE)
          .<Object, CompletableFuture<?>>build()
          .asMap();

  /** Says that a lookup is under way. */
  public static final class Pending extends RuntimeException {
    private static final long serialVersionUID = 1;

    Pending() {
      super("The schema registry is being asked.", null, false, false);
    }
  }

  public BackgroundLookups(Executor background) {
    lanes =
        Stream.generate(() -> MoreExecutors.newSequentialExecutor(background))
            .limit(THREADS)
            .toList();
  }

  /** Returns or throws the outcome of the lookup with this key, or starts it and throws Pending. */
  @Override
  @SuppressWarnings("unchecked") // Equal keys name lookups of one type.
  public <T> T get(Object key, Supplier<T> lookup) {
    CompletableFuture<?> outcome =
        lookups.computeIfAbsent(
            key,
            same ->
                CompletableFuture.supplyAsync(
                    lookup, lanes.get(Math.floorMod(started.getAndIncrement(), THREADS))));
    if (!outcome.isDone()) {
      throw new Pending();
    }
    lookups.remove(key, outcome);
    try {
      return (T) outcome.join();
    } catch (CompletionException failure) {
      throw failure.getCause() instanceof RuntimeException cause ? cause : failure;
    }
  }
}
