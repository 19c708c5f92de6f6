package dev.halite.benchmarks.harness;

import com.google.common.collect.Lists;
import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.halite.testkit.processes.Child;
import dev.halite.testkit.processes.Commands;
import java.io.Closeable;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The environment of one run: a temporary folder, and a broker in a process of its own. */
public final class Testbed implements Closeable {
  /** The heap of every JVM, and PostgreSQL's shared buffers. */
  public static final int MEGABYTES = 1024;

  public static final String LOOPBACK = "127.0.0.1";

  /** The launcher of the build under test. */
  public static final String LAUNCHER = System.getenv().getOrDefault("HALITE", "./halite");

  private static final List<String> AS_NOBODY =
      List.of("setpriv", "--reuid=nobody", "--regid=nogroup", "--clear-groups");

  private final Path folder =
      Files.createTempDirectory(
          "halite-benchmarks",
          PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx--x--x")));
  private final boolean isRoot = System.getProperty("user.name").equals("root");
  private final Path logs;
  private final Child kafka;
  private final BrokerClient broker;

  /** Returns when the broker is ready. The logs outlast the run. */
  public Testbed(Path logs) throws IOException {
    this.logs = Files.createDirectories(logs);
    int port = freePort();
    URI registry = urlOf(freePort());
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

  public static int freePort() throws IOException {
    try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return socket.getLocalPort();
    }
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

  /**
   * A command for a program that refuses to run as root. Under root, it runs as {@code nobody}, who
   * becomes the owner of {@code home}.
   */
  public ProcessBuilder unprivileged(Path home, Path program, String... arguments)
      throws IOException {
    List<String> command = new ArrayList<>(Lists.asList(program.toString(), arguments));
    if (isRoot) {
      run(new ProcessBuilder("chown", "-R", "nobody:nogroup", home.toString()));
      command.addAll(0, AS_NOBODY);
    }
    return new ProcessBuilder(command).directory(home.toFile());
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
