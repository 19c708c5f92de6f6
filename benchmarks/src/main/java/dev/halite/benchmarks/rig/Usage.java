package dev.halite.benchmarks.rig;

import com.google.common.base.Splitter;
import dev.halite.testkit.processes.Child;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What a process and its descendants use, as Linux counts it. */
public record Usage(ProcessHandle process) {
  private static final double TICKS_A_SECOND = 100;
  private static final Pattern SHARE_OF_MEMORY = Pattern.compile("\nPss: +(\\d+) kB");
  private static final Pattern PEAK_MEMORY = Pattern.compile("VmHWM:\\s+(\\d+) kB");
  private static final Duration GLANCE = Duration.ofMillis(400);
  private static final double QUIET_CORES = 0.12;

  public static Usage of(Child child) {
    return new Usage(child.handle());
  }

  /** The benchmark's own JVM, without the servers that it started. */
  public static Usage ofThisProcess() {
    return new Usage(ProcessHandle.current());
  }

  /** CPU time so far, that of descendants which have ended included. */
  public double cpuSeconds() {
    return read("stat").mapToLong(Usage::ticksOf).sum() / TICKS_A_SECOND;
  }

  /** Resident memory with mapped files; a page that processes share counts once. */
  public long residentBytes() {
    return bytes("smaps_rollup", SHARE_OF_MEMORY);
  }

  public long peakResidentBytes() {
    return bytes("status", PEAK_MEMORY);
  }

  /** Waits until work in the background, such as merging, has ended, or says that it has not. */
  public void awaitQuiet() {
    long end = System.nanoTime() + Timing.PATIENCE.toNanos();
    while (System.nanoTime() < end) {
      double before = cpuSeconds();
      Timing.pause(GLANCE);
      if (cpuSeconds() - before <= QUIET_CORES * GLANCE.toMillis() / 1000) {
        return;
      }
    }
    System.err.println("  NOT QUIET: process " + process.pid() + " works on into the next turn");
  }

  private long bytes(String file, Pattern kilobytes) {
    return read(file)
        .flatMap(text -> kilobytes.matcher(text).results())
        .mapToLong(match -> Long.parseLong(match.group(1)) * 1024)
        .sum();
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
