package dev.halite.plan.mutations;

import com.fasterxml.jackson.annotation.JsonProperty;

/**
 * Identifies the source record that caused a write.
 *
 * @param source the id of the source's lineage
 * @param run the run of that lineage; 0 for a row whose record is unknown
 * @param time the record's timestamp, in epoch milliseconds, and never ahead of the clock
 * @param logSequence a change event's place in its database's log, or 0 if that is unknown
 * @param commitTime when the database made the change, in epoch milliseconds, or 0
 */
public record Origin(
    @JsonProperty("source") long source,
    @JsonProperty("run") int run,
    @JsonProperty("partition") int partition,
    @JsonProperty("offset") long offset,
    @JsonProperty("time") long time,
    @JsonProperty("logSequence") long logSequence,
    @JsonProperty("commitTime") long commitTime) {
  public Origin(long source, int run, int partition, long offset, long time) {
    this(source, run, partition, offset, time, 0, 0);
  }

  public Origin inLogAt(long sequence, long committed) {
    return new Origin(source, run, partition, offset, time, sequence, committed);
  }

  public Origin at(long otherTime) {
    return new Origin(source, run, partition, offset, otherTime, logSequence, commitTime);
  }

  public boolean isSameRecordAs(Origin other) {
    return partition == other.partition && offset == other.offset;
  }
}
