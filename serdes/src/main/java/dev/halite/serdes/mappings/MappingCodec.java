package dev.halite.serdes.mappings;

import dev.halite.config.errors.ErrorCode;
import dev.halite.config.sources.SourceMapping;
import dev.halite.config.values.Binary;
import dev.halite.plan.mappings.Mapping;
import dev.halite.serdes.records.RecordCodec;
import org.jspecify.annotations.Nullable;

/** The stored form of a source's mapping, as {@link RecordCodec} bytes inside the catalog. */
public final class MappingCodec {
  private static final RecordCodec<Mapping> CODEC = RecordCodec.stored("mapping", 1, Mapping.class);

  /** Every change of the table logs its mappings again. */
  private static final int MOST_BYTES = 256 << 10;

  private MappingCodec() {}

  /** Throws LIMIT_EXCEEDED. */
  public static Binary encode(Mapping mapping) {
    byte[] bytes = CODEC.encode(mapping);
    if (bytes.length > MOST_BYTES) {
      throw ErrorCode.LIMIT_EXCEEDED.error(
          "The mapping takes %,d bytes once it is bound, and the limit is %,d. Use fewer"
              + " expressions or shorter constants.",
          bytes.length, MOST_BYTES);
    }
    return new Binary(bytes);
  }

  /** Gives the identity for a source without a mapping. */
  public static Mapping decode(@Nullable SourceMapping stored) {
    return stored == null ? Mapping.IDENTITY : CODEC.decode(stored.bound().bytes());
  }
}
