package dev.halite.postgres.session;

import dev.halite.config.limits.MemoryAccount;
import dev.halite.config.settings.Settings;

/** The node's limits on the number and the memory of running requests. */
public interface Admission {
  /** Takes a slot for one request, or throws OVERLOADED. */
  Lease admit();

  /** Admits memory alone. */
  Lease admitWithoutSlot();

  /** The memory limit of one query. */
  long queryBytes(Settings settings);

  /** One request's slot and memory. Any thread may use it. */
  interface Lease extends AutoCloseable {
    MemoryAccount memory();

    /** Frees the slot, and all memory but that of the reply, which a client may be slow to read. */
    void keepOnly(long bytes);

    @Override
    void close();
  }
}
