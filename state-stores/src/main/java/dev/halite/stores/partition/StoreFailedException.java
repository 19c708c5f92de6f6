package dev.halite.stores.partition;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;

/** A store's disk has refused a read or a write. Its files are sound, so it can be opened again. */
public final class StoreFailedException extends UncheckedIOException {
  private static final long serialVersionUID = 1L;

  public StoreFailedException(Path folder, Throwable cause) {
    super(new IOException("The store in " + folder + " failed: " + cause.getMessage(), cause));
  }
}
