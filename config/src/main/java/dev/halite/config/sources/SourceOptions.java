package dev.halite.config.sources;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonProperty;
import org.jspecify.annotations.Nullable;

/** How a source reads its topic. Each component is the SQL option of the same name. */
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
    @JsonProperty("valuePath") @Nullable String valuePath) {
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

  /** The encoding of a key or a value; only keys can be STRING, or NONE to be ignored. */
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
    @JsonProperty("PAUSE")
    PAUSE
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
