package dev.halite.serdes.registry;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.halite.config.errors.ErrorCode;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

class BackgroundLookupsTest {
  private final Queue<Runnable> background = new ArrayDeque<>();
  private final BackgroundLookups lookups = new BackgroundLookups(background::add);

  @Test
  void aCallerNeverRunsALookupAndGetsEachOutcomeOnce() {
    Supplier<String> failing =
        () -> {
          throw ErrorCode.UNAVAILABLE.error("The registry is down.");
        };
    for (int ask = 0; ask < 2; ask++) {
      assertThatThrownBy(() -> lookups.get(7, failing))
          .isInstanceOf(BackgroundLookups.Pending.class);
    }
    assertThat(background).hasSize(1);
    background.remove().run();
    assertThatThrownBy(() -> lookups.get(7, failing)).hasMessage("The registry is down.");

    assertThatThrownBy(() -> lookups.get(7, () -> "schema"))
        .isInstanceOf(BackgroundLookups.Pending.class);
    background.remove().run();
    assertThat(lookups.get(7, failing)).isEqualTo("schema");
  }
}
