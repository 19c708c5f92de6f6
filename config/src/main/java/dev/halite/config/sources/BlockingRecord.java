package dev.halite.config.sources;

import com.fasterxml.jackson.annotation.JsonProperty;

/**
 * The record at which a source has paused.
 *
 * @param topicId Kafka's id of the topic, if the source found the fault; otherwise empty
 * @param cause why the record cannot be applied
 */
public record BlockingRecord(
    @JsonProperty("kind") Kind kind,
    @JsonProperty("topicId") String topicId,
    @JsonProperty("partition") int partition,
    @JsonProperty("offset") long offset,
    @JsonProperty("cause") String cause) {
  /** Where the record is while the source is paused. */
  public enum Kind {
    /** Still in its topic; the source resumes at this record. */
    @JsonProperty("UNREAD")
    UNREAD,
    /** In the rejects, where the table put it. */
    @JsonProperty("REFUSED")
    REFUSED,
    /** In the table, where it waits for another record that has not come. */
    @JsonProperty("WAITING")
    WAITING
  }

  /** The MESSAGE of the paused source. */
  public String describe(String topic) {
    return "Paused at offset %d of %s-%d. %s Then RESUME the source, or RESUME SKIP to put this record into the rejects."
        .formatted(offset, topic, partition, cause);
  }
}
