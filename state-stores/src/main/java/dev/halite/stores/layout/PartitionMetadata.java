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
 * What a partition's task must remember, apart from its rows.
 *
 * @param mutationOffset the last one that was applied or is pending, or -1
 * @param rows those that existed when they were last written; some may have expired since
 * @param walks unfinished, in the order in which they run
 * @param reports by the lineage of each source that has any
 * @param truncates the latest of each source
 * @param recordKeys the columns by which a source's walk links rows
 * @param newest the highest marks of the applied records; release 0.1 kept none
 * @param pending null unless batches wait for a later transaction
 * @param untracedRemovalAt the last time that an indexed row was ended early with no tombstone
 */
public record PartitionMetadata(
    @JsonProperty("mutationOffset") long mutationOffset,
    @JsonProperty("rows") long rows,
    @JsonProperty("walks") List<BackgroundScan> walks,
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
   * @param first the sequence of the first
   * @param end the sequence after the last
   * @param done how many rows of the first have been applied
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
    return walks.stream()
        .filter(BackgroundScan::isUnfinishedFill)
        .collect(Collectors.toMap(BackgroundScan::subject, BackgroundScan::shareDone));
  }

  /** Those of the {@link #backfills} that will never end. */
  public Set<Long> unfillable() {
    return walks.stream()
        .filter(walk -> walk.purpose() == BackgroundScan.Purpose.GIVEN_UP)
        .map(BackgroundScan::subject)
        .collect(Collectors.toSet());
  }

  /** Whether rows are yet to be truncated or linked. */
  public boolean hasSourceWork() {
    return walks.stream()
        .anyMatch(
            walk ->
                walk.purpose() == BackgroundScan.Purpose.TRUNCATE
                    || walk.purpose() == BackgroundScan.Purpose.LINK);
  }

  public byte[] encode() {
    return CODEC.encode(this);
  }

  public static PartitionMetadata decode(byte[] bytes) {
    return CODEC.decode(bytes);
  }
}
