package dev.halite.config.catalog;

import dev.halite.config.columns.Field;
import dev.halite.config.sources.SourceOptions;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * The {@code WITH} options of a table.
 *
 * @param ttlMillis the life of a cell or, with {@code ttlColumn}, of a row; null for none
 * @param documents set if the table is a document database
 */
public record TableOptions(
    @Nullable Long ttlMillis,
    @Nullable Field ttlColumn,
    int versions,
    @Nullable Field versionColumn,
    long tombstoneTtlMillis,
    @Nullable String changeTopic,
    SourceOptions.Format changeFormat,
    @Nullable DocumentOptions documents) {
  public static final TableOptions DEFAULT =
      new TableOptions(
          /* ttlMillis= */ null,
          /* ttlColumn= */ null,
          /* versions= */ 1,
          /* versionColumn= */ null,
          /* tombstoneTtlMillis= */ Duration.ofDays(7).toMillis(),
          /* changeTopic= */ null,
          SourceOptions.Format.JSON,
          /* documents= */ null);

  public TableOptions withoutChangeTopic() {
    return new TableOptions(
        ttlMillis,
        ttlColumn,
        versions,
        versionColumn,
        tombstoneTtlMillis,
        null,
        changeFormat,
        documents);
  }
}
