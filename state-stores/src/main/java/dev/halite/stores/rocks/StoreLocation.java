package dev.halite.stores.rocks;

import java.nio.file.Files;
import java.nio.file.Path;

/** Where a store keeps its keys: in a folder of its own, or in an instance that it shares. */
public sealed interface StoreLocation {
  static StoreLocation of(Path folder) {
    return new OwnFolder(folder);
  }

  /** The folder to delete if the store is damaged. */
  Path folder();

  /** Whether opening the store would create no file. */
  boolean exists();

  Rocks open(StoreResources resources, Rocks.Workload workload);

  record OwnFolder(Path folder) implements StoreLocation {
    @Override
    public boolean exists() {
      return Files.exists(folder.resolve("CURRENT"));
    }

    @Override
    public Rocks open(StoreResources resources, Rocks.Workload workload) {
      return Rocks.open(folder, resources, workload);
    }
  }

  /** The keys of an open instance that start with a prefix. */
  record Shared(Rocks instance, byte[] prefix) implements StoreLocation {
    @Override
    public Path folder() {
      return instance.folder();
    }

    @Override
    public boolean exists() {
      return true;
    }

    @Override
    public Rocks open(StoreResources resources, Rocks.Workload workload) {
      return instance.under(prefix);
    }
  }
}
