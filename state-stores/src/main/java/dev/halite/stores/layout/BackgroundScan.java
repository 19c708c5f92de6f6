package dev.halite.stores.layout;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.halite.config.values.Binary;
import org.jspecify.annotations.Nullable;

/**
 * The stored progress of a scan over a range of keys, such as an index's backfill. The table's task
 * runs the scan in short steps between mutations.
 *
 * @param subject the id of the index, the shadow or the source's lineage that the scan serves;
 *     otherwise 0
 * @param remaining the keys that the scan has yet to visit; null until the scan starts
 * @param expected the partition's row count when the scan started
 */
public record BackgroundScan(
    @JsonProperty("purpose") Purpose purpose,
    @JsonProperty("indexId") long subject,
    @JsonProperty("rest") @Nullable KeyRange remaining,
    @JsonProperty("visited") long visited,
    @JsonProperty("expected") long expected) {
  private static final double NEARLY_DONE = 0.99;

  /** What the scan does with each key. */
  public enum Purpose {
    /** Backfills a new index with each row's entries. */
    @JsonProperty("FILL")
    FILL,
    /** Removes the entries of an index beside the rows that was dropped or disabled. */
    @JsonProperty("PURGE")
    PURGE,
    /** Removes the entry locations and tallies of a dropped computed index. */
    @JsonProperty("FORGET")
    FORGET,
    /** Rewrites each row and its index entries under the current retention rules. */
    @JsonProperty("SETTLE")
    SETTLE,
    /** Removes the rows that a source wrote before its latest truncate. */
    @JsonProperty("TRUNCATE")
    TRUNCATE,
    /** Links each row that no mirror has written to its record's key. */
    @JsonProperty("LINK")
    LINK,
    /** Removes the notes of a source that was dropped. */
    @JsonProperty("FORGET_SOURCE")
    FORGET_SOURCE,
    /**
     * Passes each row to a shadow or, after the swap, to the change topic. It moves only when told
     * to.
     */
    @JsonProperty("COPY")
    COPY,
    /** Follows a COPY to a shadow, with the mirrors' notes. */
    @JsonProperty("COPY_NOTES")
    COPY_NOTES,
    /** Removes what a table kept about the copy while it was a shadow. */
    @JsonProperty("FORGET_COPY")
    FORGET_COPY,
    /** Does nothing. Marks a FILL that stopped at a row whose entry is too large to log. */
    @JsonProperty("GIVEN_UP")
    GIVEN_UP
  }

  /** The keys from {@code from} up to, but without, {@code to}. */
  public record KeyRange(@JsonProperty("from") Binary from, @JsonProperty("to") Binary to) {}

  public static BackgroundScan waiting(Purpose purpose, long subject) {
    return new BackgroundScan(purpose, subject, null, 0, 0);
  }

  public boolean isUnfinishedFill() {
    return purpose == Purpose.FILL || purpose == Purpose.GIVEN_UP || isPaced();
  }

  /** Whether the scan waits for the steps of a change of layout. */
  public boolean isPaced() {
    return purpose == Purpose.COPY || purpose == Purpose.COPY_NOTES;
  }

  double shareDone() {
    return purpose == Purpose.COPY_NOTES
        ? NEARLY_DONE
        : Math.min(NEARLY_DONE, (double) visited / Math.max(1, expected));
  }
}
