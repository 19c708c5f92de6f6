package dev.halite.serdes.mutations;

import com.google.common.collect.Lists;
import dev.halite.config.catalog.Table;
import dev.halite.config.errors.ErrorCode;
import dev.halite.config.errors.HaliteException;
import dev.halite.config.values.ValueHash;
import dev.halite.plan.mutations.Mutation;
import dev.halite.plan.mutations.SourceMutation;
import dev.halite.plan.mutations.SourceRowId;
import dev.halite.plan.mutations.Transfer;
import dev.halite.serdes.bytes.ByteWriter;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Sorts mutations by their partitions, and packs those of each partition into batches, keeping
 * their order. For one thread.
 */
public final class MutationBatcher {
  private static final int FULL_BATCH_BYTES = 32 << 10;
  private static final int KEYS_PER_MUTATION = 1000;
  private static final int ROW_BYTES_PER_MUTATION = 256 << 10;

  /** Takes the body of a batch, for {@link MutationCodec#encode}. */
  public interface Receiver {
    void accept(int partition, byte[] body);
  }

  private final ToIntFunction<List<Object>> router;
  private final int partitions;
  private final int mostMutationBytes;
  private final Receiver receiver;
  private final Map<Integer, ByteWriter> bodies = new HashMap<>();

  /** For mutations that are known to fit a record. */
  public MutationBatcher(Table table, Receiver receiver) {
    this(table, RecordLimits.MOST_RECORD_BYTES / 2, receiver);
  }

  public MutationBatcher(Table table, int mostMutationBytes, Receiver receiver) {
    this.mostMutationBytes = mostMutationBytes;
    this.router = table.router();
    this.partitions = table.partitions();
    this.receiver = receiver;
  }

  /**
   * Adds a mutation, whose keys may lie in several partitions. One that is too large is refused
   * with LIMIT_EXCEEDED.
   */
  public void add(Mutation mutation) {
    if (mutation instanceof SourceMutation.RowWrite write) {
      append(router.applyAsInt(write.write().key()), write);
    } else if (mutation instanceof SourceMutation.OfIdentity addressed) {
      append(partitionOf(addressed.identity()), addressed);
    } else if (mutation instanceof SourceMutation.Broadcast
        || mutation instanceof Transfer.Step
        || mutation instanceof Transfer.TruncateFloor) {
      IntStream.range(0, partitions).forEach(partition -> append(partition, mutation));
    } else if (mutation instanceof Mutation.Put put) {
      append(router.applyAsInt(put.key()), put);
    } else if (mutation instanceof Mutation.InsertOrUpdate insert) {
      insert.rows().stream()
          .collect(Collectors.groupingBy(row -> router.applyAsInt(row.key())))
          .forEach((partition, rows) -> appendInParts(partition, rows, insert.onConflict()));
    } else if (mutation instanceof Mutation.Restore restore) {
      append(router.applyAsInt(restore.key()), restore);
    } else if (mutation instanceof Transfer.CopiedRow row) {
      append(router.applyAsInt(row.key()), row);
    } else if (mutation instanceof Transfer.CopiedNote note) {
      append(partitionOf(note.identity()), note);
    } else if (mutation instanceof Transfer) {
      append(0, mutation);
    } else if (mutation instanceof Mutation.Update update) {
      split(
          update.keys(),
          keys ->
              new Mutation.Update(keys, update.condition(), update.assignments(), update.stamp()));
    } else if (mutation instanceof Mutation.Delete delete) {
      split(
          delete.keys(),
          keys ->
              new Mutation.Delete(
                  keys, delete.condition(), delete.targets(), delete.version(), delete.stamp()));
    }
  }

  /** Adds the mutations of one source record: all of them or, if one is too large, none. */
  public void addAll(List<Mutation> mutations) {
    if (mutations.size() > 1) {
      ByteWriter trial = new ByteWriter();
      for (Mutation mutation : mutations) {
        MutationCodec.write(trial.clear(), mutation);
        if (trial.size() > mostMutationBytes) {
          throw tooLarge(trial.size());
        }
      }
    }
    for (Mutation mutation : mutations) {
      add(mutation);
    }
  }

  /** Hands the batches that are not full yet to the receiver. */
  public void flush() {
    drain().forEach(receiver::accept);
  }

  /** Takes out the bodies of the batches that are not full yet, by partition. */
  public Map<Integer, byte[]> drain() {
    Map<Integer, byte[]> drained = new HashMap<>();
    bodies.forEach(
        (partition, body) -> {
          if (body.size() > 0) {
            drained.put(partition, body.toArray());
          }
        });
    bodies.clear();
    return drained;
  }

  private int partitionOf(SourceRowId identity) {
    return identity.isTableKey()
        ? router.applyAsInt(identity.values())
        : Math.floorMod(ValueHash.of(identity.values()), partitions);
  }

  private void split(List<List<Object>> keys, Function<List<List<Object>>, Mutation> forKeys) {
    keys.stream()
        .collect(Collectors.groupingBy(router::applyAsInt))
        .forEach(
            (partition, share) ->
                Lists.partition(share, KEYS_PER_MUTATION)
                    .forEach(some -> append(partition, forKeys.apply(some))));
  }

  /** Splits the rows into mutations that each hold the update once, as the update may be large. */
  private void appendInParts(int partition, List<Mutation.Put> rows, Mutation.OnConflict update) {
    int from = 0;
    long bytes = 0;
    for (int next = 0; next < rows.size(); next++) {
      long size = RowSize.of(rows.get(next));
      if (next > from && bytes + size > ROW_BYTES_PER_MUTATION) {
        append(partition, new Mutation.InsertOrUpdate(rows.subList(from, next), update));
        from = next;
        bytes = 0;
      }
      bytes += size;
    }
    append(partition, new Mutation.InsertOrUpdate(rows.subList(from, rows.size()), update));
  }

  private void append(int partition, Mutation mutation) {
    ByteWriter body = bodies.computeIfAbsent(partition, unused -> new ByteWriter(256));
    int start = body.size();
    MutationCodec.write(body, mutation);
    int size = body.size() - start;
    if (size > mostMutationBytes) {
      body.truncate(start);
      throw tooLarge(size);
    } else if (body.size() >= FULL_BATCH_BYTES) {
      byte[] full = body.toArray();
      // Discard a buffer that a large mutation has grown.
      if (size > FULL_BATCH_BYTES) {
        bodies.remove(partition);
      } else {
        body.clear();
      }
      receiver.accept(partition, full);
    }
  }

  private HaliteException tooLarge(int size) {
    return ErrorCode.LIMIT_EXCEEDED.error(
        "The change to one row takes %d bytes, and the limit is %d. Write its families one by one.",
        size, mostMutationBytes);
  }
}
