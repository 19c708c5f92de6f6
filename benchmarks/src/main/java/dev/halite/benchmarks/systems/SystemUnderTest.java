package dev.halite.benchmarks.systems;

import dev.halite.benchmarks.datasets.DatasetSchema;
import dev.halite.benchmarks.harness.InputTopic;
import dev.halite.benchmarks.harness.ProcessUsage;
import dev.halite.benchmarks.harness.WarmUp;
import java.io.Closeable;
import java.io.IOException;
import java.time.Duration;
import java.util.Set;

/** A running system that is measured. */
public interface SystemUnderTest extends Closeable {
  String name();

  /** The usage of the server's processes. A consumer that feeds the server runs in this JVM. */
  ProcessUsage usage();

  default boolean hasJitCompiler() {
    return true;
  }

  /**
   * Repeats a pass of work until the JIT compiler has stopped making it cheaper, and returns the
   * parts that did not settle. Without such a compiler, one pass fills the caches.
   */
  default Set<Integer> warmUp(String costs, Duration limit, WarmUp.Pass pass) throws IOException {
    if (hasJitCompiler()) {
      return WarmUp.untilSteady(name() + ", " + costs + ",", limit, pass);
    }
    pass.run();
    return Set.of();
  }

  /** Creates a table or an index with the topic's name, and keeps feeding it from the topic. */
  IngestTarget ingestFrom(InputTopic topic, DatasetSchema schema) throws IOException;
}
