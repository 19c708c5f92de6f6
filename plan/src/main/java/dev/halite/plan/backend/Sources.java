package dev.halite.plan.backend;

import dev.halite.config.catalog.Table;
import dev.halite.config.limits.Deadline;
import dev.halite.config.sources.BlockingRecord;
import dev.halite.config.sources.Lineage;
import dev.halite.config.sources.Source;
import dev.halite.config.sources.SourceOptions;
import dev.halite.config.values.Binary;
import dev.halite.plan.mappings.Mapping;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** What statements need to know about users' topics. */
public interface Sources {
  /** The status of each source of some tables, by its id. */
  Map<Long, Status> statuses(List<Table> tables, Deadline deadline);

  /**
   * As {@link Partitions#awaitFresh} for the table's rejects and counts, but a paused source is no
   * error.
   */
  void awaitHandled(Table table, Deadline deadline);

  /** Retries or skips the source's records that its table has refused or is holding back. */
  void release(Table table, Source source, Release how, Deadline deadline);

  /**
   * Reads a source's rejects again. A record that fails again stays a reject, with its new reason.
   */
  void replayRejects(Table table, Source source, Deadline deadline);

  void discardRejects(Table table, Source source, Deadline deadline);

  /** The source's lineage for its next run. */
  Lineage nextRun(Source source, Deadline deadline);

  /**
   * The offsets at which a paused source would resume. Waits until the source has stopped on every
   * node. A partition that is left out would start at its earliest record.
   */
  Map<Integer, Long> stoppedAt(Source source, Deadline deadline);

  /**
   * For each partition of a topic, the offsets from its first record to its end. Empty if the topic
   * is missing.
   */
  Map<Integer, OffsetRange> offsetRanges(String topic, Deadline deadline);

  /**
   * Whether the source has no record under way: each partition has committed all that its topic
   * holds, or has committed that it waits at this obstacle.
   */
  boolean isHeld(Source source, String obstacle, Deadline deadline);

  /** How far the table's CHANGE_TOPIC, which it must have, has been written. */
  Publishing publishing(Table table, Deadline deadline);

  /** The newest records of the table's dead-letter topic, newest first. */
  List<Reject> rejects(Table table, int limit, Deadline deadline);

  /**
   * Reads the record at which a source has paused. Empty if its topic no longer has it, or if Kafka
   * does not give it soon.
   */
  Optional<RecordBytes> fetch(Source source, BlockingRecord blocker, Deadline deadline);

  /**
   * For each partition of a topic, the first offset at or after a time or, given null, its end.
   * Empty if the topic is missing.
   */
  Map<Integer, Long> offsetsAt(String topic, @Nullable Long epochMillis, Deadline deadline);

  /** The users' topics that pass a test, in order of their names. */
  List<TopicSummary> topics(Predicate<String> visible, Deadline deadline);

  /**
   * Infers a table from a topic's schemas and a sample of its records, or throws
   * INVALID_DEFINITION.
   *
   * @param draft the columns and families that the statement declares, without a key
   * @param declaredKey the names in the statement's primary key; if there are none, the key is
   *     inferred
   */
  InferredTable infer(
      Table draft, List<String> declaredKey, SourceOptions options, Deadline deadline);

  /** A mapping in its stored form. Throws LIMIT_EXCEEDED if that is too large for the catalog. */
  Binary encode(Mapping mapping);

  /**
   * Refuses, as INVALID_DEFINITION, options that this cluster cannot serve, such as Avro without a
   * registry.
   */
  void check(Table table);

  /** What to do with the records that a table has refused, and that keep their source paused. */
  enum Release {
    /** The records are applied again. */
    RETRY,
    /** The record at which the source paused becomes an ordinary reject. */
    SKIP_ONE,
    /** All records that the table has refused become ordinary rejects. */
    SKIP_REFUSED
  }

  /** The offsets at which a partition can be read, both included. */
  record OffsetRange(long first, long end) {}

  /**
   * A row of SHOW TOPICS.
   *
   * @param records the offsets from the first record to the end; null if Kafka did not give them
   */
  record TopicSummary(String name, int partitions, @Nullable Long records) {}

  /** A row of SHOW SOURCES. */
  record Status(
      String state,
      long lag,
      long accepted,
      long rejected,
      long ignoredFields,
      @Nullable String message) {}

  /**
   * A row of SHOW CHANGE TOPICS.
   *
   * @param lag the offsets of the table's log of changes that have yet to be published
   * @param failure why the publisher on this node has to start again
   */
  record Publishing(long lag, @Nullable String failure) {}

  /** The key and the value of a record in a user's topic. */
  record RecordBytes(byte @Nullable [] key, byte @Nullable [] payload) {}

  /** A record in the dead-letter topic. */
  record Reject(
      String topic,
      int partition,
      long offset,
      String reason,
      byte @Nullable [] key,
      byte @Nullable [] payload) {}
}
