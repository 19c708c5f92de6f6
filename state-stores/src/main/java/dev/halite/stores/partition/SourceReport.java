package dev.halite.stores.partition;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.halite.plan.mutations.Origin;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The refused and waiting records of one source in one partition of a table.
 *
 * @param run the latest run of the source in which a record was refused
 * @param refused the records of that run that went to the rejects
 * @param refusedBytes the size in the rejects of the records of all runs
 * @param held the refused records of all runs that were to pause the source
 * @param waiting null if no record waits for another
 */
public record SourceReport(
    @JsonProperty("run") int run,
    @JsonProperty("refused") long refused,
    @JsonProperty("refusedBytes") long refusedBytes,
    @JsonProperty("held") long held,
    @JsonProperty("waiting") @Nullable Waiting waiting) {
  public static final SourceReport NONE = new SourceReport(0, 0, 0, 0, null);

  /**
   * The records that wait.
   *
   * @param since the time of the oldest waiting record
   * @param oldest that record's origin
   * @param reason what that record waits for
   * @param firstOffsets the lowest offset of a waiting record, by the topic's partition
   */
  public record Waiting(
      @JsonProperty("since") long since,
      @JsonProperty("oldest") Origin oldest,
      @JsonProperty("reason") String reason,
      @JsonProperty("firstOffsets") Map<Integer, Long> firstOffsets) {}

  /** This report with more refused records of one run. */
  public SourceReport plus(int ofRun, long records, long bytes, long heldRecords) {
    long count = ofRun > run ? records : refused + (ofRun == run ? records : 0);
    return new SourceReport(
        Math.max(run, ofRun), count, refusedBytes + bytes, held + heldRecords, waiting);
  }

  public SourceReport with(@Nullable Waiting now) {
    return new SourceReport(run, refused, refusedBytes, held, now);
  }
}
