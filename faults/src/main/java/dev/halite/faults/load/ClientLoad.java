package dev.halite.faults.load;

import dev.halite.faults.history.History;
import dev.halite.faults.history.HistoryEvent;
import dev.halite.faults.processes.Cluster;
import dev.halite.faults.processes.NodeProcess;
import dev.halite.faults.processes.Timeouts;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/**
 * Clients that never rest for long: writers and readers for each node, so that a paused node holds
 * up only its own, and a producer for the source.
 */
public final class ClientLoad implements AutoCloseable {
  private static final int LONGEST_WRITER_REST_MILLIS = 600;
  private static final int LONGEST_MOVER_REST_MILLIS = 800;
  private static final int LONGEST_READER_REST_MILLIS = 1500;

  private final History history;
  private final ReadWriteLock turn = new ReentrantReadWriteLock(true);
  private final List<Thread> clients = new ArrayList<>();
  private volatile boolean closed;

  public ClientLoad(
      Cluster cluster,
      WriteOperations writes,
      ReadOperations reads,
      History history,
      Random seeds) {
    this.history = history;
    MovingRowChecks movers = new MovingRowChecks(reads.calls(), history);
    for (NodeProcess node : cluster.nodes()) {
      add(seeds, node::isUp, LONGEST_WRITER_REST_MILLIS, random -> writes.any(node, random));
      add(seeds, node::isUp, LONGEST_READER_REST_MILLIS, random -> reads.any(node, random));
      add(seeds, node::isUp, LONGEST_MOVER_REST_MILLIS, random -> writes.move(node, random));
      add(seeds, node::isUp, LONGEST_MOVER_REST_MILLIS, random -> movers.check(node, random));
    }
    add(seeds, () -> true, LONGEST_READER_REST_MILLIS, random -> writes.produceRow());
    clients.forEach(Thread::start);
  }

  /** Lets the requests under way end, and holds back new ones until this thread releases them. */
  public void hold() {
    turn.writeLock().lock();
  }

  public void release() {
    turn.writeLock().unlock();
  }

  /** A client in the middle of a request is left to fail with the cluster, unheard. */
  @Override
  public void close() {
    closed = true;
    clients.forEach(Thread::interrupt);
  }

  private void add(
      Random seeds, BooleanSupplier hasServer, int longestRest, Consumer<Random> request) {
    Random random = new Random(seeds.nextLong());
    Thread client =
        new Thread(
            () -> {
              while (!closed) {
                if (hasServer.getAsBoolean()) {
                  attempt(() -> request.accept(random));
                }
                Timeouts.letPass(random, longestRest);
              }
            });
    client.setDaemon(true);
    clients.add(client);
  }

  private void attempt(Runnable request) {
    turn.readLock().lock();
    try {
      request.run();
    } catch (RuntimeException failure) {
      if (!closed) {
        history.add(new HistoryEvent.Wrong(failure.toString()));
      }
    } finally {
      turn.readLock().unlock();
    }
  }
}
