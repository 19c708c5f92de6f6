package dev.halite.serdes.events;

import dev.halite.config.columns.Field;
import dev.halite.config.sources.TopicTraits;
import dev.halite.config.values.Type;
import dev.halite.plan.mutations.Mutation;
import java.util.List;
import java.util.Map;

/** What a source must do about one record. */
public sealed interface DecodeResult {
  /** Apply these in order. */
  record Accepted(List<Mutation> mutations, int ignoredFields) implements DecodeResult {}

  /** Set the record aside. */
  record Rejected(String reason) implements DecodeResult {}

  /** Stop before this record until a person has acted. */
  record Paused(String reason) implements DecodeResult {}

  /** Change the catalog, then decode the record again. */
  sealed interface Needs extends DecodeResult {}

  /** Add these columns to the table, or widen those that it has. */
  record NeedsColumns(Map<String, Type> columns) implements Needs {}

  /** Note what the record has shown about its topic. */
  record NeedsTraits(TopicTraits traits) implements Needs {}

  /** Link the rows that are in the table already to the record keys that these columns make. */
  record NeedsLinks(List<Field> recordKey) implements Needs {}
}
