package dev.halite.testkit.servers;

import dev.halite.testkit.Unused;
import dev.halite.testkit.processes.Child;
import dev.halite.testkit.processes.Commands;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** Runs programs that refuse to run as root. Under root, they run as {@code nobody}. */
public final class Unprivileged {
  private static final boolean IS_ROOT = System.getProperty("user.name").equals("root");
  private static final List<String> AS_NOBODY =
      List.of("setpriv", "--reuid=nobody", "--regid=nogroup", "--clear-groups");

  private final Path home;

  /** The programs' user becomes the owner of their working folder, and of all that it holds. */
  public Unprivileged(Path home) throws IOException {
    this.home = home;
    if (IS_ROOT) {
      Child.run(
          new ProcessBuilder("chown", "-R", "nobody:nogroup", home.toString()), Unused.path());
    }
  }

  public ProcessBuilder command(Path program, String... arguments) {
    ProcessBuilder command = Commands.program(program.toString(), List.of(arguments));
    if (IS_ROOT) {
      command.command().addAll(0, AS_NOBODY);
    }
    return command.directory(home.toFile());
  }
}
