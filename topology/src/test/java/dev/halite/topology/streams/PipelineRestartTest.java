package dev.halite.topology.streams;

import static dev.halite.testkit.Waiting.patiently;
import static org.assertj.core.api.Assertions.assertThat;

import dev.halite.config.settings.Settings;
import dev.halite.testkit.Unused;
import dev.halite.testkit.kafka.SharedKafka;
import dev.halite.topology.kafka.KafkaClients;
import dev.halite.topology.kafka.PipelineId;
import dev.halite.topology.kafka.TopicNames;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class PipelineRestartTest {
  /** Longer than the test waits, so that only leaving the group can bring a new assignment. */
  private static final Map<String, String> LONG_SESSION = Map.of("session.timeout.ms", "300000");

  private static final PipelineId ID = new PipelineId(PipelineId.Kind.SOURCE, 1);

  private final String topic = Unused.name("late");
  private final KafkaClients kafka = new KafkaClients(SharedKafka.bootstrapServers(), Map.of());
  private final Pipelines pipelines =
      new Pipelines(settingsOf(kafka), kafka.admin(), work -> new Thread(work).start());

  @AfterEach
  void stop() {
    pipelines.close();
    kafka.close();
  }

  @Test
  void aPipelineThatStartedBeforeItsTopicWasKnownRunsOnceItIs() {
    reconcileUntil("first", () -> pipelines.lastFailure(ID).isPresent());

    SharedKafka.topics().create(topic, 1, Map.of());

    reconcileUntil("first", pipelines::areAllRunning);
  }

  @Test
  void aFailureIsShownNeitherForAPipelineThatRunsAgainNorForItsNextRevision() {
    SharedKafka.topics().create(topic, 1, Map.of());
    reconcileUntil("first", pipelines::areAllRunning);

    failAndRestartAs("first");
    patiently().until(pipelines::areAllRunning);
    assertThat(pipelines.lastFailure(ID)).isEmpty();

    failAndRestartAs("second");
    assertThat(pipelines.lastFailure(ID)).isEmpty();
  }

  private void failAndRestartAs(String revision) {
    Pipeline failed = pipelines.find(ID).orElseThrow();
    failed.fail(new IllegalStateException("Broken"));
    reconcileUntil(revision, () -> pipelines.find(ID).orElse(failed) != failed);
  }

  private void reconcileUntil(String revision, BooleanSupplier condition) {
    PipelineSpec spec =
        new PipelineSpec(
            ID, topic, 1, PipelineSpec.Log.NONE, revision, (partition, folder) -> new IdleTask());
    patiently()
        .until(
            () -> {
              pipelines.reconcile(List.of(spec));
              return condition.getAsBoolean();
            });
  }

  private static StreamsSettings settingsOf(KafkaClients kafka) {
    return new StreamsSettings(
        new TopicNames(Unused.name("restart")),
        kafka.common(),
        Settings.of(LONG_SESSION),
        URI.create("http://127.0.0.1:1"),
        Unused.path(),
        1);
  }

  private static final class IdleTask implements StatelessTask {
    @Override
    public void activate(TaskContext context) {}

    @Override
    public void process(ConsumerRecord<byte[], byte[]> record) {}

    @Override
    public void beforeCommit(TaskContext context) {}

    @Override
    public void deactivate() {}
  }
}
