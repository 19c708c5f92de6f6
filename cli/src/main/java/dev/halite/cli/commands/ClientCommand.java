package dev.halite.cli.commands;

import dev.halite.cli.load.LoadException;
import dev.halite.cli.output.TerminalText;
import dev.halite.connectors.client.HaliteClient;
import dev.halite.connectors.client.HaliteClientException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;

/**
 * The base of the client commands: the options that reach a node, and the mapping of failures to
 * messages and exit statuses.
 */
@Command(sortOptions = false)
abstract class ClientCommand implements Callable<Integer> {
  private static final int LAST = 100;

  @Option(
      names = "--url",
      order = LAST,
      paramLabel = "URL",
      converter = UrlConverter.class,
      description = "Any node of the cluster.%nDefault: ${DEFAULT-VALUE}.")
  private URI url = URI.create("http://127.0.0.1:7070");

  @Option(
      names = "--token-file",
      order = LAST + 1,
      paramLabel = "FILE",
      description = "A file that holds the bearer token.")
  private @Nullable Path tokenFile;

  @Option(
      names = "--ca-file",
      order = LAST + 2,
      paramLabel = "FILE",
      description = "The PEM certificates to trust for https.")
  private @Nullable Path caFile;

  @Option(
      names = {"-h", "--help"},
      order = LAST + 3,
      usageHelp = true,
      description = "Shows this help.")
  boolean helpRequested;

  final Terminal terminal;

  ClientCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  /** Does the work, and returns whether all of it succeeded. */
  abstract boolean run() throws IOException;

  @Override
  public final Integer call() {
    try {
      return run() ? ExitCode.OK : ExitCode.SOFTWARE;
    } catch (UsageException e) {
      return fail("error: " + e.getMessage(), ExitCode.USAGE);
    } catch (LoadException e) {
      return fail("error: " + e.getMessage(), ExitCode.SOFTWARE);
    } catch (HaliteClientException e) {
      return fail("error " + e.code() + ": " + e.getMessage(), ExitCode.SOFTWARE);
    } catch (UncheckedIOException e) {
      return fail("error: " + explain(Objects.requireNonNull(e.getCause())), ExitCode.SOFTWARE);
    } catch (IOException e) {
      return fail("error: " + explain(e), ExitCode.SOFTWARE);
    }
  }

  /** A client for a command that concerns all databases. */
  final HaliteClient connect() throws IOException {
    return connect(DatabaseOption.DEFAULT);
  }

  final HaliteClient connect(String database) throws IOException {
    try {
      return options(database).build();
    } catch (IllegalArgumentException e) {
      throw new UsageException(String.valueOf(e.getMessage()));
    }
  }

  /** A builder for further clients. Call {@link #connect} first, which checks the flags. */
  final HaliteClient.Builder options(String database) throws IOException {
    HaliteClient.Builder builder = HaliteClient.builder(url).database(database);
    if (tokenFile != null) {
      builder.token(Files.readString(tokenFile).strip());
    }
    if (caFile != null) {
      builder.caFile(caFile);
    }
    return builder;
  }

  private int fail(String message, int status) {
    terminal.err().println(TerminalText.escape(message));
    return status;
  }

  private static String explain(IOException failure) {
    if (failure instanceof NoSuchFileException) {
      return failure.getMessage() + ": no such file.";
    }
    if (failure instanceof AccessDeniedException) {
      return failure.getMessage() + ": permission denied.";
    }
    return Objects.requireNonNullElse(failure.getMessage(), failure.toString());
  }
}
