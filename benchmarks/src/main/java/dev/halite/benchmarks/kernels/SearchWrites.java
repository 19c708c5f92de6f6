package dev.halite.benchmarks.kernels;

import dev.halite.benchmarks.datasets.GeneratedOrders;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.LongStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** Time for each entry to be applied, sealed and stored. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.SingleShotTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Warmup(iterations = 3)
@Measurement(iterations = 5)
@Fork(value = 1, jvmArgs = "-Xmx1g")
public class SearchWrites {
  private static final int EVENTS = 500_000;
  private static final int ROWS = 400_000;

  private final List<OrderIndex.EntryRecord> records =
      LongStream.rangeClosed(1, EVENTS)
          .mapToObj(new GeneratedOrders(ROWS)::order)
          .map(OrderIndex.EntryRecord::of)
          .toList();

  @Benchmark
  @OperationsPerInvocation(EVENTS)
  public void applyAndSeal() throws IOException {
    try (TemporaryIndex temporary = new TemporaryIndex()) {
      records.forEach(temporary.index()::apply);
    }
  }
}
