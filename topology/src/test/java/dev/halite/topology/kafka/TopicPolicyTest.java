package dev.halite.topology.kafka;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.halite.testkit.Pairs;
import java.util.Map;
import java.util.Optional;
import org.apache.kafka.common.Uuid;
import org.junit.jupiter.api.Test;

class TopicPolicyTest {
  private final TopicPolicy open = TopicPolicy.of(settings -> Optional.empty(), 3);

  @Test
  void threeReplicasNeedTwoInSyncAndFewerNeedOne() {
    assertThat(open.settingsOf(TopicKind.KEPT, 3)).containsEntry("min.insync.replicas", "2");
    assertThat(open.settingsOf(TopicKind.KEPT, 2)).containsEntry("min.insync.replicas", "1");
  }

  @Test
  void onlyTheValuesThatAClusterRefusesAreLeftOut() {
    TopicPolicy policy =
        TopicPolicy.of(
            settings ->
                Optional.of("No.")
                    .filter(
                        no ->
                            Long.parseLong(settings.getOrDefault("max.message.bytes", "0"))
                                    > 20 << 20
                                || Long.parseLong(
                                        settings.getOrDefault("segment.bytes", "99999999"))
                                    < 50 << 20),
            3);

    assertThat(policy.recordBytes()).isEqualTo(16 << 20);
    assertThat(policy.settingsOf(TopicKind.COMPACTED, 3))
        .containsKeys("segment.bytes", "segment.ms");
    assertThat(policy.settingsOf(TopicKind.POSITIONS, 3))
        .containsKey("segment.ms")
        .doesNotContainKey("segment.bytes");
  }

  @Test
  void aClusterThatAllowsTooLittleIsRefusedWithItsReason() {
    assertThatThrownBy(() -> TopicPolicy.of(settings -> Optional.of("A week at most."), 3))
        .hasMessageContainingAll("retention.ms=-1", "A week at most.");
  }

  @Test
  void whatCouldLoseRecordsIsCorrectedAndWhatIsSaferStays() {
    Map<String, String> found =
        Pairs.of(
            "cleanup.policy=compact,delete",
            "min.insync.replicas=1",
            "unclean.leader.election.enable=true",
            "delete.retention.ms=9999999999",
            "max.message.bytes=99999999",
            "segment.ms=5");

    assertThat(open.correctionsOf(TopicKind.COMPACTED, 3, found))
        .isEqualTo(
            Pairs.of(
                "cleanup.policy=compact",
                "min.insync.replicas=2",
                "unclean.leader.election.enable=false"));
  }

  @Test
  void aBrokerWithoutTopicIdsProvesNoTopicReplaced() {
    Uuid id = Uuid.randomUuid();

    assertThat(TopicIds.differ(id, Uuid.ZERO_UUID)).isFalse();
    assertThat(TopicIds.differ(Uuid.ZERO_UUID, id)).isFalse();
    assertThat(TopicIds.differ(id, id)).isFalse();
    assertThat(TopicIds.differ(id, Uuid.randomUuid())).isTrue();
  }
}
