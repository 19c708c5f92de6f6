package dev.halite.serdes.registry;

import java.util.function.Supplier;

/** Decides on which thread a registry is asked. */
public interface Lookups {
  /** Asks on the calling thread. */
  Lookups DIRECT =
      new Lookups() {
        @Override
        public <T> T get(Object key, Supplier<T> lookup) {
          return lookup.get();
        }
      };

  /** Returns or throws the outcome of a lookup. Lookups with equal keys ask the same question. */
  <T> T get(Object key, Supplier<T> lookup);
}
