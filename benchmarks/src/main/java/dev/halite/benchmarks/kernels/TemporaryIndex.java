package dev.halite.benchmarks.kernels;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.halite.stores.rocks.StoreResources;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** An index in a folder that is deleted on closing, with the default memory budget. */
final class TemporaryIndex implements AutoCloseable {

  private final StoreResources resources = new StoreResources(512 << 20);
  private final Path folder;
  private OrderIndex index;

  /**
   * Throws no checked exception, because the subclasses that JMH generates could not declare it.
   */
  TemporaryIndex() {
    try {
      folder = Files.createTempDirectory("halite-kernels");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    index = new OrderIndex(folder, resources);
  }

  OrderIndex index() {
    return index;
  }

  /** Closes the index, which seals its tail, and opens it again. */
  void seal() {
    index.close();
    index = new OrderIndex(folder, resources);
  }

  @Override
  public void close() throws IOException {
    index.close();
    resources.close();
    MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
  }
}
