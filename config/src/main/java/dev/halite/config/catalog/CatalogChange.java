package dev.halite.config.catalog;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonTypeName;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A change from one catalog version to the next. It has been validated already. */
public sealed interface CatalogChange {
  @JsonTypeName("CreateDatabase")
  record CreateDatabase(@JsonProperty("name") String name) implements CatalogChange {}

  /**
   * Sets the topics that a database follows or, given null, stops it following. Creates the
   * database if it is missing.
   */
  @JsonTypeName("FollowTopics")
  record FollowTopics(
      @JsonProperty("database") String database,
      @JsonProperty("topics") @Nullable FollowedTopics topics)
      implements CatalogChange {}

  /** Removes a database with its tables and views. */
  @JsonTypeName("DropDatabase")
  record DropDatabase(@JsonProperty("name") String name) implements CatalogChange {}

  /** Adds a table, or replaces the one with its id. */
  @JsonTypeName("PutTable")
  record PutTable(@JsonProperty("table") Table table) implements CatalogChange {}

  /** Replaces a sealed table by its shadow. */
  @JsonTypeName("SwapTables")
  record SwapTables(@JsonProperty("originId") long originId) implements CatalogChange {}

  /** Removes a table with its indexes and sources and, unless it is hidden, its hidden tables. */
  @JsonTypeName("DropTable")
  record DropTable(@JsonProperty("id") long id) implements CatalogChange {}

  /** Adds a view, or replaces the one with its name. */
  @JsonTypeName("PutView")
  record PutView(@JsonProperty("view") StoredView view) implements CatalogChange {}

  @JsonTypeName("DropView")
  record DropView(@JsonProperty("database") String database, @JsonProperty("name") String name)
      implements CatalogChange {}

  /** Records that a source has logged a position in these partitions. */
  @JsonTypeName("NotePositions")
  record NotePositions(
      @JsonProperty("sourceId") long sourceId, @JsonProperty("partitions") List<Integer> partitions)
      implements CatalogChange {}

  /**
   * Stops a pool's tables, with their indexes and sources, since Kafka has lost the end of a log.
   */
  @JsonTypeName("HaltPool")
  record HaltPool(@JsonProperty("pool") long pool, @JsonProperty("reason") String reason)
      implements CatalogChange {}

  /** Restarts the tables of a halted pool from the records that Kafka still holds. */
  @JsonTypeName("ResumePool")
  record ResumePool(@JsonProperty("pool") long pool) implements CatalogChange {}

  /** Keeps new tables and indexes out of a pool whose topics have lost records. */
  @JsonTypeName("ClosePool")
  record ClosePool(@JsonProperty("pool") long pool) implements CatalogChange {}

  /** Records that no task writes to a table's retired indexes any more. */
  @JsonTypeName("ForgetRetiredIndexes")
  record ForgetRetiredIndexes(@JsonProperty("tableId") long tableId) implements CatalogChange {}
}
