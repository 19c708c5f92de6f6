package dev.halite.connectors.sink;

import dev.halite.testkit.Pairs;
import dev.halite.testkit.fakes.FakeNode;
import dev.halite.testkit.fakes.FakeTable;
import java.lang.reflect.Proxy;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.sink.ErrantRecordReporter;
import org.apache.kafka.connect.sink.SinkRecord;
import org.apache.kafka.connect.sink.SinkTaskContext;
import org.junit.jupiter.api.AutoClose;

/** A task with a fixed clock that writes to the one table of a fake node. */
abstract class SinkFixture {
  static final Map<TopicPartition, OffsetAndMetadata> OFFSETS =
      Map.of(new TopicPartition("t", 0), new OffsetAndMetadata(1));

  static final String PLACEHOLDER = "__debezium_unavailable_value";

  final FakeTable table = new FakeTable();
  @AutoClose final FakeNode node = new FakeNode(table);
  Executor sender = Runnable::run;
  final HaliteSinkTask task =
      new HaliteSinkTask(
          request -> sender.execute(request), Clock.fixed(Instant.EPOCH, ZoneOffset.UTC));
  final Map<Long, String> errant = new HashMap<>();
  final List<Object> timeouts = new ArrayList<>();
  ErrantRecordReporter reporter =
      (record, cause) -> {
        errant.put(record.kafkaOffset(), cause.getMessage());
        return CompletableFuture.completedFuture(null);
      };
  private long nextOffset;

  /** Starts the task with settings written as {@code name=value}. */
  void start(String... settings) {
    Map<String, String> all = Pairs.of("halite.url=" + node.url(), "linger.ms=0");
    all.put("consumer.override.isolation.level", "read_committed");
    all.putAll(Pairs.of(settings));
    task.initialize(
        (SinkTaskContext)
            Proxy.newProxyInstance(
                getClass().getClassLoader(),
                new Class<?>[] {SinkTaskContext.class},
                (context, method, arguments) ->
                    method.getName().equals("timeout") ? timeouts.add(arguments[0]) : reporter));
    task.start(all);
  }

  SinkRecord record(Object key, Object value) {
    return record(null, key, null, value);
  }

  SinkRecord record(Schema keySchema, Object key, Schema valueSchema, Object value) {
    return new SinkRecord("t", 0, keySchema, key, valueSchema, value, nextOffset++);
  }

  /** Delivers one record with the key 1. */
  void putStruct(Struct value) {
    put(record(null, 1, value.schema(), value));
  }

  void put(SinkRecord... records) {
    task.put(List.of(records));
  }

  List<FakeNode.Request> writes() {
    return node.requests().stream().filter(request -> !request.isSql()).toList();
  }
}
