package dev.halite.plan.mutations;

import com.fasterxml.jackson.annotation.JsonProperty;

/** How a record's write reaches its row, which decides what it may overwrite. */
public enum ArrivalOrder {
  /** The write follows all earlier records of its partition, and precedes all later records. */
  @JsonProperty("IN_ORDER")
  IN_ORDER,
  /** The write came through another table partition, so later records may have overtaken it. */
  @JsonProperty("FORWARDED")
  FORWARDED,
  /** The write is a retried reject, and its source stays paused unless the write succeeds. */
  @JsonProperty("RETRIED")
  RETRIED,
  /** The write is a replayed reject. */
  @JsonProperty("REPLAYED")
  REPLAYED;

  public boolean isFromRejects() {
    return this == RETRIED || this == REPLAYED;
  }
}
