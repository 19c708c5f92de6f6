package dev.halite.postgres.session;

import dev.halite.config.errors.ErrorCode;
import dev.halite.config.errors.SqlState;
import dev.halite.config.limits.MemoryAccount;
import java.util.HashMap;
import java.util.Map;

/**
 * A connection's prepared statements or its portals, by name. The unnamed one is replaced by the
 * next.
 */
final class ClientObjects<T> {
  private static final int MOST = 1_000;

  private final String kind;
  private final SqlState missing;
  private final SqlState duplicate;
  private final Map<String, Charged<T>> byName = new HashMap<>();
  private final MemoryAccount memory;
  private final long mostBytes;
  private long namedBytes;

  private record Charged<T>(T object, long bytes) {}

  /** The named objects, which last until the client closes them, take up to {@code mostBytes}. */
  ClientObjects(
      String kind, SqlState missing, SqlState duplicate, MemoryAccount memory, long mostBytes) {
    this.mostBytes = mostBytes;
    this.kind = kind;
    this.missing = missing;
    this.duplicate = duplicate;
    this.memory = memory;
  }

  void add(String name, T object, long bytes) {
    long charge = bytes + Character.BYTES * (long) name.length();
    if (name.isEmpty()) {
      remove(name);
    } else if (byName.containsKey(name)) {
      throw duplicate.error(
          "There already is a %s %.100s. Close it, or choose another name.", kind, name);
    } else if (byName.size() - (byName.containsKey("") ? 1 : 0) >= MOST) {
      throw ErrorCode.LIMIT_EXCEEDED.error(
          "A connection has at most %d %ss. Close some, or shrink the driver's cache.", MOST, kind);
    } else if (namedBytes + charge > mostBytes) {
      throw ErrorCode.LIMIT_EXCEEDED.error(
          "The %ss of a connection take at most %d kB, by query.max.bytes and the heap. Close some,"
              + " or shrink the driver's cache.",
          kind, mostBytes >> 10);
    }
    memory.claim(charge);
    namedBytes += name.isEmpty() ? 0 : charge;
    byName.put(name, new Charged<>(object, charge));
  }

  T get(String name) {
    Charged<T> found = byName.get(name);
    if (found == null) {
      throw missing.error(
          "There is no %s \"%.100s\". Make it again on this connection.", kind, name);
    }
    return found.object();
  }

  void remove(String name) {
    Charged<T> removed = byName.remove(name);
    if (removed != null) {
      memory.claim(-removed.bytes());
      namedBytes -= name.isEmpty() ? 0 : removed.bytes();
    }
  }

  void clear() {
    byName.values().forEach(each -> memory.claim(-each.bytes()));
    byName.clear();
    namedBytes = 0;
  }
}
