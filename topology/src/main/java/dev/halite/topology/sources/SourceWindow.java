package dev.halite.topology.sources;

import com.google.common.primitives.Longs;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.LongPredicate;

/**
 * Limits the bytes that one node's sources have sent to a pool of tables, and that the pool has not
 * applied. They lie ahead of every neighbour's write, so the window is kept near what the pool
 * applies in a target time. Thread-safe.
 *
 * <p>Each table may send an equal part of the window between two credits, whatever the others do. A
 * table that has used its part gets another only while the window has room.
 */
final class SourceWindow {
  static final long LEAST_BYTES = 512 << 10;
  private static final long LEAST_TURN_BYTES = 8 << 10;
  private static final long MOST_BYTES = 256 << 20;
  private static final long FIRST_ALLOWANCE_BYTES = 32 << 10;

  /** Several probes are under way at once, so that credits come before the pool runs dry. */
  private static final int PROBES_PER_WINDOW = 3;

  private static final int MOST_PROBES = 2 * PROBES_PER_WINDOW;

  private final Duration target;
  private final Consumer<Probe> prober;
  private final Map<Long, Share> shares = new HashMap<>();
  private final Queue<Share> waiting = new ArrayDeque<>();
  private final Set<Share> spenders = new HashSet<>();
  private long size = 2 * LEAST_BYTES;
  private long sent;
  private long applied;
  private long probed;
  private int probes;

  /**
   * A request to find out when the pool has applied all that was sent to it so far.
   *
   * @param sent the bytes that were ever sent
   * @param outstanding those among them that were not known to be applied
   * @param tables the ids of the tables that they were for
   */
  record Probe(long sent, long outstanding, List<Long> tables) {}

  /** What one table's sources may send. */
  final class Share {
    private final long table;
    private long budget = FIRST_ALLOWANCE_BYTES;
    private long sentUpTo;
    private volatile boolean open = true;

    private Share(long table) {
      this.table = table;
    }

    boolean isOpen() {
      return open;
    }

    void spend(long bytes) {
      synchronized (SourceWindow.this) {
        sent += bytes;
        sentUpTo = sent;

        budget -= bytes;
        spenders.add(this);
        if (budget <= 0 && open) {
          open = false;
          waiting.add(this);
          grant();
        }
        probeIfDue(size / PROBES_PER_WINDOW);
      }
    }
  }

  /**
   * {@code prober} must not block, and must end each probe with {@link #passed} or {@link #failed}.
   */
  SourceWindow(Duration target, Consumer<Probe> prober) {
    this.target = target;
    this.prober = prober;
  }

  synchronized Share shareOf(long table) {
    return shares.computeIfAbsent(table, Share::new);
  }

  /** Credits the bytes of a probe that the pool has applied within some time. */
  synchronized void passed(Probe probe, Duration took) {
    probes--;
    applied = Math.max(applied, probe.sent());
    double appliedInTarget =
        (double) probe.outstanding() * target.toNanos() / Math.max(1, took.toNanos());
    // Bytes that trickled in were applied long before their probe, and show no rate.
    double bound = waiting.isEmpty() && took.compareTo(target) < 0 ? size : 3.0 * size;
    size =
        Longs.constrainToRange(
            (long) (size + Math.min(appliedInTarget, bound)) / 2, LEAST_BYTES, MOST_BYTES);
    long allowance = turnBytes();
    spenders.stream()
        .filter(Share::isOpen)
        .forEach(share -> share.budget = Math.max(share.budget, allowance));
    spenders.removeIf(share -> share.open && share.sentUpTo <= applied);
    grant();
  }

  synchronized void failed() {
    probes--;
    probed = applied;
  }

  /** Called several times a second. Repeats a probe that has failed. */
  synchronized void tick() {

    if (!waiting.isEmpty() && probes == 0) {
      probeIfDue(1);
    }
  }

  synchronized void forget(LongPredicate isGone) {
    shares.keySet().removeIf(isGone::test);
  }

  private void grant() {
    while (!waiting.isEmpty() && sent - applied < size) {
      Share next = waiting.remove();
      next.budget = turnBytes();
      next.open = true;
    }
  }

  /** The turns of all tables that send take a quarter of the window, by which it can overflow. */
  private long turnBytes() {
    return Math.max(LEAST_TURN_BYTES, size / 4 / Math.max(1, spenders.size()));
  }

  private void probeIfDue(long unprobedBytes) {
    if (sent - probed >= unprobedBytes && probes < MOST_PROBES) {
      probed = sent;
      probes++;
      prober.accept(
          new Probe(sent, sent - applied, spenders.stream().map(share -> share.table).toList()));
    }
  }
}
