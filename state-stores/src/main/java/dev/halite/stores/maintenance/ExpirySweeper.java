package dev.halite.stores.maintenance;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import dev.halite.config.limits.Deadline;
import dev.halite.stores.layout.Keyspace;
import dev.halite.stores.layout.RequestRecord;
import dev.halite.stores.logged.WriteBuffer;
import dev.halite.stores.partition.TableStore;
import dev.halite.stores.writes.RowWriter;
import dev.halite.stores.writes.WriteContext;
import java.util.Arrays;
import java.util.List;

/** Removes expired cells, tombstones, notes and requests, reading only what is due. */
public final class ExpirySweeper {
  private static final int KEYS_A_STEP = 512;

  private final WriteContext context;

  /** A lower bound of the keys of the stored request records. */
  private byte[] firstRequest = Keyspace.request(0, "");

  public ExpirySweeper(WriteContext context) {
    this.context = context;
  }

  /** Takes one step, and says whether more may be waiting. */
  public boolean step(RowWriter writer, long now, TableStore.Effects effects, Deadline deadline) {
    boolean moreRequests = sweepRequests(now);
    boolean moreNotes = context.sources().notes().sweep(now, KEYS_A_STEP);
    List<byte[]> due = context.queue().due(now, KEYS_A_STEP);
    for (byte[] rowKey : due) {
      writer.refresh(writer.rows().read(rowKey), now, effects);
      if (deadline.hasPassed()) {
        return true;
      }
    }
    return moreRequests || moreNotes || due.size() == KEYS_A_STEP;
  }

  private boolean sweepRequests(long now) {
    byte[] firstKept = RequestRecord.firstKeptKey(now);
    if (Arrays.compareUnsigned(firstRequest, firstKept) >= 0) {
      return false;
    }
    WriteBuffer.Slice expired = context.buffer().slice(firstRequest, firstKept, KEYS_A_STEP);
    expired.changes().forEach(request -> context.buffer().put(request.key(), null));
    firstRequest =
        expired.hasMore() ? requireNonNull(Iterables.getLast(expired.changes())).key() : firstKept;
    return expired.hasMore();
  }
}
