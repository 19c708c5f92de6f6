package dev.halite.config.sources;

import com.fasterxml.jackson.annotation.JsonProperty;

/** The unit of a number that represents a time. */
public enum EpochUnit {
  @JsonProperty("s")
  S,
  @JsonProperty("ms")
  MS,
  @JsonProperty("us")
  US,
  @JsonProperty("ns")
  NS
}
