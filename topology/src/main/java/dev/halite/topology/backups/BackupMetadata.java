package dev.halite.topology.backups;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.halite.config.catalog.FollowedTopics;
import dev.halite.config.catalog.StoredView;
import dev.halite.config.catalog.Table;
import dev.halite.config.errors.ErrorCode;
import dev.halite.config.errors.HaliteException;
import dev.halite.serdes.bytes.ByteReader;
import dev.halite.serdes.bytes.Format;
import dev.halite.serdes.records.RecordCodec;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/**
 * Encodes the parts of a backup other than rows: the backup's version, then {@link RecordCodec}
 * bytes. The backup's version rises whenever any format inside a backup changes, so a restore knows
 * at its start whether it can finish.
 */
final class BackupMetadata {
  private static final Format FORMAT = new Format("backup", 2);

  static final RecordCodec<Databases> DATABASES =
      RecordCodec.stored("database list", 2, Databases.class);
  static final RecordCodec<Definition> DEFINITION =
      RecordCodec.stored("table backup", 2, Definition.class);

  private BackupMetadata() {}

  /**
   * The names of all databases, with or without tables, the topics that they follow, and their
   * views.
   */
  record Databases(
      @JsonProperty("names") List<String> names,
      @JsonProperty("followed") Map<String, FollowedTopics> followed,
      @JsonProperty("views") List<StoredView> views) {
    /** Release 0.1 stored only the names. */
    Databases {
      followed = requireNonNullElse(followed, Map.of());
      views = requireNonNullElse(views, List.of());
    }
  }

  /**
   * A table as it was after its last row had been copied.
   *
   * @param positions by source id and partition, from before its first row was copied
   */
  record Definition(
      @JsonProperty("table") Table table,
      @JsonProperty("positions") Map<Long, Map<Integer, byte[]>> positions) {}

  static <T> byte[] encode(T value, RecordCodec<T> codec) {
    return FORMAT.newWriter().writeRaw(codec.encode(value)).toArray();
  }

  static <T> T decode(byte[] bytes, RecordCodec<T> codec) {
    return fromClient(
        () -> {
          ByteReader in = FORMAT.open(bytes);
          return codec.decode(in.readRaw(in.remaining()));
        });
  }

  /** Decodes bytes that a client has sent, and reports any failure as BAD_REQUEST. */
  static <T> T fromClient(Supplier<T> reading) {
    try {
      return requireNonNull(reading.get());
    } catch (RuntimeException unreadable) {
      throw ErrorCode.BAD_REQUEST.error(
          "The backup cannot be read. %s",
          unreadable instanceof HaliteException
              ? unreadable.getMessage()
              : "It is not as halite backup wrote it; use another copy.");
    }
  }
}
