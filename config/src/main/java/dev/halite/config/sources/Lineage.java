package dev.halite.config.sources;

import com.fasterxml.jackson.annotation.JsonProperty;

/**
 * The identity that a source keeps through every RESUME FROM and every restore, each of which gives
 * it a new id. Rows and rejects refer to their source by its lineage.
 *
 * @param id the source's first id
 * @param run counts from 1, and rises with each RESUME FROM
 * @param startedAt when the run was started; 0 for the first
 * @param earlierRejectBytes the bytes that the earlier runs have put into the rejects
 */
public record Lineage(
    @JsonProperty("id") long id,
    @JsonProperty("run") int run,
    @JsonProperty("startedAt") long startedAt,
    @JsonProperty("earlierRejectBytes") long earlierRejectBytes) {
  public static Lineage startingWith(long sourceId) {
    return new Lineage(sourceId, 1, 0, 0);
  }
}
