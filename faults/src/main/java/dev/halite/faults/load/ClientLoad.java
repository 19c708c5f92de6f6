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
 * The continuous load: writers and readers for each node, so that a paused node blocks only its own
 * clients, and producers for the sources.
 */
public final class ClientLoad implements AutoCloseable {
  private static final int WRITER_PAUSE_MILLIS = 600;
  private static final int MOVER_PAUSE_MILLIS = 800;
  private static final int READER_PAUSE_MILLIS = 1500;

  private final History history;
  private final ReadWriteLock gate = new ReentrantReadWriteLock(true);
  private final List<Thread> clients = new ArrayList<>();
  private volatile boolean closed;

  public ClientLoad(
      Cluster cluster,
      WriteOperations writes,
      ReadOperations reads,
      SideTables sides,
      History history,
      Random seeds) {
    this.history = history;
    MovingRowChecks movingRows = new MovingRowChecks(reads.calls(), history);
    for (NodeProcess node : cluster.nodes()) {
      add(seeds, node::isUp, WRITER_PAUSE_MILLIS, random -> writes.any(node, random));
      add(seeds, node::isUp, READER_PAUSE_MILLIS, random -> reads.any(node, random));
      add(seeds, node::isUp, MOVER_PAUSE_MILLIS, random -> writes.move(node, random));
      add(seeds, node::isUp, MOVER_PAUSE_MILLIS, random -> movingRows.check(node, random));
      add(seeds, node::isUp, WRITER_PAUSE_MILLIS, random -> sides.any(random).any(node, random));
    }
    add(seeds, () -> true, READER_PAUSE_MILLIS, random -> writes.produceRow());
    add(seeds, () -> true, WRITER_PAUSE_MILLIS, random -> sides.any(random).produce(1));
    clients.forEach(Thread::start);
  }

  /** Lets the requests under way end, and holds back new ones until this thread releases them. */
  public void hold() {
    gate.writeLock().lock();
  }

  public void release() {
    gate.writeLock().unlock();
  }

  /** Does not wait for running requests. They fail when the cluster stops, and are not recorded. */
  @Override
  public void close() {
    closed = true;
    clients.forEach(Thread::interrupt);
  }

  private void add(
      Random seeds, BooleanSupplier hasServer, int longestPause, Consumer<Random> request) {
    Random random = new Random(seeds.nextLong());
    Thread client =
        new Thread(
            () -> {
              while (!closed) {
                if (hasServer.getAsBoolean()) {
                  attempt(() -> request.accept(random));
                }
                Timeouts.sleepUpTo(random, longestPause);
              }
            });
    client.setDaemon(true);
    clients.add(client);
  }

  private void attempt(Runnable request) {
    gate.readLock().lock();
    try {
      request.run();
    } catch (RuntimeException failure) {
      if (!closed) {
        history.add(new HistoryEvent.Wrong(failure.toString()));
      }
    } finally {
      gate.readLock().unlock();
    }
  }
}
