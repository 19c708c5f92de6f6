package dev.halite.server.commands;

import com.google.common.collect.Maps;
import dev.halite.config.errors.HaliteException;
import dev.halite.config.settings.Settings;
import dev.halite.server.process.Lifetime;
import dev.halite.server.process.Logging;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/**
 * What {@code dev} and {@code serve} share: settings, and running until a signal ends the process.
 */
@Command(sortOptions = false, sortSynopsis = false)
abstract class ServerCommand implements Callable<Integer> {
  private static final int LAST = 100;

  @Option(
      names = "--port",
      order = LAST,
      paramLabel = "PORT",
      converter = PortNumber.class,
      description = "The HTTP port. Default: ${DEFAULT-VALUE}.")
  int port = 7070;

  @Option(
      names = "--config",
      order = LAST + 1,
      paramLabel = "FILE",
      description = "A properties file of settings.")
  private @Nullable Path config;

  @Option(
      names = "--set",
      order = LAST + 2,
      paramLabel = "KEY=VALUE",
      description =
          "A setting. It overrides the file, and the environment, where HALITE_A_B is a.b.")
  List<String> assignments = new ArrayList<>();

  @Option(
      names = {"-h", "--help"},
      order = LAST + 3,
      usageHelp = true,
      description = "Shows this help.")
  boolean helpRequested;

  @Spec private CommandSpec spec = CommandSpec.create();

  /** Starts the server's parts, which {@code lifetime} then owns, and prints their addresses. */
  abstract void start(Settings settings, Lifetime lifetime, PrintWriter out);

  @Override
  public final Integer call() throws InterruptedException {
    Settings settings = settings();
    Logging.configure(settings);
    start(settings, Lifetime.ofProcess(), spec.commandLine().getOut());
    Thread.currentThread().join();
    return ExitCode.OK;
  }

  final ParameterException wrongUsage(String message) {
    return new ParameterException(spec.commandLine(), message);
  }

  private Settings settings() {
    try {
      return Settings.of(config == null ? Map.of() : read(config), System.getenv(), overrides());
    } catch (HaliteException mistake) {
      throw wrongUsage(mistake.getMessage());
    }
  }

  /** Split here rather than by picocli, whose error would repeat what may be a secret. */
  private Map<String, String> overrides() {
    Map<String, String> overrides = new HashMap<>();
    for (String assignment : assignments) {
      String[] parts = assignment.split("=", 2);
      if (parts.length < 2) {
        throw wrongUsage("--set takes KEY=VALUE, as in --set memory.max.bytes=1GB.");
      }
      overrides.put(parts[0].strip(), parts[1]);
    }
    return overrides;
  }

  private Map<String, String> read(Path file) {
    try (Reader reader = Files.newBufferedReader(file)) {
      Properties properties = new Properties();
      properties.load(reader);
      return Maps.fromProperties(properties);
    } catch (IOException | IllegalArgumentException failure) {
      throw wrongUsage("Cannot read " + file + " as a UTF-8 properties file (" + failure + ").");
    }
  }
}
