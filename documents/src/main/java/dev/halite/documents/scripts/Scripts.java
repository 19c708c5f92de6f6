package dev.halite.documents.scripts;

import com.google.common.cache.CacheBuilder;
import dev.halite.config.errors.ErrorCode;
import dev.halite.config.limits.Deadline;
import java.io.IOException;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.Semaphore;
import java.util.function.Consumer;

/** Runs functions for a node. Workers start when they are first needed; any thread may call. */
public final class Scripts implements AutoCloseable {
  private static final int JOB_CHARACTERS = 1 << 20;
  private static final int RESTART_MILLIS = 500;
  private static final int MOST_WORKERS = 4;
  private static final Duration LONGEST_TURN = Duration.ofSeconds(2);

  private final Clock clock;
  private final Semaphore places = new Semaphore(MOST_WORKERS, true);
  private final Deque<WorkerProcess> idle = new ConcurrentLinkedDeque<>();
  private final Map<String, TimeoutPenalty> debts =
      CacheBuilder.newBuilder()
          .expireAfterAccess(Duration.ofMinutes(10))
          .<String, TimeoutPenalty>build()
          .asMap();
  private volatile boolean closed;

  public Scripts(Clock clock) {
    this.clock = clock;
  }

  /** Why a source is not a function, if it is not. */
  public Optional<String> faultOf(String source) {
    return Optional.ofNullable(call(FunctionKind.CHECK, source, "").failure());
  }

  /** The outcome of one call, whatever the function's debt. Throws as {@link #runSome} does. */
  public ScriptResult call(FunctionKind role, String source, String input) {
    List<ScriptResult> outcomes = new ArrayList<>(1);
    run(
        new WorkerProtocol.Job(role, source, List.of(input)),
        report -> outcomes.add(report.outcome()));
    return outcomes.get(0);
  }

  /**
   * Hands over an outcome for each of the first inputs, which are JSON, before it reads the next
   * from the worker. It stops early, or does not start, while the function of this index rests
   * after running away, and it stops after about two seconds. An outcome depends on its own input
   * alone. Throws UNAVAILABLE if no worker can be had.
   */
  public void runSome(
      String index,
      FunctionKind role,
      String source,
      List<String> inputs,
      Consumer<ScriptResult> receiver) {
    TimeoutPenalty debt =
        debts.computeIfAbsent(index + source, unused -> new TimeoutPenalty(clock));
    Deadline turn = Deadline.after(LONGEST_TURN);
    int done = 0;
    while (done < inputs.size() && !debt.callsForRest() && (done == 0 || !turn.hasPassed())) {
      done +=
          run(
              new WorkerProtocol.Job(role, source, firstOf(inputs.subList(done, inputs.size()))),
              report -> {
                if (report.wastedMillis() > 0) {
                  debt.add(report.wastedMillis() + (report.fatal() ? RESTART_MILLIS : 0L));
                }
                receiver.accept(report.outcome());
              });
    }
  }

  @Override
  public void close() {
    closed = true;
    for (WorkerProcess worker = idle.poll(); worker != null; worker = idle.poll()) {
      worker.close();
    }
  }

  private int run(WorkerProtocol.Job job, Consumer<WorkerProtocol.Report> receiver) {
    places.acquireUninterruptibly();
    WorkerProcess worker = idle.poll();
    boolean reusable = false;
    try {
      if (worker == null || !worker.isAlive()) {
        worker = new WorkerProcess();
      }
      int done = worker.run(job, receiver);
      reusable = worker.isAlive();
      return done;
    } catch (IOException failure) {
      throw ErrorCode.UNAVAILABLE.error(
          "The process that runs JavaScript failed: %s. Try again.", failure);
    } finally {
      if (worker != null && reusable && !closed) {
        idle.push(worker);
      } else if (worker != null) {
        worker.close();
      }
      places.release();
    }
  }

  private static List<String> firstOf(List<String> inputs) {
    int count = 0;
    for (long characters = 0; count < inputs.size() && characters < JOB_CHARACTERS; count++) {
      characters += inputs.get(count).length();
    }
    return inputs.subList(0, count);
  }
}
