package dev.halite.stores.partition;

import com.fasterxml.jackson.annotation.JsonProperty;

/**
 * Distinguishes a new record of a mutation topic from a redelivered one. Offsets cannot do that:
 * when Kafka loses the end of a log, it reuses the offsets. A record is new if any component of its
 * mark is higher than in all applied records.
 *
 * @param time the record's timestamp
 * @param leaderEpoch the epoch of the leader that appended the record, or -1
 * @param tableVersion the version of the table that the record's writer used
 */
public record RecordMark(
    @JsonProperty("time") long time,
    @JsonProperty("leaderEpoch") int leaderEpoch,
    @JsonProperty("tableVersion") long tableVersion) {
  public boolean exceeds(RecordMark other) {
    return time > other.time
        || leaderEpoch > other.leaderEpoch
        || tableVersion > other.tableVersion;
  }

  public RecordMark max(RecordMark other) {
    return new RecordMark(
        Math.max(time, other.time),
        Math.max(leaderEpoch, other.leaderEpoch),
        Math.max(tableVersion, other.tableVersion));
  }
}
