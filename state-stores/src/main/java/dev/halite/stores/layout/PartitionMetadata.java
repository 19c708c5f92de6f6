package dev.halite.stores.layout;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.halite.config.columns.Field;
import dev.halite.plan.mutations.Origin;
import dev.halite.serdes.records.RecordCodec;
import dev.halite.stores.partition.RecordMark;
import dev.halite.stores.partition.SourceReport;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The state of a partition's task, stored and logged as one record beside the rows.
 *
 * @param mutationOffset the last offset of the mutation topic that was applied or is pending, or -1
 * @param rows the number of rows that existed when they were last written; some may have expired
 *     since
 * @param scans the unfinished background scans, in the order in which they run
 * @param reports each source's refused and waiting records, by the source's lineage
 * @param truncates the origin of each source's latest truncate
 * @param recordKeys the columns by which a source's LINK scan links rows
 * @param newest the highest marks of the applied records; release 0.1 kept none
 * @param pending null unless batches wait for a later transaction
 * @param untracedRemovalAt the last time that an indexed row was ended early with no tombstone
 */
public record PartitionMetadata(
    @JsonProperty("mutationOffset") long mutationOffset,
    @JsonProperty("rows") long rows,
    @JsonProperty("walks") List<BackgroundScan> scans,
    @JsonProperty("reports") Map<Long, SourceReport> reports,
    @JsonProperty("truncates") Map<Long, Origin> truncates,
    @JsonProperty("recordKeys") Map<Long, List<Field>> recordKeys,
    @JsonProperty("newest") @Nullable RecordMark newest,
    @JsonProperty("pending") @Nullable Pending pending,
    @JsonProperty("untracedRemovalAt") @Nullable Long untracedRemovalAt) {
  public PartitionMetadata {
    reports = requireNonNullElse(reports, Map.of());
    truncates = requireNonNullElse(truncates, Map.of());
    recordKeys = requireNonNullElse(recordKeys, Map.of());
  }

  private static final RecordCodec<PartitionMetadata> CODEC =
      RecordCodec.stored("ledger", 2, PartitionMetadata.class);

  public static final PartitionMetadata EMPTY =
      new PartitionMetadata(-1, 0, List.of(), Map.of(), Map.of(), Map.of(), null, null, null);

  /**
   * The stored batches that have yet to be applied.
   *
   * @param appliedOffset the last offset before them
   * @param first the sequence number of the first batch
   * @param end the sequence number after the last batch
   * @param done how many rows of the first batch have been applied
   */
  public record Pending(
      @JsonProperty("appliedOffset") long appliedOffset,
      @JsonProperty("first") long first,
      @JsonProperty("end") long end,
      @JsonProperty("done") int done) {}

  /** The last offset of the mutation topic that has been applied whole, or -1. */
  public long appliedOffset() {
    return pending == null ? mutationOffset : Math.min(mutationOffset, pending.appliedOffset());
  }

  /** For each index that is still being filled, the share done, below 1. */
  public Map<Long, Double> backfills() {
    return scans.stream()
        .filter(BackgroundScan::isUnfinishedFill)
        .collect(Collectors.toMap(BackgroundScan::subject, BackgroundScan::shareDone));
  }

  /** The ids of the indexes whose backfill has given up. */
  public Set<Long> unfillable() {
    return scans.stream()
        .filter(scan -> scan.purpose() == BackgroundScan.Purpose.GIVEN_UP)
        .map(BackgroundScan::subject)
        .collect(Collectors.toSet());
  }

  /** Whether rows are yet to be truncated or linked. */
  public boolean hasSourceWork() {
    return scans.stream()
        .anyMatch(
            scan ->
                scan.purpose() == BackgroundScan.Purpose.TRUNCATE
                    || scan.purpose() == BackgroundScan.Purpose.LINK);
  }

  public byte[] encode() {
    return CODEC.encode(this);
  }

  public static PartitionMetadata decode(byte[] bytes) {
    return CODEC.decode(bytes);
  }
}
