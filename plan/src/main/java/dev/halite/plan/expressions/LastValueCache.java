package dev.halite.plan.expressions;

import dev.halite.config.limits.Budget;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** Remembers one result, so that a pattern or a path that every row shares is parsed once. */
final class LastValueCache<K, V> {
  private final Function<K, V> function;
  private final ToLongFunction<K> bytes;
  private final Budget budget;
  private long keptBytes;
  private @Nullable K key;
  private @Nullable V result;

  /** The largest entry so far stays claimed. {@code bytes} estimates an entry's size by its key. */
  LastValueCache(Function<K, V> function, ToLongFunction<K> bytes, Budget budget) {
    this.function = function;
    this.bytes = bytes;
    this.budget = budget;
  }

  V of(K newKey) {
    if (result == null || !newKey.equals(key)) {
      long growth = Math.max(0, bytes.applyAsLong(newKey) - keptBytes);
      budget.keep(growth);
      keptBytes += growth;
      result = function.apply(newKey);
      key = newKey;
    }
    return result;
  }
}
