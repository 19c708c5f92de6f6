package dev.halite.server.broker;

import static org.assertj.core.api.Assertions.assertThat;

import dev.halite.server.testing.Forked;
import dev.halite.server.testing.TestNode;
import dev.halite.testkit.Unused;
import dev.halite.testkit.kafka.SharedKafka;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("interop")
class KcatTest {
  @Test
  void aClientInAnotherLanguageCreatesATopicThatFillsATable() throws IOException {
    String name = Unused.name("kcat");
    Path lines = Unused.file("{\"id\": 1}\n{not json\n{\"id\": 2}\n");
    ProcessBuilder kcat =
        new ProcessBuilder("kcat", "-P", "-b", SharedKafka.bootstrapServers(), "-t", name);
    Forked.outputOf(kcat.redirectInput(lines.toFile()));
    TestNode node = TestNode.shared();

    node.sql(
        "CREATE TABLE %1$s (id INT PRIMARY KEY) PARTITIONS 1 WITH (KAFKA_TOPIC = '%1$s')"
            .formatted(name));

    assertThat(node.freshRows("SELECT id FROM " + name + " ORDER BY id"))
        .containsExactly(List.of(1L), List.of(2L));
    assertThat(node.http().get("/metrics").body())
        .contains(
            "halite_source_rejected_records{database=\"default\",name=\"%1$s\",table=\"%1$s\"} 1"
                .formatted(name));
    node.sql("DROP TABLE " + name);
  }
}
