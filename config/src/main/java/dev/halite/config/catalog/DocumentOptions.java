package dev.halite.config.catalog;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The options of a table that is a document database.
 *
 * @param partitioned whether ids start with a partition key
 * @param designs the design documents, by id. They are kept in the catalog, not in rows, so that
 *     they change together with the indexes
 */
public record DocumentOptions(
    @JsonProperty("partitioned") boolean partitioned,
    @JsonProperty("designs") List<Design> designs) {
  /**
   * The current revision of a design document.
   *
   * @param body its JSON without the id and the revision; null once it is deleted
   */
  public record Design(
      @JsonProperty("id") String id,
      @JsonProperty("revision") String revision,
      @JsonProperty("body") @Nullable String body) {}
}
