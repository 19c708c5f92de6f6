package dev.halite.benchmarks;

import static java.util.Objects.requireNonNull;

import dev.halite.benchmarks.comparison.PeerComparison;
import dev.halite.benchmarks.datasets.Dataset;
import dev.halite.benchmarks.scenarios.Scenarios;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** The entry point of {@code benchmarks/run}. It runs in the project's root. */
@Command(
    name = "benchmarks/run",
    description = "Compares Halite with its peers or, given scenarios, with its own targets.",
    sortOptions = false)
public final class Benchmarks implements Callable<Integer> {
  private static final Path TARGET = Path.of("benchmarks/target");
  private static final String ALL = "all";
  private static final String SCALE = "--scale";

  @Parameters(
      paramLabel = "SCENARIO",
      description = "Any of ${COMPLETION-CANDIDATES}; or all.",
      completionCandidates = Names.class)
  private List<String> names = new ArrayList<>();

  @Option(
      names = SCALE,
      description =
          "Multiplies the data of scenarios, or their tables; 0.05 is a quick trial. Default: 1.")
  private double scale = 1;

  @Mixin private PeerComparison comparison = new PeerComparison();

  @Spec private @Nullable CommandSpec spec;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Shows this help.")
  boolean help;

  public static void main(String[] arguments) {
    System.exit(
        new CommandLine(new Benchmarks())
            .setCaseInsensitiveEnumValuesAllowed(true)
            .execute(arguments));
  }

  /** The status is 2 for wrong usage, and 1 for a failure or a scenario's missed target. */
  @Override
  public Integer call() throws IOException {
    for (OptionSpec given : requireNonNull(spec).commandLine().getParseResult().matchedOptions()) {
      if (given.longestName().equals(SCALE) == names.isEmpty()) {
        System.err.printf(
            "error: %s does not apply to %s. Leave it out.%n",
            given.longestName(), names.isEmpty() ? "the comparison" : "scenarios");
        return CommandLine.ExitCode.USAGE;
      }
    }
    return names.isEmpty() ? compare() : runScenarios();
  }

  private int compare() throws IOException {
    List<Dataset> datasets;
    try {
      datasets = comparison.datasets();
    } catch (IllegalArgumentException | IOException wrong) {
      System.err.println("error: " + wrong.getMessage());
      return CommandLine.ExitCode.USAGE;
    }
    comparison.run(datasets, TARGET);
    return CommandLine.ExitCode.OK;
  }

  private int runScenarios() throws IOException {
    if (names.remove(ALL)) {
      names.addAll(Scenarios.names());
    }
    if (!Scenarios.names().containsAll(names) || !(scale >= 0.01 && scale <= 10)) {
      System.err.println(
          "error: give a --scale from 0.01 to 10, and scenarios among " + Scenarios.names() + ".");
      return CommandLine.ExitCode.USAGE;
    }
    return Scenarios.run(names, scale, TARGET)
        ? CommandLine.ExitCode.OK
        : CommandLine.ExitCode.SOFTWARE;
  }

  static final class Names implements Iterable<String> {
    @Override
    public Iterator<String> iterator() {
      return Scenarios.names().iterator();
    }
  }
}
