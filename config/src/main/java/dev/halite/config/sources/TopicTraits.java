package dev.halite.config.sources;

import com.fasterxml.jackson.annotation.JsonProperty;

/**
 * What a source has learned about its topic from the records.
 *
 * @param changeEvents whether the source has read a change event
 * @param unmarkedRows whether the source ran under release 0.1, whose rows do not record their
 *     writer
 * @param linked whether the rows that predate the source's first event have been given record keys
 */
public record TopicTraits(
    @JsonProperty("changeEvents") boolean changeEvents,
    @JsonProperty("keyForm") KeyForm keyForm,
    @JsonProperty("unmarkedRows") boolean unmarkedRows,
    @JsonProperty("linked") boolean linked) {
  public static final TopicTraits UNKNOWN = new TopicTraits(false, KeyForm.UNKNOWN, false, false);
  static final TopicTraits OF_FIRST_RELEASE = new TopicTraits(false, KeyForm.UNKNOWN, true, false);

  /** How to read the topic's ambiguous keys, as learned from a record that also had a value. */
  public enum KeyForm {
    @JsonProperty("UNKNOWN")
    UNKNOWN,
    /** A key is the literal text of its row's key, even if it looks like JSON. */
    @JsonProperty("TEXT")
    TEXT,
    /** A key is JSON, or a struct as Kafka Connect prints it. */
    @JsonProperty("STRUCTURED")
    STRUCTURED,
    /** A key is the 4 or 8 bytes of an integer. */
    @JsonProperty("BINARY")
    BINARY,
    /** A key holds something other than its row's key. */
    @JsonProperty("UNRELATED")
    UNRELATED
  }

  public TopicTraits withChangeEvents() {
    return new TopicTraits(true, keyForm, unmarkedRows, linked);
  }

  public TopicTraits with(KeyForm form) {
    return new TopicTraits(changeEvents, form, unmarkedRows, linked);
  }

  /**
   * Drops the traits learned from records, for a source whose options have changed. The traits of
   * the stored rows stay.
   */
  public TopicTraits forgotten() {
    return new TopicTraits(false, KeyForm.UNKNOWN, unmarkedRows, linked);
  }

  /** Drops what depends on the table's key, so that the source learns it again. */
  public TopicTraits forAnotherKey() {
    return new TopicTraits(changeEvents, KeyForm.UNKNOWN, unmarkedRows, false);
  }

  public TopicTraits withLinks() {
    return new TopicTraits(changeEvents, keyForm, unmarkedRows, true);
  }
}
