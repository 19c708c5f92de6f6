package dev.halite.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.halite.faults.injection.Fault;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;

/** It needs the programs {@code sh} and {@code prlimit}. */
@Tag("interop")
class ShortRunTest {
  @Test
  void aFewFaultsOfDifferentKindsFindNothing(@TempDir(cleanup = CleanupMode.ON_SUCCESS) Path folder)
      throws IOException {
    List<Fault> kinds =
        List.of(Fault.KILL_IN_BACKFILL, Fault.PAUSE, Fault.FULL_DISK, Fault.LOST_OFFSETS);

    FaultRun run = new FaultRun(1, kinds, kinds.size(), folder, System.out::println);

    assertThat(run.findings()).as("the findings; the logs are in %s", folder).isEmpty();
  }
}
