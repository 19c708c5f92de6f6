package dev.halite.benchmarks.harness;

import com.google.common.base.Splitter;
import com.google.common.io.MoreFiles;
import dev.halite.testkit.processes.Child;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The CPU time, memory, threads and files of a process and its descendants, from Linux's {@code
 * /proc}.
 */
public record ProcessUsage(ProcessHandle process) {
  private static final double TICKS_A_SECOND = 100;
  private static final Pattern PROPORTIONAL_SET_SIZE = Pattern.compile("\nPss: +(\\d+) kB");

  private static final Duration SAMPLE_INTERVAL = Duration.ofMillis(400);
  private static final double QUIET_CORES = 0.12;

  /** Enough for the broker to compact the topics of ten million rows. */
  private static final Duration LONGEST_BUSY = Duration.ofMinutes(5);

  public static ProcessUsage of(Child child) {
    return new ProcessUsage(child.handle());
  }

  /** The benchmark's own JVM, without the servers that it started. */
  public static ProcessUsage ofThisProcess() {
    return new ProcessUsage(ProcessHandle.current());
  }

  /** The CPU time so far, including that of descendants which have ended. */
  public double cpuSeconds() {
    return read("stat").mapToLong(ProcessUsage::ticksOf).sum() / TICKS_A_SECOND;
  }

  /** Resident memory with mapped files; a page that processes share counts once. */
  public long residentBytes() {
    return read("smaps_rollup")
        .flatMap(text -> PROPORTIONAL_SET_SIZE.matcher(text).results())
        .mapToLong(match -> Long.parseLong(match.group(1)) * 1024)
        .sum();
  }

  /** The threads of the process itself, native ones included. */
  public int threads() throws IOException {
    return entriesOf("task");
  }

  /** The file descriptors of the process itself, sockets included. */
  public int openFiles() throws IOException {
    return entriesOf("fd");
  }

  /** Waits until background work, such as merging, has ended. Prints a warning on a timeout. */
  public void awaitQuiet() {
    long end = System.nanoTime() + LONGEST_BUSY.toNanos();
    while (System.nanoTime() < end) {
      double before = cpuSeconds();
      Timing.pause(SAMPLE_INTERVAL);
      if (cpuSeconds() - before <= QUIET_CORES * SAMPLE_INTERVAL.toMillis() / 1000) {
        return;
      }
    }
    System.err.println("  NOT QUIET: process " + process.pid() + " works on into the next turn");
  }

  /** The sum of utime, stime, cutime and cstime, which are the 12th to 15th after the name. */
  private static long ticksOf(String stat) {
    return Splitter.on(' ')
        .splitToStream(stat.substring(stat.lastIndexOf(')') + 2))
        .skip(11)
        .limit(4)
        .mapToLong(Long::parseLong)
        .sum();
  }

  private int entriesOf(String folder) throws IOException {
    return MoreFiles.listFiles(Path.of("/proc/" + process.pid(), folder)).size();
  }

  private Stream<String> read(String file) {
    boolean alone = process.equals(ProcessHandle.current());
    return Stream.concat(Stream.of(process), alone ? Stream.empty() : process.descendants())
        .flatMap(
            each -> {
              try {
                return Stream.of(Files.readString(Path.of("/proc/" + each.pid(), file)));
              } catch (IOException hasEnded) {
                return Stream.empty();
              }
            });
  }
}
