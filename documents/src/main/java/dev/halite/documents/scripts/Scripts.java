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
  private static final Duration TIME_SLICE = Duration.ofSeconds(2);

  private final Clock clock;
  private final Semaphore workerPermits = new Semaphore(MOST_WORKERS, true);
  private final Deque<WorkerProcess> idle = new ConcurrentLinkedDeque<>();
  private final Map<String, TimeoutPenalty> penalties =
      CacheBuilder.newBuilder()
          .expireAfterAccess(Duration.ofMinutes(10))
          .<String, TimeoutPenalty>build()
          .asMap();
  private volatile boolean closed;

  public Scripts(Clock clock) {
    this.clock = clock;
  }

  /** The reason why the source does not compile to a function, or empty if it does. */
  public Optional<String> compileErrorOf(String source) {
    return Optional.ofNullable(call(FunctionKind.CHECK, source, "").failure());
  }

  /**
   * Calls a function once, ignoring any {@link TimeoutPenalty}. Throws as {@link #runSome} does.
   */
  public ScriptResult call(FunctionKind kind, String source, String input) {
    List<ScriptResult> results = new ArrayList<>(1);
    run(
        new WorkerProtocol.Job(kind, source, List.of(input)),
        report -> results.add(report.result()));
    return results.get(0);
  }

  /**
   * Calls a function on a prefix of the inputs, which are JSON. Each result is passed to the
   * receiver before the next is read from the worker, and depends only on its own input. Stops
   * after about two seconds. Stops early, or does not start, while a {@link TimeoutPenalty}
   * suspends the function of this index. Throws UNAVAILABLE if a worker fails or cannot start.
   */
  public void runSome(
      String index,
      FunctionKind kind,
      String source,
      List<String> inputs,
      Consumer<ScriptResult> receiver) {
    TimeoutPenalty penalty =
        penalties.computeIfAbsent(index + source, unused -> new TimeoutPenalty(clock));
    Deadline slice = Deadline.after(TIME_SLICE);
    int done = 0;
    while (done < inputs.size()
        && !penalty.suspendsFunction()
        && (done == 0 || !slice.hasPassed())) {
      done +=
          run(
              new WorkerProtocol.Job(kind, source, firstOf(inputs.subList(done, inputs.size()))),
              report -> {
                if (report.wastedMillis() > 0) {
                  penalty.add(report.wastedMillis() + (report.fatal() ? RESTART_MILLIS : 0L));
                }
                receiver.accept(report.result());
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
    workerPermits.acquireUninterruptibly();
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
      workerPermits.release();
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
