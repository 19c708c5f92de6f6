package dev.halite.benchmarks.contenders;

import com.google.common.collect.Lists;
import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.halite.benchmarks.rig.Broker;
import dev.halite.benchmarks.rig.Heap;
import dev.halite.benchmarks.rig.Launcher;
import dev.halite.benchmarks.rig.Rig;
import dev.halite.benchmarks.rig.Usage;
import dev.halite.testkit.processes.Child;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** What the systems share: a temporary folder, and one broker in a process of its own. */
public final class Site implements AutoCloseable {
  /** The heap of every JVM, and PostgreSQL's shared buffers. */
  static final int MEGABYTES = 1024;

  private static final List<String> AS_NOBODY =
      List.of("setpriv", "--reuid=nobody", "--regid=nogroup", "--clear-groups");

  private final Path folder =
      Files.createTempDirectory(
          "halite-versus",
          PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx--x--x")));
  private final boolean isRoot = System.getProperty("user.name").equals("root");
  private final Path logs;
  private final Child kafka;
  private final Broker broker;

  /** Returns when the broker is ready. The logs outlast the run. */
  public Site(Path logs) throws IOException {
    this.logs = Files.createDirectories(logs);
    int port = Rig.freePort();
    URI registry = Rig.urlOf(Rig.freePort());
    kafka =
        new Child(
            Launcher.halite(
                new Heap(MEGABYTES, log("broker-gc")),
                "dev",
                "--kafka-only",
                "--data-dir=" + file("broker"),
                "--kafka-port=" + port,
                "--registry-port=" + registry.getPort()),
            log("broker"));
    kafka.awaitReady(registry.resolve("/subjects"));
    broker = new Broker(Rig.LOOPBACK + ":" + port);
  }

  public Broker broker() {
    return broker;
  }

  public Usage brokerUsage() {
    return Usage.of(kafka);
  }

  /** A place in the temporary folder. */
  public Path file(String name) {
    return folder.resolve(name);
  }

  Path log(String name) {
    return logs.resolve(name + ".log");
  }

  /** A program that refuses to run as root, in a folder that this hands over to it. */
  ProcessBuilder unprivileged(Path home, Path program, String... arguments) throws IOException {
    List<String> command = new ArrayList<>(Lists.asList(program.toString(), arguments));
    if (isRoot) {
      run(new ProcessBuilder("chown", "-R", "nobody:nogroup", home.toString()));
      command.addAll(0, AS_NOBODY);
    }
    return new ProcessBuilder(command).directory(home.toFile());
  }

  void run(ProcessBuilder tool) throws IOException {
    Child.run(tool, log("tool"));
  }

  static long bytesIn(Path folder) throws IOException {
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
