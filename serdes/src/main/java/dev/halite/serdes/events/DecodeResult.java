package dev.halite.serdes.events;

import dev.halite.config.columns.Field;
import dev.halite.config.sources.TopicTraits;
import dev.halite.config.values.Type;
import dev.halite.plan.mutations.Mutation;
import java.util.List;
import java.util.Map;

/** The action that a source must take for one record. */
public sealed interface DecodeResult {
  /** Apply these in order. */
  record Accepted(List<Mutation> mutations, int ignoredFields) implements DecodeResult {}

  /** Put the record into the rejects. */
  record Rejected(String reason) implements DecodeResult {}

  /** Pause before this record until a user resumes the source. */
  record Paused(String reason) implements DecodeResult {}

  /** Change the catalog, then decode the record again. */
  sealed interface Needs extends DecodeResult {}

  /** Add these columns to the table, or widen those that it has. */
  record NeedsColumns(Map<String, Type> columns) implements Needs {}

  /**
   * Stop adding columns, since the names of the fields are data: set ON_UNKNOWN_FIELD to collect.
   */
  record NeedsCollecting() implements Needs {}

  /** Store the traits that the record has revealed about its topic. */
  record NeedsTraits(TopicTraits traits) implements Needs {}

  /** Link the table's existing rows to record keys, which are built from these columns. */
  record NeedsLinks(List<Field> recordKey) implements Needs {}
}
