package dev.halite.topology.sources;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Sets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Random;
import java.util.Set;
import java.util.stream.LongStream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.MockConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.errors.TopicAuthorizationException;
import org.junit.jupiter.api.Test;

class SharedFetcherTest {
  private static final long END = 200;

  private final Random random = new Random(17);
  private final MockConsumer<byte[], byte[]> consumer = new MockConsumer<>("none");
  private final SharedFetcher fetcher = new SharedFetcher(consumer);
  private final Map<Inbox, List<Long>> taken = new LinkedHashMap<>();

  @Test
  void eachInboxGetsEveryRecordOnceWhereverItStartsAndHoweverItStalls() {
    Map<Inbox, FetchControl> controls = new LinkedHashMap<>();
    Map<Inbox, Long> starts = new HashMap<>();
    for (int i = 0; i < 60; i++) {
      FetchControl control = new FetchControl(OptionalLong.empty(), offset -> {});
      long start = random.nextInt((int) END);
      Inbox inbox = inboxOf("topic" + i % 20, start, control);
      controls.put(inbox, control);
      starts.put(inbox, start);
    }
    fetcher.fill(List.copyOf(taken.keySet()));
    for (int round = 0; round < 400; round++) {
      boolean stalls = round < 100;
      controls.values().forEach(control -> control.hold(stalls && random.nextInt(4) > 0));
      fetch();
      taken
          .keySet()
          .forEach(
              inbox -> {
                if (stalls && random.nextInt(5) == 0) {
                  inbox.rewind();
                } else {
                  drain(inbox);
                }
              });
    }
    starts.forEach(
        (inbox, start) ->
            assertThat(taken.get(inbox)).isEqualTo(LongStream.range(start, END).boxed().toList()));
  }

  @Test
  void aTopicThatKafkaRefusesIsSetAsideAndNamed() {
    Inbox denied = inboxOf("denied", 0, new FetchControl(OptionalLong.empty(), offset -> {}));
    Inbox open = inboxOf("open", 0, new FetchControl(OptionalLong.empty(), offset -> {}));
    fetcher.fill(List.of(denied, open));
    consumer.setPollException(new TopicAuthorizationException(Set.of("denied")));
    fetch();
    fetch();
    assertThat(denied.failure()).contains("denied-0", "READ");
    assertThat(open.failure()).isNull();
    assertThat(open.hasNext()).isTrue();
  }

  private Inbox inboxOf(String topic, long start, FetchControl control) {
    Inbox inbox =
        new Inbox(
            new SourcePartition(taken.size(), 0, new UserTopic(topic, Uuid.ONE_UUID, 1), 0),
            start,
            END,
            control,
            () -> true);
    taken.put(inbox, new ArrayList<>());
    consumer.updateEndOffsets(Map.of(new TopicPartition(topic, 0), END));
    return inbox;
  }

  /** Lets Kafka bring a few records of each partition that is fetched. */
  private void fetch() {
    consumer.schedulePollTask(
        () -> {
          for (TopicPartition partition :
              Sets.difference(consumer.assignment(), consumer.paused())) {
            long from = consumer.position(partition);
            LongStream.range(from, Math.min(END, from + 1 + random.nextInt(9)))
                .forEach(
                    offset ->
                        consumer.addRecord(
                            new ConsumerRecord<>(partition.topic(), 0, offset, null, new byte[1])));
          }
        });
    fetcher.fetch(Duration.ZERO, false);
  }

  private void drain(Inbox inbox) {
    while (inbox.hasNext()) {
      taken.get(inbox).add(inbox.take().offset());
    }
  }
}
