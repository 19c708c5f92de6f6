package dev.halite.faults;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.halite.faults.injection.Fault;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ThreadLocalRandom;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The entry point of {@code faults/run}. */
@Command(
    name = "faults/run",
    description = "Injects faults into a cluster under load, and checks what its clients saw.")
public final class FaultRunner implements Callable<Integer> {
  @Option(names = "--seed", description = "Fixes the faults and their victims. Default: a new one.")
  private long seed = ThreadLocalRandom.current().nextInt(1_000_000);

  @Option(names = "--faults", description = "How many to inject. Default: 100.")
  private int faults = 100;

  @Option(
      names = "--only",
      split = ",",
      paramLabel = "KIND",
      description = "Any of ${COMPLETION-CANDIDATES}. Default: all.")
  private List<Fault> only = new ArrayList<>();

  @Option(
      names = "--keep",
      description = "Keeps the logs and the history even if nothing is found.")
  private boolean keep;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Shows this help.")
  boolean help;

  public static void main(String[] arguments) {
    System.exit(
        new CommandLine(new FaultRunner())
            .setCaseInsensitiveEnumValuesAllowed(true)
            .execute(arguments));
  }

  /** The status is 0 when nothing is found, 1 when something is, and 2 for wrong usage. */
  @Override
  public Integer call() throws IOException {
    if (faults < 1) {
      System.err.println("error: --faults must be at least 1.");
      return CommandLine.ExitCode.USAGE;
    }
    Path folder = Files.createTempDirectory("halite-faults");
    System.out.println("Seed " + seed + ", " + faults + " faults, in " + folder);
    List<Fault> kinds = only.isEmpty() ? List.of(Fault.values()) : only;
    List<String> findings =
        new FaultRun(seed, kinds, faults, folder, System.out::println).findings();
    if (!findings.isEmpty()) {
      findings.forEach(finding -> System.out.println("FOUND " + finding));
      System.out.println("The history, the logs and the data are in " + folder);
      return CommandLine.ExitCode.SOFTWARE;
    }
    System.out.println("Found nothing.");
    if (!keep) {
      MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
    }
    return CommandLine.ExitCode.OK;
  }
}
