package dev.halite.topology.streams;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.junit.jupiter.api.Test;

class RecordBundleTest {
  @Test
  void passesOnEveryRecordInOrderUnderTheOffsetOfItsBundlesFirst() {
    Random random = new Random(5);
    List<ConsumerRecord<byte[], byte[]>> records =
        LongStream.range(0, 2000)
            .mapToObj(
                number ->
                    new ConsumerRecord<byte[], byte[]>(
                        "t",
                        3,
                        2 * number,
                        null,
                        number % 7 == 0 ? null : new byte[random.nextInt(500)]))
            .toList();

    List<ConsumerRecord<byte[], byte[]>> carriers =
        RecordBundle.split(records, PipelineSpec.Log.NONE).stream()
            .map(RecordBundle::toRecord)
            .toList();

    assertThat(carriers).hasSizeBetween(10, 20);
    assertThat(
            carriers.stream()
                .flatMap(carrier -> RecordBundle.in(carrier.headers()).records().stream()))
        .containsExactlyElementsOf(records);
    assertThat(carriers)
        .allSatisfy(
            carrier -> {
              assertThat(carrier.offset())
                  .isEqualTo(RecordBundle.in(carrier.headers()).records().get(0).offset());
              assertThat(carrier.timestamp()).isZero();
            });
  }

  @Test
  void aTableCanCommitAfterAnyRecord() {
    List<ConsumerRecord<byte[], byte[]>> records =
        LongStream.range(0, 3)
            .mapToObj(offset -> new ConsumerRecord<>("t", 0, offset, new byte[1], new byte[1]))
            .toList();

    assertThat(RecordBundle.split(records, PipelineSpec.Log.CHANGELOG))
        .extracting(bundle -> bundle.toRecord().offset())
        .containsExactly(0L, 1L, 2L);
  }
}
