package dev.halite.benchmarks.scenarios;

import dev.halite.benchmarks.harness.AnswerChecks;
import dev.halite.benchmarks.harness.Testbed;
import dev.halite.benchmarks.report.Measure;
import dev.halite.testkit.processes.Child;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.SplittableRandom;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** {@code load --create} and {@code export} of a CSV file that is twice the size of their heap. */
final class FileMemory {
  private static final int HEAP_MEGABYTES = 128;
  private static final int PAYLOAD_BYTES = 512;
  private static final Pattern HEAP_AFTER_COLLECTION = Pattern.compile("\\d+M->(\\d+)M\\(");

  private FileMemory() {}

  static void run(ScenarioRun run) throws IOException {
    Path input = run.testbed().file("large.csv");
    write(input, run.scaled((HEAP_MEGABYTES << 20) / PAYLOAD_BYTES));
    String url = "--url=" + run.node().url();
    measure(run, Measure.LOAD_HEAP, "load", url, "--create", "--key=id", "large", input.toString());
    measure(run, Measure.EXPORT_HEAP, "export", url, "--format=csv", "large");
    AnswerChecks.expect(
        "the exported lines", checksum(run.testbed().file("export")), checksum(input));
  }

  /**
   * Runs a command with its output in a file of its name, and records the most heap that any
   * collection left. That includes old garbage, so it overstates the need.
   */
  private static void measure(ScenarioRun run, Measure measure, String... arguments)
      throws IOException {
    Testbed testbed = run.testbed();
    String name = arguments[0];
    ProcessBuilder command = testbed.halite(Testbed.LAUNCHER, name, HEAP_MEGABYTES, arguments);
    Child.run(command.redirectOutput(testbed.file(name).toFile()), testbed.log(name));
    int peak =
        HEAP_AFTER_COLLECTION
            .matcher(Files.readString(testbed.log(name + "-gc")))
            .results()
            .mapToInt(match -> Integer.parseInt(match.group(1)))
            .max()
            .orElseThrow();
    run.compareWithLimit(measure, peak, HEAP_MEGABYTES);
  }

  private static void write(Path file, int rows) throws IOException {
    SplittableRandom random = new SplittableRandom(5);
    byte[] payload = new byte[PAYLOAD_BYTES];
    try (Writer out = Files.newBufferedWriter(file)) {
      out.write("id,payload\n");
      for (int id = 0; id < rows; id++) {
        random.nextBytes(payload);
        out.write(id + ",x" + HexFormat.of().formatHex(payload) + "\n");
      }
    }
  }

  /** A checksum that does not depend on the order of the lines. */
  static long checksum(Path file) throws IOException {
    try (Stream<String> lines = Files.lines(file)) {
      return lines.mapToLong(String::hashCode).sum();
    }
  }
}
