package dev.halite.config.catalog;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonTypeName;
import java.util.List;

/**
 * One step from a catalog to the next. It has been checked against the catalog that it applies to.
 */
public sealed interface CatalogChange {
  /** Adds an empty database. */
  @JsonTypeName("CreateDatabase")
  record CreateDatabase(@JsonProperty("name") String name) implements CatalogChange {}

  /** Removes a database with its tables. */
  @JsonTypeName("DropDatabase")
  record DropDatabase(@JsonProperty("name") String name) implements CatalogChange {}

  /** Adds a table, or replaces the one with its id. */
  @JsonTypeName("PutTable")
  record PutTable(@JsonProperty("table") Table table) implements CatalogChange {}

  /** Removes a table with its indexes and sources. */
  @JsonTypeName("DropTable")
  record DropTable(@JsonProperty("id") long id) implements CatalogChange {}

  /** Says that a source has logged a position in some partitions. */
  @JsonTypeName("NotePositions")
  record NotePositions(
      @JsonProperty("sourceId") long sourceId, @JsonProperty("partitions") List<Integer> partitions)
      implements CatalogChange {}

  /**
   * Stops a table, with its indexes and sources, since Kafka has lost the end of one of its logs.
   */
  @JsonTypeName("HaltTable")
  record HaltTable(@JsonProperty("tableId") long tableId, @JsonProperty("reason") String reason)
      implements CatalogChange {}

  /** Has a halted table go on from what Kafka holds. */
  @JsonTypeName("ResumeTable")
  record ResumeTable(@JsonProperty("tableId") long tableId) implements CatalogChange {}

  /** Says that no task writes to a table's retired indexes any more. */
  @JsonTypeName("ForgetRetiredIndexes")
  record ForgetRetiredIndexes(@JsonProperty("tableId") long tableId) implements CatalogChange {}
}
