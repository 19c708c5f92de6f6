package dev.halite.stores.partition;

import dev.halite.config.catalog.Table;
import dev.halite.config.columns.Field;
import dev.halite.config.indexes.Index;
import dev.halite.config.limits.Deadline;
import dev.halite.plan.mutations.Mutation;
import dev.halite.plan.mutations.MutationBatch;
import dev.halite.plan.mutations.Origin;
import dev.halite.plan.mutations.SourceMutation;
import dev.halite.plan.mutations.WriteOutcome;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One partition of a table: its rows, the indexes beside them, and all that its task must remember.
 * Work is buffered until {@link #commit}; reads, and every method that reports, see committed state
 * only.
 */
public interface TableStore extends PartitionStore {
  /** Switches to a table definition, and stores and logs it, unless the store has a later one. */
  void adopt(Table table);

  /**
   * Notes the mark of the record that is applied next. If the record is new though its offset has
   * been applied, Kafka has lost the end of the mutation topic: the store then moves back to just
   * before it, and returns true.
   *
   * @param resumedAt the table version of the last RESUME, or 0; used if the store has no marks
   */
  boolean rewindFor(long mutationOffset, RecordMark mark, long resumedAt);

  /** Whether the store has applied a record that was written at this table version or later. */
  boolean hasRecordSince(long tableVersion);

  /**
   * Applies a record of the mutation topic, unless its offset has been applied. What does not fit
   * the transaction is stored, and applied by later calls of this or of {@link #maintain}. A
   * definition must have been adopted.
   */
  void apply(long mutationOffset, MutationBatch batch, Effects effects);

  /**
   * Fills new indexes, purges dropped ones and sweeps what has expired, until the deadline.
   *
   * @return whether more is waiting
   */
  boolean maintain(Effects effects, Deadline deadline);

  /**
   * Whether rows wait for {@link #maintain}, committed or not: of a batch that did not fit its
   * transaction, or deferred by an index's code. For the task's thread.
   */
  boolean hasDeferredRows();

  /** Whether the transaction is nearing its limits. For the task's thread. */
  boolean needsCommit();

  /** Emits one log record for each key changed since the last call. Called before each commit. */
  void drainLog(BiConsumer<byte[], byte @Nullable []> log);

  Progress progress();

  /** The outcome so far of a request from the last ten minutes. */
  Optional<WriteOutcome> outcomeOf(String requestId);

  /** For each qualifier of a family, the rows that have it. */
  Map<String, Long> qualifiers(int familyId, Deadline deadline);

  /** About a megabyte of rows, from a row key on; an empty key is before all others. */
  RowCopy copyFrom(byte[] rowKey);

  /**
   * As {@link #copyFrom}, for the notes that mirrors keep beside the rows. Copy them after the rows
   * of all partitions: the notes then hold the values of the rows that moved meanwhile.
   *
   * @param since when the copying of the rows began
   */
  RowCopy copyNotesFrom(byte[] key, long since);

  /**
   * How far a partition has come.
   *
   * @param mutationOffset the last offset applied, or -1
   * @param tableVersion the version of the adopted definition, or -1
   * @param settled false while stored rows and entries are being brought in line with a changed TTL
   * @param backfills for each index or shadow that is still being filled, the share done, below 1
   * @param unfillable the indexes whose backfill has met a row whose entry is too large to log
   * @param reports each source's refused and waiting records, by the source's lineage
   * @param hasSourceWork whether rows are yet to be truncated or linked
   * @param faults in a shadow, what keeps it from replacing its table
   */
  record Progress(
      long mutationOffset,
      long tableVersion,
      boolean settled,
      Map<Long, Double> backfills,
      Set<Long> unfillable,
      Map<Long, SourceReport> reports,
      boolean hasSourceWork,
      CopyFaults faults) {}

  /** Receives the records that a partition sends, in the same transaction as its log. */
  interface Effects {
    /** Names the record of the mutation topic that is being applied, for rejects. */
    default void readingFrom(long offset) {}

    /** A record for a partition of a repartitioned index; a null value is a tombstone. */
    void entry(long indexId, int partition, byte[] key, byte @Nullable [] value);

    /**
     * Comes before an {@link #entry} that is one half of a move.
     *
     * @param before as in {@link MoveNote.Undo}
     */
    void moving(Index index, int partition, byte[] key, byte @Nullable [] before);

    /**
     * A row as it is now, by column and whole family, or null if it is gone. Only for a table with
     * a change topic.
     */
    void changed(List<Object> key, @Nullable Function<Field, @Nullable Object> row);

    /** A mutation that could not be applied to a row. */
    void refused(Mutation mutation, WriteOutcome.Refusal refusal);

    /** A mutation for whichever partition of this table it addresses. */
    void forward(SourceMutation mutation);

    /**
     * A mutation for the target of the change of layout that {@code origin} has. Throws
     * LIMIT_EXCEEDED if it is too large.
     *
     * @param requestId the request whose mutation is redirected, if its outcome is to be remembered
     */
    void transfer(Table origin, @Nullable String requestId, Mutation mutation);

    /**
     * Puts a source's record into the rejects, and returns the bytes that it takes there.
     *
     * @param write the record's write, since the record itself is not available here
     * @param held whether the source is to pause at it
     */
    long reject(Origin origin, Mutation.Write write, String reason, boolean held);
  }
}
