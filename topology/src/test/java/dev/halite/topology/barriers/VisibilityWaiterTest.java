package dev.halite.topology.barriers;

import static org.assertj.core.api.Assertions.assertThat;

import dev.halite.topology.kafka.Address;
import dev.halite.topology.kafka.PipelineId;
import dev.halite.topology.routing.Router;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.apache.kafka.common.errors.TimeoutException;
import org.junit.jupiter.api.Test;

class VisibilityWaiterTest {
  @Test
  void triesNoMorePartitionsOnceKafkaHasRefusedABarrier() {
    Router.Target target =
        new Router.Target(
            new Address(new PipelineId(PipelineId.Kind.TABLE, 1), 1, 3, null),
            "table t",
            Set.of(0, 1, 2));

    var sent =
        VisibilityWaiter.send(
            target, partition -> CompletableFuture.failedFuture(new TimeoutException("no broker")));

    assertThat(sent.values()).singleElement().matches(CompletableFuture::isCompletedExceptionally);
  }
}
