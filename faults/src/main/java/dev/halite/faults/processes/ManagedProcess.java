package dev.halite.faults.processes;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Splitter;
import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.halite.testkit.processes.Child;
import dev.halite.testkit.processes.Commands;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A program that can be stopped and started again, with the same ports and folder. It runs in a
 * small JVM, with {@code JAVA_OPTS} added, and each start has its own log.
 */
public class ManagedProcess {
  private static final List<String> SMALL_AND_QUICK_TO_START =
      List.of(
          "-Xmx384m",
          "-XX:+UseSerialGC",
          "-XX:TieredStopAtLevel=1",
          "-XX:-UsePerfData",
          "-XX:+UnlockDiagnosticVMOptions",
          "-XX:-BytecodeVerificationRemote",
          "-XX:+ExitOnOutOfMemoryError");

  private final String name;
  private final Path folder;
  private final Class<?> main;
  private final List<String> arguments;
  private int starts;
  private volatile @Nullable Child child;

  ManagedProcess(String name, Path root, Class<?> main, List<String> arguments) {
    this.name = name;
    this.folder = root.resolve(name);
    this.main = main;
    this.arguments = arguments;
  }

  public final String name() {
    return name;
  }

  /** Whether the process has been started and not stopped. It may be starting, or paused. */
  public final boolean isUp() {
    return child != null;
  }

  /** Starts the process without waiting for it to be ready. */
  public final void launch() throws IOException {
    // A killed JVM leaves its native libraries behind.
    Path temporary = Files.createDirectories(folder.resolve("temporary"));
    MoreFiles.deleteDirectoryContents(temporary, RecursiveDeleteOption.ALLOW_INSECURE);
    List<String> options = new ArrayList<>(SMALL_AND_QUICK_TO_START);
    Splitter.on(' ')
        .omitEmptyStrings()
        .split(System.getenv().getOrDefault("JAVA_OPTS", ""))
        .forEach(options::add);
    options.add("-Djava.io.tmpdir=" + temporary);
    ProcessBuilder command = Commands.java(options, main.getName(), arguments);
    command.command().add("--data-dir=" + dataFolder());
    command.environment().put("LC_MESSAGES", "C");
    child = new Child(command, folder.resolveSibling("%s-%03d.log".formatted(name, ++starts)));
  }

  public final void awaitReady() {
    child().awaitAnnouncement();
  }

  public final void start() throws IOException {
    launch();
    awaitReady();
  }

  public final void kill() {
    stopping().close();
  }

  public final void shutDown() {
    stopping().stop();
  }

  public final void pause() throws IOException {
    signal("STOP");
  }

  public final void resume() throws IOException {
    signal("CONT");
  }

  /** Makes every file write of the process fail, with EFBIG instead of a full disk's ENOSPC. */
  public final void fillDisk() throws IOException {
    limitFileSize("0");
  }

  public final void freeDisk() throws IOException {
    limitFileSize("unlimited");
  }

  /** Counts the lines that contain a text, in the log since the last start. */
  public final long linesLoggedWith(String text) throws IOException {
    return child().output().lines().filter(line -> line.contains(text)).count();
  }

  /** Throws if the process should be running and is not. */
  final void requireNoCrash() {
    Child running = child;
    if (running != null) {
      running.requireAlive();
    }
  }

  public final Path dataFolder() {
    return folder.resolve("data");
  }

  /** Uses the shell's built-in {@code kill}, since a small system has no such program. */
  private void signal(String signal) throws IOException {
    run("sh", "-c", "kill -s " + signal + " " + pid());
  }

  /** Sets the soft RLIMIT_FSIZE, to a number of bytes or {@code unlimited}. */
  private void limitFileSize(String limit) throws IOException {
    run("prlimit", "--pid=" + pid(), "--fsize=" + limit + ":");
  }

  /** Checks that the process is alive, since a dead process's id may have been reused. */
  private long pid() {
    child().requireAlive();
    return child().handle().pid();
  }

  private void run(String... tool) throws IOException {
    Child.run(new ProcessBuilder(tool), folder.resolve("tool.log"));
  }

  private Child child() {
    return requireNonNull(child, name + " is not running");
  }

  private Child stopping() {
    Child running = child();
    child = null;
    return running;
  }
}
