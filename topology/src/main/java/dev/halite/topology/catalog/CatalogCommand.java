package dev.halite.topology.catalog;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.halite.config.catalog.CatalogChange;
import dev.halite.serdes.records.RecordCodec;
import java.util.Map;

/**
 * A record of the catalog's log. It takes effect only if the catalog is still at the version that
 * it was checked against, so the first of two racing commands wins on every node.
 *
 * @param id lets the sending node recognise the command
 * @param time the sender's clock, in epoch milliseconds
 * @param topicIds Kafka's ids of the topics that were created for the change, by name
 */
record CatalogCommand(
    @JsonProperty("id") String id,
    @JsonProperty("checkedVersion") long checkedVersion,
    @JsonProperty("time") long time,
    @JsonProperty("change") CatalogChange change,
    @JsonProperty("topicIds") Map<String, String> topicIds) {
  static final RecordCodec<CatalogCommand> CODEC =
      RecordCodec.stored("catalog change", 2, CatalogCommand.class);
}
