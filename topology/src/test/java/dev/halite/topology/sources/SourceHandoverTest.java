package dev.halite.topology.sources;

import static dev.halite.testkit.Waiting.patiently;
import static org.assertj.core.api.Assertions.assertThat;

import dev.halite.testkit.Unused;
import dev.halite.topology.testing.DirectNode;
import java.util.Map;
import org.apache.kafka.clients.admin.GroupListing;
import org.junit.jupiter.api.Test;

class SourceHandoverTest {
  @Test
  void anotherNodeGoesOnFromTheLoggedPositionWithoutGroupOffsets() throws Exception {
    String cluster = Unused.name("handover");
    FedTable table;
    try (DirectNode first = DirectNode.start(cluster, Map.of(), Unused.path())) {
      table = new FedTable(first);
      table.createTopic(2);
      table.create("");
      table.produce(0, "{'id': 1, 'a': 1}", "{bad");
      assertThat(table.freshRows()).isEqualTo("[[1, 1]]");
      table.sql("UPSERT INTO $ VALUES (1, 2)");
    }
    var groups =
        table.admin.listGroups().all().get().stream()
            .map(GroupListing::groupId)
            .filter(group -> group.startsWith(cluster + ".source."))
            .toList();
    assertThat(groups).hasSize(1);
    patiently()
        .ignoreExceptions()
        .untilAsserted(() -> table.admin.deleteConsumerGroups(groups).all().get());
    table.produce(0, "{'id': 2}");

    try (DirectNode second = DirectNode.start(cluster, Map.of(), Unused.path());
        table) {
      table.node = second;
      assertThat(table.freshRows()).isEqualTo("[[1, 2], [2, null]]");
      assertThat(table.status()).isEqualTo("[RUNNING, 0, 2, 1, null]");
    }
  }
}
