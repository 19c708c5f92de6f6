package dev.halite.server.testing;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.halite.server.commands.Halite;
import dev.halite.testkit.Unused;
import dev.halite.testkit.processes.Child;
import dev.halite.testkit.processes.Commands;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Programs in processes of their own, for tests that signal them or watch their end. */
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

  /** Runs a program to its end, and returns its log. Fails with the log unless its status is 0. */
  @CanIgnoreReturnValue
  public static String outputOf(ProcessBuilder command) throws IOException {
    try (Child child = new Child(command, Unused.path())) {
      assertThat(child.awaitExit()).as("%s", child.output()).isZero();
      return child.output();
    }
  }
}
