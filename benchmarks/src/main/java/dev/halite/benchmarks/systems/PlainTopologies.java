package dev.halite.benchmarks.systems;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectReader;
import com.google.common.base.Suppliers;
import com.google.common.primitives.Ints;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Supplier;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.streams.Topology;
import org.apache.kafka.streams.processor.StreamPartitioner;
import org.apache.kafka.streams.processor.api.ContextualProcessor;
import org.apache.kafka.streams.processor.api.Record;
import org.apache.kafka.streams.state.KeyValueStore;
import org.apache.kafka.streams.state.StoreBuilder;
import org.apache.kafka.streams.state.Stores;

/**
 * The topologies of {@link PlainStreams}, which do the least work that the two hops allow. JSON is
 * decoded once, into a binary row that begins with its entry. Stores are written and never read,
 * and the second has its input topic for a changelog, as Halite's index has.
 */
record PlainTopologies(String events, String rows, String entries) {
  private static final String STORE = "store";

  private static final ObjectReader JSON = new ObjectMapper().readerFor(Sale.class);

  private record Sale(
      long customerId,
      UUID id,
      String storeId,
      String goodsId,
      long price,
      long quantity,
      String status,
      long orderTime,
      long revision,
      String note) {}

  Topology source() {
    return new Topology()
        .addSource("in", new ByteArrayDeserializer(), new ByteArrayDeserializer(), events)
        .addProcessor("decode", Decode::new, "in")
        .addSink("out", rows, new ByteArraySerializer(), new ByteArraySerializer(), "decode");
  }

  @SuppressWarnings("removal") // The partitioner's one abstract method is the deprecated one.
  Topology table() {
    StreamPartitioner<byte[], byte[]> byStoreAndGoods =
        (topic, key, entry, partitions) ->
            Optional.of(
                Set.of(Math.floorMod(ByteBuffer.wrap(entry).getInt(Integer.BYTES), partitions)));
    return new Topology()
        .addSource("in", new ByteArrayDeserializer(), new ByteArrayDeserializer(), rows)
        .addProcessor("keep", KeepRow::new, "in")
        .addStateStore(store(), "keep")
        .addSink(
            "out",
            entries,
            new ByteArraySerializer(),
            new ByteArraySerializer(),
            byStoreAndGoods,
            "keep");
  }

  Topology index(LongAdder stored) {
    return new Topology()
        .addReadOnlyStateStore(
            store(),
            "in",
            new ByteArrayDeserializer(),
            new ByteArrayDeserializer(),
            entries,
            "keep",
            () -> new KeepEntry(stored));
  }

  private static StoreBuilder<KeyValueStore<byte[], byte[]>> store() {
    return Stores.keyValueStoreBuilder(
        Stores.inMemoryKeyValueStore(STORE), Serdes.ByteArray(), Serdes.ByteArray());
  }

  private static final class Decode extends ContextualProcessor<byte[], byte[], byte[], byte[]> {
    private final ByteBuffer row = ByteBuffer.allocate(4096);

    @Override
    public void process(Record<byte[], byte[]> event) {
      Sale order;
      try {
        order = JSON.readValue(event.value());
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
      // A row starts with the length of its entry, and the hash that picks the entry's partition.
      row.clear().putInt(0).putInt(31 * order.storeId().hashCode() + order.goodsId().hashCode());
      row.putInt((int) order.price()).putInt((int) order.quantity()).putLong(order.orderTime());
      putText(order.storeId());
      putText(order.goodsId());
      putText(order.status());
      row.putInt(0, row.position()).putLong(order.revision());
      putText(order.note());
      byte[] key =
          ByteBuffer.allocate(2 * Long.BYTES)
              .putLong(order.id().getMostSignificantBits())
              .putLong(order.id().getLeastSignificantBits())
              .array();
      context().forward(event.withKey(key).withValue(Arrays.copyOf(row.array(), row.position())));
    }

    private void putText(String text) {
      row.put(text.getBytes(UTF_8)).put((byte) 0);
    }
  }

  private static final class KeepRow extends ContextualProcessor<byte[], byte[], byte[], byte[]> {
    private final Supplier<KeyValueStore<byte[], byte[]>> store =
        Suppliers.memoize(() -> context().getStateStore(STORE));

    @Override
    public void process(Record<byte[], byte[]> row) {
      store.get().put(row.key(), row.value());
      context().forward(row.withValue(Arrays.copyOf(row.value(), Ints.fromByteArray(row.value()))));
    }
  }

  private static final class KeepEntry extends ContextualProcessor<byte[], byte[], Void, Void> {
    private final Supplier<KeyValueStore<byte[], byte[]>> store =
        Suppliers.memoize(() -> context().getStateStore(STORE));
    private final LongAdder stored;

    KeepEntry(LongAdder stored) {
      this.stored = stored;
    }

    @Override
    public void process(Record<byte[], byte[]> entry) {
      store.get().put(entry.key(), entry.value());
      stored.increment();
    }
  }
}
