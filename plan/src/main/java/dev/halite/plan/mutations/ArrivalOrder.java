package dev.halite.plan.mutations;

import com.fasterxml.jackson.annotation.JsonProperty;

/** How a record's write reaches its row, which decides what it may overwrite. */
public enum ArrivalOrder {
  /** After every earlier record of its partition, and before every later one. */
  @JsonProperty("IN_ORDER")
  IN_ORDER,
  /** Through another partition of the table, so that later records may have overtaken it. */
  @JsonProperty("FORWARDED")
  FORWARDED,
  /** From the rejects, for a source that stays paused unless the write succeeds. */
  @JsonProperty("RETRIED")
  RETRIED,
  /** From the rejects. */
  @JsonProperty("REPLAYED")
  REPLAYED;

  public boolean isFromRejects() {
    return this == RETRIED || this == REPLAYED;
  }
}
