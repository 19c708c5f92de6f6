package dev.halite.stores.search.segments;

import dev.halite.stores.partition.CorruptStoreException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Where a reader gets the stored pages that are not cached. */
public record Pages(Path folder, Function<byte[], byte @Nullable []> source) {
  public byte @Nullable [] find(byte[] key) {
    return source.apply(key);
  }

  /** Reads a page, and throws {@link CorruptStoreException} if it is missing. */
  public byte[] get(byte[] key) {
    byte[] page = find(key);
    if (page == null) {
      throw new CorruptStoreException(
          folder, new IOException("page " + HexFormat.of().formatHex(key) + " is missing"));
    }
    return page;
  }
}
