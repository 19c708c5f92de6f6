package dev.halite.benchmarks.scenarios;

import dev.halite.benchmarks.rig.Answers;
import dev.halite.benchmarks.rig.Heap;
import dev.halite.benchmarks.rig.Launcher;
import dev.halite.benchmarks.rig.Rig;
import dev.halite.testkit.processes.Child;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/** {@code load --create} and {@code export} of a CSV file that is twice the size of their heap. */
final class FileMemory implements Scenario {
  private static final int HEAP_MEGABYTES = 128;
  private static final int PAYLOAD_BYTES = 512;

  @Override
  public List<Finding> run(Workbench bench) throws IOException {
    Rig rig = bench.rig();
    int rows = bench.scaled((HEAP_MEGABYTES << 20) / PAYLOAD_BYTES);
    Path input = rig.file("large.csv");
    Path output = rig.file("exported.csv");
    write(input, rows);
    Heap loading = new Heap(HEAP_MEGABYTES, rig.log("load-gc"));
    Heap exporting = new Heap(HEAP_MEGABYTES, rig.log("export-gc"));
    Child.run(
        Launcher.halite(
            loading,
            "load",
            "--url=" + rig.url(),
            "--create",
            "--key=id",
            "large",
            input.toString()),
        rig.log("load"));
    try {
      Child.run(
          Launcher.halite(exporting, "export", "--url=" + rig.url(), "--format=csv", "large")
              .redirectOutput(output.toFile()),
          rig.log("export"));
    } finally {
      bench.client().sql("DROP TABLE large");
    }
    Answers.expect("the exported lines", checksum(output), checksum(input));
    return List.of(finding("`load`", loading, input), finding("`export`", exporting, output));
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

  /** The same for any order of the lines. */
  private static long checksum(Path file) throws IOException {
    try (Stream<String> lines = Files.lines(file)) {
      return lines.mapToLong(String::hashCode).sum();
    }
  }

  private static Finding finding(String command, Heap heap, Path file) throws IOException {
    return Finding.of(
        "Heap of " + command + " / 128 MB",
        Finding.atMost(1),
        heap.peakMegabytes(),
        heap.megabytes(),
        "MB, for a file of " + (Files.size(file) >> 20) + " MB");
  }
}
