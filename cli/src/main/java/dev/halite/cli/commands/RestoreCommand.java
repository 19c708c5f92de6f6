package dev.halite.cli.commands;

import dev.halite.cli.backup.BackupManifest;
import dev.halite.cli.backup.Restore;
import dev.halite.cli.output.TerminalText;
import java.io.IOException;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "restore",
    description = {
      "Fills a cluster that has no tables from a backup.",
      "Rebuilds the indexes, and leaves the sources paused. Needs the role admin."
    },
    footerHeading = "%nExamples:%n",
    footer = {"  halite restore --check monday", "  halite restore monday"})
public final class RestoreCommand extends ClientCommand {
  @Parameters(paramLabel = "DIR", description = "The folder that backup wrote.")
  private Path folder = Path.of("");

  @Option(
      names = "--check",
      order = 1,
      description = "Only checks that the backup is whole. Needs no cluster.")
  private boolean checkOnly;

  public RestoreCommand() {
    this(Terminal.ofProcess());
  }

  public RestoreCommand(Terminal terminal) {
    super(terminal);
  }

  @Override
  boolean run() throws IOException {
    if (checkOnly) {
      terminal
          .out()
          .printf("The backup is whole: %s.%n", BackupManifest.readVerified(folder).summary());
      return true;
    }
    BackupManifest restored =
        new Restore(connect(), folder, line -> terminal.err().println(TerminalText.escape(line)))
            .run();
    terminal
        .out()
        .printf(
            "Restored %s. Sources are paused until ALTER SOURCE name ON table RESUME.%n",
            restored.summary());
    return true;
  }
}
