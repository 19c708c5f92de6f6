package dev.halite.stores.writes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.halite.plan.mutations.MutationBatch;
import java.util.List;
import org.junit.jupiter.api.Test;

class PendingBatchesTest {
  @Test
  void aBatchIsStoredAsTheClassCommentShows() {
    assertThat(PendingBatches.encode(5, new MutationBatch(3, null, List.of())))
        .asHexString()
        .isEqualTo("010503020300");
  }
}
