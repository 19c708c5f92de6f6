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
   *     key. So has a put with an unavailable key column, whose other key columns are then among
   *     its cells.
   * @param evidence the kind of record, which shows how reliably the event identifies its row
   * @param unavailable fields whose unchanged values the database left out
   * @param counterpart in a change of the database's key, the new key of the delete, or the old key
   *     of the put
   * @param formerKey the table's key of the row before the change, if the event shows another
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

  /** The kind of record that a change event was read from. */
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
    DOUBTFUL_KEY
  }

  /** The cells of a row whose key has changed, for the put under its new identity. */
  @JsonTypeName("Handover")
  record Handover(
      @JsonProperty("origin") Origin origin,
      @JsonProperty("identity") SourceRowId identity,
      @JsonProperty("from") SourceRowId from,
      @JsonProperty("cells") List<Cell> cells)
      implements OfIdentity {}

  /**
   * Asks for a row's cells, for a single event that changes its key and leaves some of them out.
   */
  @JsonTypeName("AskHandover")
  record AskHandover(
      @JsonProperty("origin") Origin origin,
      @JsonProperty("identity") SourceRowId identity,
      @JsonProperty("to") SourceRowId to)
      implements OfIdentity {}

  /** Says that a row is stored under a key, as a restore or {@link LinkRows} found it. */
  @JsonTypeName("Link")
  record Link(
      @JsonProperty("origin") Origin origin,
      @JsonProperty("identity") SourceRowId identity,
      @JsonProperty("key") List<Object> key,
      @JsonProperty("cells") List<Cell> cells)
      implements OfIdentity {}

  /**
   * Says that the table's row which a record wrote is gone, though the database did not delete it.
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

  /**
   * Links each row that no mirror has written to a record key, which is made from the given columns
   * of the row.
   */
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
    /** The record of the review's origin. */
    @JsonProperty("THAT_RECORD")
    THAT_RECORD,
    /** All records up to the time of the review's origin. */
    @JsonProperty("ALL_UP_TO_ITS_TIME")
    ALL_UP_TO_ITS_TIME
  }
}
