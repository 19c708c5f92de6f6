package dev.halite.cli.commands;

import dev.halite.cli.backup.Backup;
import dev.halite.cli.backup.BackupManifest;
import dev.halite.cli.output.TerminalText;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "backup",
    description = {
      "Copies every database into a folder while the cluster runs.",
      "The copy has the definitions, cell versions, tombstones and the sources' positions. Needs"
          + " the role admin."
    },
    footerHeading = "%nExamples:%n",
    footer = {"  halite backup --url https://node1:7070 --token-file token monday"})
public final class BackupCommand extends ClientCommand {
  @Parameters(paramLabel = "DIR", description = "A new or empty folder.")
  private Path folder = Path.of("");

  public BackupCommand() {
    this(Terminal.ofProcess());
  }

  public BackupCommand(Terminal terminal) {
    super(terminal);
  }

  @Override
  boolean run() throws IOException {
    BackupManifest written =
        new Backup(connect(), folder, line -> terminal.err().println(TerminalText.escape(line)))
            .run(Clock.systemUTC());
    terminal.out().printf("Backed up %s.%n", written.summary());
    return true;
  }
}
