package dev.halite.config.indexes;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * An index of a table. Its id names its topic and its stored entries, so a rebuild takes a new one.
 *
 * @param goal the state that a BUILDING index takes once it is filled; otherwise equal to {@code
 *     state}
 * @param code the code that computes the entries, if any; a row may then have several entries
 * @param jsonByValue whether JSON is stored in its order as a value. Release 0.1 sorted it by its
 *     text, and indexes with code never sort by it.
 * @param twinId the id of its {@link #twin}, or 0
 */
public record Index(
    @JsonProperty("id") long id,
    @JsonProperty("name") String name,
    @JsonProperty("state") State state,
    @JsonProperty("goal") State goal,
    @JsonProperty("layout") IndexLayout layout,
    @JsonProperty("code") @Nullable IndexCode code,
    @JsonProperty("jsonByValue") boolean jsonByValue,
    @JsonProperty("twinId") long twinId) {

  public Index(
      long id, String name, State state, State goal, IndexLayout layout, @Nullable IndexCode code) {
    this(id, name, state, goal, layout, code, code == null, 0);
  }

  /** An index whose entries are copied from the row. */
  public Index(long id, String name, State state, State goal, IndexLayout layout) {
    this(id, name, state, goal, layout, null);
  }

  /** Whether an index is written and read. */
  public enum State {
    /** Maintained, and being filled from the rows that exist. */
    @JsonProperty("BUILDING")
    BUILDING,
    /** Maintained and read. */
    @JsonProperty("ACTIVE")
    ACTIVE,
    /** Maintained but not read. */
    @JsonProperty("INACTIVE")
    INACTIVE,
    /** Neither maintained nor read; it holds no entries. */
    @JsonProperty("DISABLED")
    DISABLED
  }

  public boolean isMaintained() {
    return state != State.DISABLED;
  }

  /** Whether the index has an entry topic, and a pipeline that reads that topic. */
  public boolean hasTopic() {
    return isRepartitioned() && isMaintained();
  }

  /** Whether the index has partitions of its own, rather than being stored in the table's. */
  public boolean isRepartitioned() {
    return !(layout instanceof IndexLayout.Sorted sorted) || sorted.key().hash() != null;
  }

  public Index in(State newState) {
    long twin = newState == State.DISABLED ? 0 : twinId;
    return new Index(id, name, newState, newState, layout, code, jsonByValue, twin);
  }

  /** This BUILDING index with another goal. */
  public Index buildingTo(State newGoal) {
    return new Index(id, name, State.BUILDING, newGoal, layout, code, jsonByValue, twinId);
  }

  /**
   * A second copy of this index with JSON in the other order, which exists only during an upgrade.
   * The old index, which sorts JSON by its text, answers queries while its twin is filled. Then the
   * two are {@linkplain #swapped swapped}, and the old one stays for the requests that had already
   * chosen it.
   */
  public Optional<Index> twin() {
    State twinState = jsonByValue ? state : State.BUILDING;
    return twinId == 0
        ? Optional.empty()
        : Optional.of(new Index(twinId, name, twinState, goal, layout, code, !jsonByValue, 0));
  }

  /** This index with a twin or, given 0, without one. */
  public Index withTwin(long newTwinId) {
    return new Index(id, name, state, goal, layout, code, jsonByValue, newTwinId);
  }

  /** The twin with this index's state, and with this index as its twin. */
  public Index swapped() {
    return new Index(twinId, name, state, goal, layout, code, !jsonByValue, id);
  }

  /** This index under a new id, to be filled again. */
  public Index rebuiltAs(long newId) {
    return new Index(newId, name, State.BUILDING, goal, layout, code);
  }
}
