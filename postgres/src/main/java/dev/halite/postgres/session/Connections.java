package dev.halite.postgres.session;

import dev.halite.config.errors.SqlState;
import java.security.SecureRandom;
import java.util.HashMap;
import java.util.Map;

/** The connections that have logged in to a node. Thread-safe. */
public final class Connections {
  private final SecureRandom random = new SecureRandom();
  private final Map<CancelKey, Runnable> cancellers = new HashMap<>();
  private final int most;
  private int lastProcessId;

  /** What a client must show to cancel a connection's statement. */
  record CancelKey(int processId, int secret) {}

  public Connections(int most) {
    this.most = most;
  }

  public synchronized int count() {
    return cancellers.size();
  }

  synchronized CancelKey add(Runnable canceller) {
    if (cancellers.size() >= most) {
      throw SqlState.TOO_MANY_CONNECTIONS.error(
          "This node has %d connections, its postgres.connections.max. Close some, or use another"
              + " node.",
          most);
    }
    lastProcessId = lastProcessId % Integer.MAX_VALUE + 1;
    CancelKey key = new CancelKey(lastProcessId, random.nextInt());
    cancellers.put(key, canceller);
    return key;
  }

  synchronized void remove(CancelKey key) {
    cancellers.remove(key);
  }

  /** A wrong key does nothing, and gets no answer. */
  synchronized void cancel(CancelKey key) {
    cancellers.getOrDefault(key, () -> {}).run();
  }
}
