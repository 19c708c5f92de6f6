package dev.halite.faults.load;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.halite.connectors.client.HaliteClient;
import dev.halite.connectors.client.HaliteClientException;
import dev.halite.connectors.client.Result;
import dev.halite.connectors.client.SqlRequest;
import dev.halite.faults.history.History;
import dev.halite.faults.history.HistoryEvent;
import dev.halite.faults.processes.Cluster;
import dev.halite.faults.processes.NodeProcess;
import dev.halite.faults.processes.Timeouts;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;

/** Calls nodes. A call may fail in a way that says "try again"; any other failure is thrown. */
public final class NodeCalls {
  public static final Duration TIME_LIMIT = Duration.ofSeconds(15);

  /** For a request that a fault is expected to hold up. */
  public static final Duration SHORT_LIMIT = Duration.ofSeconds(1);

  private final Cluster cluster;
  private final History history;

  public NodeCalls(Cluster cluster, History history) {
    this.history = history;
    this.cluster = cluster;
  }

  static SqlRequest request(String sql, Object... params) {
    return SqlRequest.of(sql, params).timeout(TIME_LIMIT);
  }

  /** Calls a node once, and returns empty after a transient failure. */
  <T> Optional<T> once(NodeProcess node, Function<HaliteClient, T> call) {
    try {
      return Optional.of(call.apply(node.client()));
    } catch (HaliteClientException failure) {
      requireTransient(node, failure);
      return Optional.empty();
    }
  }

  void requireTransient(NodeProcess node, HaliteClientException failure) {
    String said = node.name() + " gave " + failure.code() + ": " + failure.getMessage();
    if (!failure.isTransient()) {
      throw new IllegalStateException(said, failure);
    }
    history.add(new HistoryEvent.Note(said));
  }

  /** Repeats a call until it is answered: first on this node, then on any. */
  @CanIgnoreReturnValue
  <T> T untilAnswered(NodeProcess first, String what, Function<HaliteClient, T> call) {
    List<T> reply = new ArrayList<>();
    once(first, call).ifPresent(reply::add);
    Timeouts.await(
        what,
        () -> {
          List<NodeProcess> running = new ArrayList<>(cluster.running());
          Collections.shuffle(running);
          if (reply.isEmpty() && !running.isEmpty()) {
            once(running.get(0), call).ifPresent(reply::add);
          }
          return !reply.isEmpty();
        });
    return reply.get(0);
  }

  /** Runs a statement that is safe to repeat, until it is answered. */
  @CanIgnoreReturnValue
  public Result untilAnswered(NodeProcess first, String sql) {
    return untilAnswered(first, sql, client -> client.sql(sql));
  }

  /**
   * Waits until every node sees a table's indexes as ACTIVE. Until then, it refuses to read them.
   */
  void awaitIndexes(String table) {
    for (NodeProcess node : cluster.running()) {
      Timeouts.await(
          "every index of " + table + " to be ACTIVE on " + node.name(),
          () ->
              once(node, client -> client.sql("SHOW INDEX FROM " + table))
                  .filter(
                      indexes ->
                          indexes.rows().stream().allMatch(index -> index.contains("ACTIVE")))
                  .isPresent());
    }
  }

  /** Sends a statement once, without waiting. The future says whether it was answered. */
  public CompletableFuture<Boolean> begin(NodeProcess node, String sql) {
    return CompletableFuture.supplyAsync(
        () -> once(node, client -> client.sql(sql)).isPresent(), work -> new Thread(work).start());
  }
}
