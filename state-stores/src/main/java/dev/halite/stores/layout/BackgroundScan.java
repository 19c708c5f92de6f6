package dev.halite.stores.layout;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.halite.config.values.Binary;
import org.jspecify.annotations.Nullable;

/**
 * A pass over a range of keys, made in steps between mutations.
 *
 * @param subject the id of the index, or of the source's lineage, that it is for; otherwise 0
 * @param rest the keys that are left; null until it starts
 * @param expected the rows that there were when it started
 */
public record BackgroundScan(
    @JsonProperty("purpose") Purpose purpose,
    @JsonProperty("indexId") long subject,
    @JsonProperty("rest") @Nullable Rest rest,
    @JsonProperty("visited") long visited,
    @JsonProperty("expected") long expected) {
  private static final double NEARLY_DONE = 0.99;

  /** What is done to each key. */
  public enum Purpose {
    /** Writes each row's entry in a new index. */
    @JsonProperty("FILL")
    FILL,
    /** Removes the entries of an index beside the rows that was dropped or disabled. */
    @JsonProperty("PURGE")
    PURGE,
    /** Removes the receipts and tallies of an index with code that was dropped. */
    @JsonProperty("FORGET")
    FORGET,
    /** Brings each row and its entries into the current era. */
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
    /** Nothing: it was a FILL, and met a row whose entry no log can take. */
    @JsonProperty("GIVEN_UP")
    GIVEN_UP
  }

  /** The keys from {@code from} up to, but without, {@code to}. */
  public record Rest(@JsonProperty("from") Binary from, @JsonProperty("to") Binary to) {}

  public static BackgroundScan waiting(Purpose purpose, long subject) {
    return new BackgroundScan(purpose, subject, null, 0, 0);
  }

  public boolean isUnfinishedFill() {
    return purpose == Purpose.FILL || purpose == Purpose.GIVEN_UP;
  }

  double shareDone() {
    return Math.min(NEARLY_DONE, (double) visited / Math.max(1, expected));
  }
}
