package dev.halite.benchmarks.rig;

import dev.halite.testkit.processes.Commands;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;

/** Commands of {@code ./halite}, or of the launcher that {@code HALITE} names. */
public final class Launcher {
  private Launcher() {}

  public static ProcessBuilder halite(Heap heap, String... arguments) {
    return halite(current(), heap, arguments);
  }

  public static String current() {
    return System.getenv().getOrDefault("HALITE", "./halite");
  }

  private static ProcessBuilder halite(String launcher, Heap heap, String... arguments) {
    ProcessBuilder command = Commands.program(launcher, List.of(arguments));
    command.environment().put("JAVA_OPTS", heap.javaOptions());
    return command;
  }

  /** A node with default settings but for these, each of which is {@code name=value}. */
  public static ProcessBuilder serve(
      Heap heap, Broker broker, String cluster, Path data, URI url, String... settings) {
    return serve(current(), heap, broker, cluster, data, url, settings);
  }

  static ProcessBuilder serve(
      String launcher,
      Heap heap,
      Broker broker,
      String cluster,
      Path data,
      URI url,
      String... settings) {
    ProcessBuilder command =
        halite(
            launcher,
            heap,
            "serve",
            "--bootstrap-servers=" + broker.address(),
            "--cluster=" + cluster,
            "--data-dir=" + data,
            "--port=" + url.getPort());
    for (String setting : settings) {
      command.command().add("--set=" + setting);
    }
    return command;
  }
}
