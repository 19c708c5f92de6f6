package dev.halite.benchmarks.scenarios;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.halite.benchmarks.rig.Rig;
import dev.halite.benchmarks.rig.Usage;
import dev.halite.connectors.client.HaliteClient;
import dev.halite.testkit.processes.Child;
import java.io.IOException;
import java.net.URI;
import java.util.Base64;
import java.util.SplittableRandom;

/** A {@code halite serve} with little memory, as a cluster of its own on the rig's broker. */
final class SmallNode implements AutoCloseable {

  private static final int NOTE_BYTES = 750;

  /** A row's note, which does not compress, takes this much as text. */
  static final int ROW_BYTES = NOTE_BYTES / 3 * 4;

  private final URI url = Rig.urlOf(Rig.freePort());
  private final Child process;

  SmallNode(Rig rig, String name, int heapMegabytes, int budgetMegabytes) throws IOException {
    process =
        rig.serve(name, heapMegabytes, name, url, "memory.max.bytes=" + budgetMegabytes + "MB");
    process.awaitReady(url.resolve("/health/ready"));
  }

  HaliteClient.Builder client() {
    return HaliteClient.builder(url);
  }

  /** JSON Lines for a table {@code (id, shop, note)}, with the ids from {@code first} on. */
  static byte[] rows(int first, int count) {
    SplittableRandom random = new SplittableRandom(first);
    StringBuilder lines = new StringBuilder();
    byte[] note = new byte[NOTE_BYTES];
    for (int id = first; id < first + count; id++) {
      random.nextBytes(note);
      lines.append("{\"id\":").append(id).append(",\"shop\":").append(id % 100);
      lines.append(",\"note\":\"").append(Base64.getEncoder().encodeToString(note)).append("\"}\n");
    }
    return lines.toString().getBytes(UTF_8);
  }

  /** The launcher ends the JVM at its first OutOfMemoryError. */
  void requireAlive() {
    process.requireAlive();
  }

  /** The most that the process has had in memory, as Linux counts it. */
  long peakResidentMegabytes() {
    process.requireAlive();
    return Usage.of(process).peakResidentBytes() >> 20;
  }

  @Override
  public void close() {
    process.close();
  }
}
