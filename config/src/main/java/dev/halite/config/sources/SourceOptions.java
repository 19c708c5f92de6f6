package dev.halite.config.sources;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonProperty;
import org.jspecify.annotations.Nullable;

/**
 * How a source reads its topic. Each component but the last two is the SQL option of the same name.
 *
 * @param ownPool whether PLACEMENT gives the source a pipeline of its own
 */
public record SourceOptions(
    @JsonProperty("topic") String topic,
    @JsonProperty("valueFormat") Format valueFormat,
    @JsonProperty("keyFormat") Format keyFormat,
    @JsonProperty("envelope") Envelope envelope,
    @JsonProperty("versionField") @Nullable String versionField,
    @JsonProperty("onError") OnError onError,
    @JsonProperty("onUnknownField") OnUnknownField onUnknownField,
    @JsonProperty("writeMode") WriteMode writeMode,
    @JsonProperty("startFrom") StartFrom startFrom,
    @JsonProperty("timestampField") @Nullable String timestampField,
    @JsonProperty("epochUnits") EpochUnits epochUnits,
    @JsonProperty("valuePath") @Nullable String valuePath,
    @JsonProperty("mapping") @Nullable SourceMapping mapping,
    @JsonProperty("ownPool") boolean ownPool) {
  public SourceOptions {
    epochUnits = requireNonNullElse(epochUnits, EpochUnits.NONE);
  }

  /**
   * Whether keys may turn out to have registered schemas. Beside Avro values, keys are Avro unless
   * the user has said otherwise.
   */
  public boolean detectsKeySchemas() {
    return valueFormat != Format.AVRO && (keyFormat == Format.STRING || keyFormat == Format.JSON);
  }

  /** These options with another way to read records and to write their rows. */
  public SourceOptions reading(Format newFormat, Envelope newEnvelope, WriteMode newMode) {
    return new SourceOptions(
        topic,
        newFormat,
        keyFormat,
        newEnvelope,
        versionField,
        onError,
        onUnknownField,
        newMode,
        startFrom,
        timestampField,
        epochUnits,
        valuePath,
        mapping,
        ownPool);
  }

  public SourceOptions with(OnUnknownField response) {
    return new SourceOptions(
        topic,
        valueFormat,
        keyFormat,
        envelope,
        versionField,
        onError,
        response,
        writeMode,
        startFrom,
        timestampField,
        epochUnits,
        valuePath,
        mapping,
        ownPool);
  }

  public SourceOptions withMapping(@Nullable SourceMapping newMapping) {
    return new SourceOptions(
        topic,
        valueFormat,
        keyFormat,
        envelope,
        versionField,
        onError,
        onUnknownField,
        writeMode,
        startFrom,
        timestampField,
        epochUnits,
        valuePath,
        newMapping,
        ownPool);
  }

  public SourceOptions withOwnPool(boolean own) {
    return new SourceOptions(
        topic,
        valueFormat,
        keyFormat,
        envelope,
        versionField,
        onError,
        onUnknownField,
        writeMode,
        startFrom,
        timestampField,
        epochUnits,
        valuePath,
        mapping,
        own);
  }

  /** The encoding of a key or a value; only keys can be NONE, to be ignored. */
  public enum Format {
    @JsonProperty("JSON")
    JSON,
    @JsonProperty("AVRO")
    AVRO,
    /** Whatever the record's registered schema says. A source reads AVRO in the same way. */
    @JsonProperty("REGISTRY")
    REGISTRY,
    @JsonProperty("STRING")
    STRING,
    @JsonProperty("NONE")
    NONE;

    public boolean usesRegistry() {
      return this == AVRO || this == REGISTRY;
    }
  }

  public enum Envelope {
    /** Detected from each record. The stored name is that of release 0.1's default. */
    @JsonProperty("NONE")
    AUTO,
    @JsonProperty("PLAIN")
    NONE,
    @JsonProperty("DEBEZIUM")
    DEBEZIUM,
    /** Change events whose envelope a transform has removed. */
    @JsonProperty("FLATTENED")
    FLATTENED
  }

  /** The response to a record that cannot be applied. */
  public enum OnError {
    /**
     * Pauses for change events, and rejects others. The stored name is that of release 0.1's
     * default.
     */
    @JsonProperty("REJECT")
    AUTO,
    @JsonProperty("ALWAYS_REJECT")
    REJECT,
    @JsonProperty("PAUSE")
    PAUSE
  }

  /** The response to a field that has no column. */
  public enum OnUnknownField {
    @JsonProperty("IGNORE")
    IGNORE,
    @JsonProperty("ADD")
    ADD,
    /** Keeps the fields together in the JSON column {@link #REST_COLUMN}. */
    @JsonProperty("COLLECT")
    COLLECT,
    @JsonProperty("PAUSE")
    PAUSE;

    public static final String REST_COLUMN = "_rest";

    /** Whether the field's value is stored. */
    public boolean keepsFields() {
      return this == ADD || this == COLLECT;
    }
  }

  /** How an event combines with the stored row. */
  public enum WriteMode {
    @JsonProperty("MERGE")
    MERGE,
    @JsonProperty("MERGE_IGNORE_NULLS")
    MERGE_IGNORE_NULLS,
    @JsonProperty("REPLACE")
    REPLACE
  }

  /** Where a new source begins. */
  public enum StartFrom {
    @JsonProperty("EARLIEST")
    EARLIEST,
    @JsonProperty("LATEST")
    LATEST
  }
}
