package dev.halite.benchmarks.harness;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.halite.testkit.Unused;
import dev.halite.testkit.processes.Child;
import dev.halite.testkit.processes.Commands;
import java.io.Closeable;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.stream.Stream;

/** The environment of one run: a temporary folder, and a broker in a process of its own. */
public final class Testbed implements Closeable {
  /** The heap of every JVM, and PostgreSQL's shared buffers. */
  public static final int MEGABYTES = 1024;

  public static final String LOOPBACK = "127.0.0.1";

  /** The launcher of the build under test. */
  public static final String LAUNCHER = System.getenv().getOrDefault("HALITE", "./halite");

  private final Path folder =
      Files.createTempDirectory(
          "halite-benchmarks",
          PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx--x--x")));
  private final URI registry = urlOf(Unused.port());
  private final Path logs;
  private final Child kafka;
  private final BrokerClient broker;

  /** Returns when the broker is ready. The logs outlast the run. */
  public Testbed(Path logs) throws IOException {
    this.logs = Files.createDirectories(logs);
    int port = Unused.port();
    kafka =
        new Child(
            halite(
                LAUNCHER,
                "broker",
                MEGABYTES,
                "dev",
                "--kafka-only",
                "--data-dir=" + file("broker"),
                "--kafka-port=" + port,
                "--registry-port=" + registry.getPort()),
            log("broker"));
    kafka.awaitReady(registry.resolve("/subjects"));
    broker = new BrokerClient(LOOPBACK + ":" + port);
  }

  public static URI urlOf(int port) {
    return URI.create("http://" + LOOPBACK + ":" + port);
  }

  /** A Halite command with a heap limit. Its collections are logged as {@code name + "-gc"}. */
  public ProcessBuilder halite(
      String launcher, String name, int heapMegabytes, String... arguments) {
    ProcessBuilder command = Commands.program(launcher, List.of(arguments));
    String options =
        "-Xmx%dm -Xlog:gc:file=%s::filecount=0".formatted(heapMegabytes, log(name + "-gc"));
    command.environment().put("JAVA_OPTS", options);
    return command;
  }

  public BrokerClient broker() {
    return broker;
  }

  public URI registry() {
    return registry;
  }

  public ProcessUsage brokerUsage() {
    return ProcessUsage.of(kafka);
  }

  /** A path in the temporary folder. */
  public Path file(String name) {
    return folder.resolve(name);
  }

  public Path log(String name) {
    return logs.resolve(name + ".log");
  }

  public void run(ProcessBuilder tool) throws IOException {
    Child.run(tool, log("tool"));
  }

  public static long bytesIn(Path folder) throws IOException {
    try (Stream<Path> files = Files.walk(folder)) {
      return files.filter(Files::isRegularFile).mapToLong(file -> file.toFile().length()).sum();
    }
  }

  @Override
  public void close() throws IOException {
    broker.close();
    kafka.close();
    MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
  }
}
