package dev.halite.server.testing;

import dev.halite.server.commands.Halite;
import dev.halite.testkit.Unused;
import dev.halite.testkit.processes.Child;
import dev.halite.testkit.processes.Commands;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The command line in a JVM of its own, for tests that signal it or watch its end. */
public final class Forked {
  private Forked() {}

  public static Child halite(String javaOption, String... arguments) throws IOException {
    Path temporary = Files.createDirectories(Unused.path());
    List<String> options =
        List.of(javaOption, "-XX:TieredStopAtLevel=1", "-Djava.io.tmpdir=" + temporary);
    return new Child(
        Commands.java(options, Halite.class.getName(), List.of(arguments)),
        temporary.resolve("log"));
  }
}
