package dev.halite.topology.rejects;

import com.google.common.collect.Range;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/**
 * Where each table's rejects lie in a pool's dead-letter topic, so that a table with few need not
 * read the many of its neighbours. It is built in memory, by reading each record once. For one
 * thread at a time.
 */
final class RejectIndex {
  /** Less than this between two rejects of a table is read through, as a fetch brings it anyway. */
  private static final long LEAST_SKIPPED_BYTES = 1 << 20;

  private final Map<Long, Tenant> tenants = new HashMap<>();
  private long end;
  private long bytes;

  /**
   * What a reader needs to find one table's rejects.
   *
   * @param ranges of offsets, in order. They also hold other records.
   * @param floors by source, the offset below which its rejects have been cleared
   */
  record Extent(List<Range<Long>> ranges, Map<Long, Long> floors) {
    static final Extent NONE = new Extent(List.of(), Map.of());
  }

  private static final class Tenant {
    private final List<Range<Long>> ranges = new ArrayList<>();
    private final Map<Long, Long> floors = new HashMap<>();

    /** For each source that has rejects left, the offset of its last. */
    private final Map<Long, Long> lastOffsets = new HashMap<>();

    private long bytesAtLast;
  }

  /** The offset up to which the topic has been read. */
  long end() {
    return end;
  }

  void reached(long offset) {
    end = offset;
  }

  void clear() {
    tenants.clear();
    end = 0;
  }

  void add(ConsumerRecord<byte[], byte[]> record) {
    end = record.offset() + 1;
    PooledRejectKey key = PooledRejectKey.of(record).orElse(null);
    if (key == null) {
      return;
    }
    long before = bytes;
    bytes += StoredReject.RECORD_OVERHEAD_BYTES + Math.max(0L, record.serializedValueSize());
    if (record.value() != null) {
      Tenant tenant = tenants.computeIfAbsent(key.table(), table -> new Tenant());
      boolean isNear =
          !tenant.ranges.isEmpty() && before - tenant.bytesAtLast < LEAST_SKIPPED_BYTES;
      long from =
          isNear ? tenant.ranges.remove(tenant.ranges.size() - 1).lowerEndpoint() : record.offset();
      tenant.ranges.add(Range.closedOpen(from, end));
      tenant.lastOffsets.put(key.source(), record.offset());
      tenant.bytesAtLast = bytes;
    } else {
      long cleared = PooledRejectKey.clearedBy(record);
      tenants.computeIfPresent(
          key.table(),
          (table, tenant) -> {
            tenant.floors.merge(key.source(), cleared + 1, Math::max);
            tenant.lastOffsets.remove(key.source(), cleared);
            return tenant.lastOffsets.isEmpty() ? null : tenant;
          });
    }
  }

  /** The lineages of the tables that have rejects. */
  Set<Long> tables() {
    return Set.copyOf(tenants.keySet());
  }

  Extent extentOf(long table) {
    Tenant tenant = tenants.get(table);
    return tenant == null
        ? Extent.NONE
        : new Extent(List.copyOf(tenant.ranges), Map.copyOf(tenant.floors));
  }
}
