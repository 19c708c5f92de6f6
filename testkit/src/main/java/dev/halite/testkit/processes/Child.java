package dev.halite.testkit.processes;

import static com.google.common.base.Preconditions.checkState;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.Callable;

/**
 * One life of a program. Closing it is SIGKILL, and so is this JVM's orderly end. Its output passes
 * through a pipe, so that it still has a log while it cannot write to files.
 */
public final class Child implements AutoCloseable {
  private static final Polling POLLING = new Polling(Duration.ofMillis(20), Duration.ofMinutes(5));

  private final Path log;
  private final Process process;
  private final Thread copier;
  private final Thread onExit = new Thread(this::kill);

  /** The log is replaced. It gets standard error, and standard output unless that is redirected. */
  public Child(ProcessBuilder command, Path log) throws IOException {
    boolean logsBoth = command.redirectOutput().equals(ProcessBuilder.Redirect.PIPE);
    this.log = Files.write(log, new byte[0]);
    process = command.redirectErrorStream(logsBoth).start();
    Runtime.getRuntime().addShutdownHook(onExit);
    InputStream pipe = logsBoth ? process.getInputStream() : process.getErrorStream();
    copier = new Thread(() -> copy(pipe, log), "output-of-" + process.pid());
    copier.setDaemon(true);
    copier.start();
  }

  /** Runs a program to its end, and returns its log. Throws unless its exit status is 0. */
  @CanIgnoreReturnValue
  public static String run(ProcessBuilder command, Path log) throws IOException {
    try (Child child = new Child(command, log)) {
      checkState(child.awaitExit() == 0, "%s failed. See %s.", command.command().get(0), log);
      return child.output();
    }
  }

  public ProcessHandle handle() {
    return process.toHandle();
  }

  /** The log so far, which may end inside a character. */
  public String output() throws IOException {
    return new String(Files.readAllBytes(log), UTF_8);
  }

  public void requireAlive() {
    checkState(process.isAlive(), "A process has ended by itself. See %s.", log);
  }

  /** Throws as soon as the process has ended. */
  public void await(String what, Callable<Boolean> condition) {
    POLLING.await(
        what + " from the process that logs to " + log,
        () -> {
          requireAlive();
          return condition.call();
        });
  }

  public void awaitOutput(String text) {
    await("'" + text + "'", () -> output().contains(text));
  }

  /** Waits until a Halite command has printed its addresses. */
  public void awaitAnnouncement() {
    awaitOutput(" is ready at ");
  }

  /** Waits until the process answers this URL with 200. */
  public void awaitReady(URI url) {
    HttpClient http = HttpClient.newHttpClient();
    HttpRequest request = HttpRequest.newBuilder(url).timeout(Duration.ofSeconds(5)).build();
    await(
        "200 at " + url,
        () -> {
          try {
            return http.send(request, HttpResponse.BodyHandlers.discarding()).statusCode() == 200;
          } catch (IOException notListeningYet) {
            return false;
          }
        });
  }

  /** The exit status, once the log is complete. */
  @CanIgnoreReturnValue
  public int awaitExit() {
    POLLING.await(
        "the end of the process that logs to " + log,
        () -> !process.isAlive() && !copier.isAlive());
    return process.exitValue();
  }

  /** SIGTERM, and a wait for the end. */
  public void stop() {
    // Process.destroy would also close the pipe, and lose what the shutdown prints.
    handle().destroy();
    awaitExit();
    close();
  }

  @Override
  public void close() {
    kill();
    Runtime.getRuntime().removeShutdownHook(onExit);
  }

  private void kill() {
    handle().destroyForcibly();
    process.onExit().join();
  }

  private static void copy(InputStream pipe, Path log) {
    try (pipe;
        OutputStream file = Files.newOutputStream(log)) {
      pipe.transferTo(file);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
