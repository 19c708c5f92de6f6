package dev.halite.plan.expressions;

import static java.util.Objects.requireNonNull;

import dev.halite.config.values.ValueHash;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** KEY_HASH, by which a query can sort and group rows as hashed keys do. */
final class KeyHashes {
  private KeyHashes() {}

  static ValueReader compile(ValueReader[] arguments) {
    int bits = ((Long) requireNonNull(arguments[0].read())).intValue();
    return () -> {
      List<@Nullable Object> values = new ArrayList<>(arguments.length - 1);
      for (int i = 1; i < arguments.length; i++) {
        values.add(arguments[i].read());
      }
      return ValueHash.prefix(bits, values);
    };
  }
}
