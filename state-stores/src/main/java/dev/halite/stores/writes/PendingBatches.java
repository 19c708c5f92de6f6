package dev.halite.stores.writes;

import static java.util.Objects.requireNonNull;

import dev.halite.plan.mutations.MutationBatch;
import dev.halite.serdes.bytes.ByteReader;
import dev.halite.serdes.bytes.ByteWriter;
import dev.halite.serdes.bytes.Format;
import dev.halite.serdes.mutations.MutationCodec;
import dev.halite.stores.layout.Keyspace;
import dev.halite.stores.layout.PartitionMetadata;
import dev.halite.stores.logged.WriteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * A batch that did not fit its transaction, and those that came after it. They are stored and
 * logged like rows, so whichever node owns the partition next goes on where this one stopped.
 *
 * <pre>
 * value  version, unsigned offset in the mutation topic, the batch as bytes
 * </pre>
 *
 * <p>A barrier of table version 3 at offset 5 is {@code 01 05 03 020300}.
 */
public final class PendingBatches {
  private static final Format FORMAT = new Format("pending batch", 1);

  private final WriteBuffer buffer;
  private PartitionMetadata.@Nullable Pending state;

  /** A batch of which the first {@code done} rows have been applied. */
  record Entry(long offset, MutationBatch batch, int done) {}

  PendingBatches(WriteBuffer buffer, PartitionMetadata.@Nullable Pending state) {
    this.buffer = buffer;
    this.state = state;
  }

  public boolean isEmpty() {
    return state == null;
  }

  PartitionMetadata.@Nullable Pending state() {
    return state;
  }

  /** Appends a batch. Only the first batch in the queue may be partly applied. */
  void add(Entry entry) {
    PartitionMetadata.Pending old =
        state == null
            ? new PartitionMetadata.Pending(entry.offset() - 1, 0, 0, entry.done())
            : state;
    buffer.put(Keyspace.pendingBatch(old.end()), encode(entry.offset(), entry.batch()));
    state =
        new PartitionMetadata.Pending(old.appliedOffset(), old.first(), old.end() + 1, old.done());
  }

  Entry first() {
    PartitionMetadata.Pending now = requireNonNull(state);
    ByteReader in = FORMAT.open(requireNonNull(buffer.get(Keyspace.pendingBatch(now.first()))));
    return new Entry(in.readUnsigned(), MutationCodec.decode(in.readBytes()), now.done());
  }

  /** Notes how many rows of the first batch have been applied. */
  void advance(int done) {
    PartitionMetadata.Pending old = requireNonNull(state);
    state = new PartitionMetadata.Pending(old.appliedOffset(), old.first(), old.end(), done);
  }

  void remove(Entry first) {
    PartitionMetadata.Pending old = requireNonNull(state);
    buffer.put(Keyspace.pendingBatch(old.first()), null);
    long next = old.first() + 1;
    state =
        next == old.end()
            ? null
            : new PartitionMetadata.Pending(first.offset(), next, old.end(), 0);
  }

  static byte[] encode(long offset, MutationBatch batch) {
    ByteWriter body = new ByteWriter(256);
    batch.mutations().forEach(mutation -> MutationCodec.write(body, mutation));
    return FORMAT
        .newWriter()
        .writeUnsigned(offset)
        .writeBytes(MutationCodec.encode(batch.tableVersion(), batch.request(), body.toArray()))
        .toArray();
  }
}
