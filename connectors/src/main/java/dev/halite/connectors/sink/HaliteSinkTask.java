package dev.halite.connectors.sink;

import java.time.Clock;
import java.util.Collection;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Executor;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.connect.sink.SinkRecord;
import org.apache.kafka.connect.sink.SinkTask;
import org.jspecify.annotations.Nullable;

/** Delegates to a {@link Sink}, which can be made only once the settings are known. */
public final class HaliteSinkTask extends SinkTask {
  private final Executor sender;
  private final Clock clock;
  private @Nullable Sink sink;

  public HaliteSinkTask() {
    this(request -> new Thread(request, "halite-sink-request").start(), Clock.systemUTC());
  }

  HaliteSinkTask(Executor sender, Clock clock) {
    this.sender = sender;
    this.clock = clock;
  }

  @Override
  public String version() {
    return new HaliteSinkConnector().version();
  }

  @Override
  public void start(Map<String, String> settings) {
    ConnectVersion.require(SinkRecord.class);
    sink = new Sink(new SinkConfig(settings), context, sender, clock);
  }

  @Override
  public void put(Collection<SinkRecord> records) {
    Objects.requireNonNull(sink).put(records);
  }

  @Override
  public Map<TopicPartition, OffsetAndMetadata> preCommit(
      Map<TopicPartition, OffsetAndMetadata> offsets) {
    return sink != null && sink.flush() ? offsets : Map.of();
  }

  @Override
  public void close(Collection<TopicPartition> partitions) {
    if (sink != null) {
      sink.forget(partitions);
    }
  }

  @Override
  public void stop() {}
}
