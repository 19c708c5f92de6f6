package dev.halite.topology.routing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.halite.config.errors.ErrorCode;
import dev.halite.stores.partition.StoreFailedException;
import dev.halite.topology.requests.PartitionResponse;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class LocalPartitionsTest {
  private final List<Throwable> failures = new ArrayList<>();

  @Test
  void aReadThatMeetsAFullDiskFailsThePipelineAndIsAskedAgain() {
    RuntimeException full =
        new StoreFailedException(Path.of("store"), new IOException("No space left on device"));

    assertThat(answerAfter(full)).isEmpty();
    assertThat(failures).containsExactly(full);
  }

  @Test
  void aQuerysOwnErrorReachesItsUserAndLeavesThePipelineAlone() {
    RuntimeException late = ErrorCode.TIMEOUT.error("Too slow.");

    assertThatThrownBy(() -> answerAfter(late)).isSameAs(late);
    assertThat(failures).isEmpty();
  }

  private Optional<PartitionResponse> answerAfter(RuntimeException failure) {
    return LocalPartitions.answerOf(
        () -> {
          throw failure;
        },
        failures::add);
  }
}
