package dev.halite.config.indexes;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.Optional;
import java.util.function.LongSupplier;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * An index of a table. Its id names its topic and its stored entries, so a rebuild takes a new one.
 *
 * @param goal the state that a BUILDING index takes once it is filled; otherwise equal to {@code
 *     state}
 * @param code the code that computes the entries, if any; a row may then have several entries
 * @param format the form of its entries: 0 for an index of release 0.1 or with code, and otherwise
 *     1. The first sorts JSON by its text, folds no accents, and has no positions or JSON paths.
 * @param twin a second copy that users do not see, which exists only while the index is replaced. A
 *     BUILDING twin is the successor, and the index answers queries until that is filled. Then the
 *     two are {@linkplain #swapped swapped}, and the old one stays as the twin, for the requests
 *     and cursors that had chosen it.
 * @param ownPool whether the index has asked for a pool of its own
 */
public record Index(
    @JsonProperty("id") long id,
    @JsonProperty("name") String name,
    @JsonProperty("state") State state,
    @JsonProperty("goal") State goal,
    @JsonProperty("layout") IndexLayout layout,
    @JsonProperty("code") @Nullable IndexCode code,
    @JsonProperty("format") int format,
    @JsonProperty("twin") @Nullable Index twin,
    @JsonProperty("ownPool") boolean ownPool) {

  public Index(
      long id, String name, State state, State goal, IndexLayout layout, @Nullable IndexCode code) {
    this(id, name, state, goal, layout, code, code == null ? 1 : 0, null, false);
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

  public boolean hasFirstFormat() {
    return format == 0;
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
    return new Index(
        id,
        name,
        newState,
        newState,
        layout,
        code,
        format,
        newState == State.DISABLED ? null : twin,
        ownPool);
  }

  /** This BUILDING index with another goal. */
  public Index buildingTo(State newGoal) {
    return new Index(id, name, State.BUILDING, newGoal, layout, code, format, twin, ownPool);
  }

  /** Whether the index holds an entry for every row. */
  public boolean isFilled() {
    return state == State.ACTIVE || state == State.INACTIVE;
  }

  /** The twin that is being filled to replace this index. */
  public Optional<Index> successor() {
    return Optional.ofNullable(twin).filter(copy -> !copy.isFilled());
  }

  /** This index with a twin or, given null, without one. */
  public Index withTwin(@Nullable Index newTwin) {
    return new Index(id, name, state, goal, layout, code, format, newTwin, ownPool);
  }

  /** This index and any successor with other synonyms, if they are search indexes. */
  public Index withSynonyms(String synonyms) {
    IndexLayout changed =
        layout instanceof IndexLayout.Search search ? search.withSynonyms(synonyms) : layout;
    return new Index(
        id,
        name,
        state,
        goal,
        changed,
        code,
        format,
        successor().map(next -> next.withSynonyms(synonyms)).orElse(twin),
        ownPool);
  }

  public Index withOwnPool(boolean own) {
    return new Index(id, name, state, goal, layout, code, format, twin, own);
  }

  /** This index with a successor of the same definition, under a new id. */
  public Index withSuccessor(long newId) {
    return withTwin(emptyCopy(newId));
  }

  /** This index and any successor in another state, which the successor takes once it is filled. */
  public Index switchedTo(State newState) {
    return newState == State.DISABLED
        ? latest().in(newState)
        : in(newState).withTwin(successor().map(next -> next.buildingTo(newState)).orElse(twin));
  }

  /** The filled successor, with this index as its twin. */
  public Index swapped() {
    Index next = successor().orElseThrow();
    return next.in(next.goal()).withTwin(withTwin(null));
  }

  /** The definition that was given last: the successor's, if there is one. */
  public Index latest() {
    return successor().orElse(this);
  }

  /**
   * Gives up those copies of the index whose entries are unusable. The index or its successor is
   * then filled again; an old copy just goes.
   */
  public Index withCopiesRebuilt(Predicate<Index> unusable, LongSupplier newIds) {
    if (isMaintained() && unusable.test(this)) {
      return latest().emptyCopy(newIds.getAsLong());
    } else if (twin == null || !unusable.test(twin)) {
      return this;
    }
    return withTwin(twin.isFilled() ? null : twin.emptyCopy(newIds.getAsLong()));
  }

  private Index emptyCopy(long newId) {
    return new Index(newId, name, State.BUILDING, goal, layout, code).withOwnPool(ownPool);
  }
}
