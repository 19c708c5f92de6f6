package dev.halite.plan.mutations;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonTypeName;
import dev.halite.config.columns.Field;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A mutation that a source sends to a table, or that the table's partitions send each other for a
 * source.
 */
public sealed interface SourceMutation extends Mutation {
  Origin origin();

  /**
   * A record's write to one row. The row's partition orders it among the source's other writes.
   *
   * @param owner for a mirror whose key is not the database's: the database row that takes the key
   *     in a put, or releases it in a delete
   * @param carried the owner's other cells, which are written only if the owner did not have this
   *     key before
   */
  @JsonTypeName("RowWrite")
  record RowWrite(
      @JsonProperty("origin") Origin origin,
      @JsonProperty("arrival") ArrivalOrder arrival,
      @JsonProperty("write") Write write,
      @JsonProperty("owner") @Nullable String owner,
      @JsonProperty("carried") List<Cell> carried)
      implements SourceMutation {
    public RowWrite(Origin origin, ArrivalOrder arrival, Write write) {
      this(origin, arrival, write, null, List.of());
    }
  }

  /**
   * A mutation that is routed by the identity of a database row, to the partition that tracks that
   * row.
   */
  sealed interface OfIdentity extends SourceMutation {
    SourceRowId identity();
  }

  /**
   * A change of one row of the database.
   *
   * @param write a put or a delete. Unless the identity is the table's key, a delete has an empty
   *     key. A put with an unavailable key column has an empty key too, and its other key columns
   *     are among its cells.
   * @param evidence the kind of record, which shows how reliably the event identifies its row
   * @param unavailable fields whose unchanged values the database left out
   * @param counterpart in a change of the database's key, the new key of the delete, or the old key
   *     of the put
   * @param formerKey the table's key of the row before the change, if the event shows that it
   *     differed
   */
  @JsonTypeName("ChangeEvent")
  record ChangeEvent(
      @JsonProperty("origin") Origin origin,
      @JsonProperty("arrival") ArrivalOrder arrival,
      @JsonProperty("identity") SourceRowId identity,
      @JsonProperty("write") Write write,
      @JsonProperty("evidence") Evidence evidence,
      @JsonProperty("unavailable") List<Field> unavailable,
      @JsonProperty("counterpart") @Nullable SourceRowId counterpart,
      @JsonProperty("formerKey") @Nullable List<Object> formerKey)
      implements OfIdentity {}

  enum Evidence {
    /** A record with a value. */
    @JsonProperty("EVENT")
    EVENT,
    /** A record without a value, which usually repeats the delete before it. */
    @JsonProperty("TOMBSTONE")
    TOMBSTONE,
    /**
     * A delete whose key is all zeros and empty texts. Debezium makes such a key up if the database
     * did not log it.
     */
    @JsonProperty("DOUBTFUL_KEY")
    DOUBTFUL_KEY,
    /**
     * A delete in place of a put that the mapping's filter dropped. Its counterpart is that put's.
     */
    @JsonProperty("FILTERED_OUT")
    FILTERED_OUT
  }

  /** The cells of a row whose key has changed, for the put under its new identity. */
  @JsonTypeName("Handover")
  record Handover(
      @JsonProperty("origin") Origin origin,
      @JsonProperty("identity") SourceRowId identity,
      @JsonProperty("from") SourceRowId from,
      @JsonProperty("cells") List<Cell> cells)
      implements OfIdentity {}

  /** Requests a {@link Handover}, for a single event that changes a row's key and omits cells. */
  @JsonTypeName("AskHandover")
  record AskHandover(
      @JsonProperty("origin") Origin origin,
      @JsonProperty("identity") SourceRowId identity,
      @JsonProperty("to") SourceRowId to)
      implements OfIdentity {}

  /** Reports the table key of a database row, as found by a restore or by {@link LinkRows}. */
  @JsonTypeName("Link")
  record Link(
      @JsonProperty("origin") Origin origin,
      @JsonProperty("identity") SourceRowId identity,
      @JsonProperty("key") List<Object> key,
      @JsonProperty("cells") List<Cell> cells)
      implements OfIdentity {}

  /**
   * Reports that the table row for a database row is gone, though the database did not delete it.
   */
  @JsonTypeName("Unlink")
  record Unlink(
      @JsonProperty("origin") Origin origin, @JsonProperty("identity") SourceRowId identity)
      implements OfIdentity {}

  /** A mutation for every partition. */
  sealed interface Broadcast extends SourceMutation {}

  /**
   * Removes the source's writes from before this position in the database's log, including those
   * that arrive later.
   */
  @JsonTypeName("Truncate")
  record Truncate(@JsonProperty("origin") Origin origin) implements Broadcast {}

  /** Gives each row that no mirror has written a record key, derived from the given columns. */
  @JsonTypeName("LinkRows")
  record LinkRows(
      @JsonProperty("origin") Origin origin, @JsonProperty("recordKey") List<Field> recordKey)
      implements Broadcast {}

  /**
   * Retries the source's records that wait for other records. Of those that still cannot apply,
   * rejects the ones that {@code rejecting} selects.
   */
  @JsonTypeName("ReviewWaiting")
  record ReviewWaiting(
      @JsonProperty("origin") Origin origin, @JsonProperty("rejecting") Rejecting rejecting)
      implements Broadcast {}

  /** Which waiting records a review rejects. */
  enum Rejecting {
    @JsonProperty("NONE")
    NONE,
    /** The record that the review's origin identifies. */
    @JsonProperty("THAT_RECORD")
    THAT_RECORD,
    /** All records up to the time of the review's origin. */
    @JsonProperty("ALL_UP_TO_ITS_TIME")
    ALL_UP_TO_ITS_TIME
  }
}
