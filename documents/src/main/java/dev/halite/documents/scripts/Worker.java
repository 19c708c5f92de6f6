package dev.halite.documents.scripts;

import com.sun.management.OperatingSystemMXBean;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.mozilla.javascript.json.JsonParser;

/**
 * The process that runs functions. It reads jobs from its input, and exits when the input is
 * closed.
 */
final class Worker {
  static final int READY = 0x48;

  private static final long WATCH_MILLIS = 50;
  private static final long MOST_CPU_MILLIS = 1000;

  /**
   * Stops a call that spends its time in garbage collection, which the thread's CPU time omits.
   * Elapsed time is not used, since a call must not fail because the machine is busy.
   */
  private static final long MOST_PROCESS_CPU_MILLIS = 5000;

  /** No call of a job starts after this, so that a table's transaction stays short. */
  private static final long LONGEST_JOB_MILLIS = 2000;

  private static final int LONGEST_REASON = 300;

  /**
   * Loads the classes that most functions need, so that loading them counts against no call's time.
   */
  private static final String WARM_UP =
      "function(doc) { try { null.x } catch (e) {} emit([/a/.test(doc.a), new Date(0),"
          + " `${doc.a}`.split('')], {a: 0.5}) }";

  private final ThreadMXBean threads = ManagementFactory.getThreadMXBean();
  private final OperatingSystemMXBean system =
      (OperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean();
  private final long thread = Thread.currentThread().getId();
  private final DataOutputStream out =
      new DataOutputStream(
          new BufferedOutputStream(new FileOutputStream(FileDescriptor.out), 1 << 16));
  private final Sandbox sandbox = new Sandbox();
  private volatile @Nullable Call running;

  /**
   * The call that the watchdog saw last, and the process's CPU time when it first saw that call.
   */
  private @Nullable Call watched;

  private long watchedFromNanos;

  private record Call(long startCpuNanos) {}

  public static void main(String[] arguments) throws IOException, JsonParser.ParseException {
    new Worker().serve(new DataInputStream(new BufferedInputStream(System.in, 1 << 16)));
  }

  private void serve(DataInputStream in) throws IOException, JsonParser.ParseException {
    sandbox.run(new WorkerProtocol.Job(FunctionKind.MAP, WARM_UP, List.of()), "{\"a\":\"a\"}");
    ScheduledExecutorService watchdog = Executors.newSingleThreadScheduledExecutor();
    var unused =
        watchdog.scheduleWithFixedDelay(
            this::watch, WATCH_MILLIS, WATCH_MILLIS, TimeUnit.MILLISECONDS);
    out.writeByte(READY);
    try {
      while (true) {
        out.flush();
        WorkerProtocol.Job job = WorkerProtocol.Job.read(in);
        long started = System.nanoTime();
        for (String input : job.inputs()) {
          if (call(job, input, started).endsJob()) {
            break;
          }
        }
      }
    } catch (EOFException nodeHasGone) {
      // The node stops a worker by closing its input.
    } finally {
      watchdog.shutdownNow();
    }
  }

  private WorkerProtocol.Report call(WorkerProtocol.Job job, String input, long jobStartNanos)
      throws IOException {
    Call call = new Call(threads.getCurrentThreadCpuTime());
    running = call;
    ScriptResult result;
    int wasted = 0;
    try {
      result = new ScriptResult(sandbox.run(job, input), null);
    } catch (ScriptLimits.Exceeded | OutOfMemoryError | StackOverflowError runaway) {
      result = failureOf(runaway);
      wasted = (int) Math.max(1, cpuMillisOf(call));
    } catch (RuntimeException | JsonParser.ParseException thrown) {
      result = failureOf(thrown);
    }
    boolean late =
        TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - jobStartNanos) > LONGEST_JOB_MILLIS;
    WorkerProtocol.Report report =
        new WorkerProtocol.Report(result, wasted, wasted > 0 || late, false);
    synchronized (this) {
      running = null;
      report.write(out);
    }
    return report;
  }

  private synchronized void watch() {
    Call call = running;
    if (call == null) {
      return;
    }
    long processNanos = system.getProcessCpuTime();
    if (!call.equals(watched)) {
      watched = call;
      watchedFromNanos = processNanos;
    }
    long spent = cpuMillisOf(call);
    if (spent > MOST_CPU_MILLIS
        || TimeUnit.NANOSECONDS.toMillis(processNanos - watchedFromNanos)
            > MOST_PROCESS_CPU_MILLIS) {
      try (out) {
        new WorkerProtocol.Report(
                failureOf(new ScriptLimits.Exceeded("time")), (int) Math.max(1, spent), true, true)
            .write(out);
      } catch (IOException nodeHasGone) {
        // The node has exited, so no report is needed.
      } finally {
        Runtime.getRuntime().halt(0);
      }
    }
  }

  private long cpuMillisOf(Call call) {
    return TimeUnit.NANOSECONDS.toMillis(threads.getThreadCpuTime(thread) - call.startCpuNanos());
  }

  private static ScriptResult failureOf(Throwable cause) {
    String reason =
        Objects.requireNonNullElse(cause.getMessage(), cause.getClass().getSimpleName());
    return ScriptResult.failed(reason.substring(0, Math.min(reason.length(), LONGEST_REASON)));
  }
}
