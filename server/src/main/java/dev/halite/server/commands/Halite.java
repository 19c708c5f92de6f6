package dev.halite.server.commands;

import com.google.common.base.Throwables;
import dev.halite.cli.commands.BackupCommand;
import dev.halite.cli.commands.ExportCommand;
import dev.halite.cli.commands.LoadCommand;
import dev.halite.cli.commands.RestoreCommand;
import dev.halite.cli.commands.SqlCommand;
import dev.halite.config.errors.HaliteException;
import java.util.Objects;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.HelpCommand;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.UnmatchedArgumentException;

/** The {@code halite} command. */
@Command(
    name = "halite",
    description = "Wide tables and search indexes over Kafka topics, answering SQL.",
    mixinStandardHelpOptions = true,
    versionProvider = Halite.Version.class,
    synopsisSubcommandLabel = "COMMAND",
    subcommands = {
      DevCommand.class,
      ServeCommand.class,
      SqlCommand.class,
      LoadCommand.class,
      ExportCommand.class,
      BackupCommand.class,
      RestoreCommand.class,
      HelpCommand.class
    },
    footer = {"", "To see it at work: halite dev --demo"},
    exitCodeListHeading = "%nExit status:%n",
    exitCodeList = {"0:Done.", "1:Failed, or some rows were rejected.", "2:Wrong usage."})
public final class Halite {
  private Halite() {}

  public static void main(String[] arguments) {
    // Otherwise an Error during a start would leave the broker's threads running, with no node.
    Thread.currentThread()
        .setUncaughtExceptionHandler(
            (thread, fault) -> {
              System.err.print(Throwables.getStackTraceAsString(fault));
              System.exit(ExitCode.SOFTWARE);
            });
    System.exit(commandLine().execute(arguments));
  }

  static CommandLine commandLine() {
    return new CommandLine(new Halite())
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setExpandAtFiles(false)
        .setUsageHelpAutoWidth(true)
        .setParameterExceptionHandler((mistake, arguments) -> explainUsage(mistake))
        .setExecutionExceptionHandler(Halite::explainFailure);
  }

  private static int explainUsage(ParameterException mistake) {
    CommandLine command = mistake.getCommandLine();
    if (command.getParent() == null && !(mistake instanceof UnmatchedArgumentException)) {
      command.usage(command.getErr());
    } else {
      command.getErr().println("error: " + mistake.getMessage());
      UnmatchedArgumentException.printSuggestions(mistake, command.getErr());
      command.getErr().println("See " + command.getCommandSpec().qualifiedName() + " --help.");
    }
    return ExitCode.USAGE;
  }

  /** Anything but a HaliteException is a fault, and picocli prints its stack trace. */
  private static int explainFailure(Exception failure, CommandLine command, ParseResult parsed)
      throws Exception {
    if (!(failure instanceof HaliteException)) {
      throw failure;
    }
    command.getErr().println("error: " + failure.getMessage());
    return ExitCode.SOFTWARE;
  }

  /** The version in the jar's manifest. */
  static final class Version implements IVersionProvider {
    @Override
    public String[] getVersion() {
      return new String[] {
        "Halite "
            + Objects.requireNonNullElse(
                Halite.class.getPackage().getImplementationVersion(), "(not packaged)")
      };
    }
  }
}
