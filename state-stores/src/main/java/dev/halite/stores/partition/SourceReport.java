package dev.halite.stores.partition;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.halite.plan.mutations.Origin;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What one partition of a table has made of a source's records.
 *
 * @param run the latest run of the source in which a record was refused
 * @param refused the records of that run that went to the rejects
 * @param refusedBytes what the records of all runs take there
 * @param held those of all runs that were to pause the source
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
   * @param since the time of the oldest
   * @param oldest its origin
   * @param reason what it waits for
   * @param firstOffsets the lowest offset of any, by the topic's partition
   */
  public record Waiting(
      @JsonProperty("since") long since,
      @JsonProperty("oldest") Origin oldest,
      @JsonProperty("reason") String reason,
      @JsonProperty("firstOffsets") Map<Integer, Long> firstOffsets) {}

  public SourceReport plusRefusal(int ofRun, long bytes, boolean isHeld) {
    long count = ofRun > run ? 1 : refused + (ofRun == run ? 1 : 0);
    return new SourceReport(
        Math.max(run, ofRun), count, refusedBytes + bytes, held + (isHeld ? 1 : 0), waiting);
  }

  public SourceReport with(@Nullable Waiting now) {
    return new SourceReport(run, refused, refusedBytes, held, now);
  }
}
