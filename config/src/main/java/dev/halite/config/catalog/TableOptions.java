package dev.halite.config.catalog;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.halite.config.columns.Field;
import dev.halite.config.sources.SourceOptions;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * The {@code WITH} options of a table.
 *
 * @param ttlMillis the life of a cell or, with {@code ttlColumn}, of a row; null for none
 * @param documents set if the table is a document database
 * @param ownPool whether the table has asked for a pool of its own
 */
public record TableOptions(
    @JsonProperty("ttlMillis") @Nullable Long ttlMillis,
    @JsonProperty("ttlColumn") @Nullable Field ttlColumn,
    @JsonProperty("versions") int versions,
    @JsonProperty("versionColumn") @Nullable Field versionColumn,
    @JsonProperty("tombstoneTtlMillis") long tombstoneTtlMillis,
    @JsonProperty("changeTopic") @Nullable String changeTopic,
    @JsonProperty("changeFormat") SourceOptions.Format changeFormat,
    @JsonProperty("documents") @Nullable DocumentOptions documents,
    @JsonProperty("ownPool") boolean ownPool) {
  public static final TableOptions DEFAULT =
      new TableOptions(
          /* ttlMillis= */ null,
          /* ttlColumn= */ null,
          /* versions= */ 1,
          /* versionColumn= */ null,
          /* tombstoneTtlMillis= */ Duration.ofDays(7).toMillis(),
          /* changeTopic= */ null,
          SourceOptions.Format.JSON,
          /* documents= */ null,
          /* ownPool= */ false);

  /** Whether this field is the TTL column or the version column. */
  public boolean goesBy(Field field) {
    return field.equals(ttlColumn) || field.equals(versionColumn);
  }

  public TableOptions withoutChangeTopic() {
    return new TableOptions(
        ttlMillis,
        ttlColumn,
        versions,
        versionColumn,
        tombstoneTtlMillis,
        null,
        changeFormat,
        documents,
        ownPool);
  }
}
