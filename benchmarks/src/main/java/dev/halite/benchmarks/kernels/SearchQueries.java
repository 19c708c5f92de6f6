package dev.halite.benchmarks.kernels;

import com.google.common.base.Splitter;
import dev.halite.benchmarks.datasets.GeneratedOrders;
import dev.halite.benchmarks.datasets.Order;
import dev.halite.plan.partition.PartitionResult;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/** Time for one sealed partition to answer. Parameters come from random rows. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 5, time = 1)
@Fork(value = 1, jvmArgs = "-Xmx1g")
public class SearchQueries {
  private static final int SAMPLE = 4096;
  private static final int PRICE_RANGE = GeneratedOrders.PRICE_LIMIT / 10;

  @Param("1000000")
  public long rows;

  private final SplittableRandom random = new SplittableRandom(1);
  private final List<Order> sample = new ArrayList<>();
  private final TemporaryIndex temporary = new TemporaryIndex();

  @Setup
  public void fill() {
    GeneratedOrders orders = new GeneratedOrders(rows);
    long count = orders.events();
    for (long number = 1; number <= count; number++) {
      temporary.index().apply(OrderIndex.EntryRecord.of(orders.order(number)));
    }
    temporary.seal();
    random.longs(SAMPLE, 1, count).mapToObj(orders::order).forEach(sample::add);
  }

  @TearDown
  public void delete() throws IOException {
    temporary.close();
  }

  @Benchmark
  public PartitionResult filter() {
    Order order = pick();
    return temporary.index().count(order.storeId(), order.price(), order.price() + PRICE_RANGE);
  }

  @Benchmark
  public PartitionResult topN() {
    return temporary.index().newest(pick().storeId());
  }

  /** Both rounds: the statistics, and the top 10. */
  @Benchmark
  public PartitionResult text() {
    return temporary.index().best(temporary.index().statistics(twoWords()));
  }

  @Benchmark
  public PartitionResult facets() {
    return temporary.index().bestWithFacets(temporary.index().statistics(twoWords()));
  }

  @Benchmark
  public PartitionResult groupBy() {
    Duration half = GeneratedOrders.SPAN.dividedBy(2);
    Instant to = GeneratedOrders.END.minusSeconds(random.nextLong(half.toSeconds()));
    return temporary.index().salesByStore(to.minus(half), to);
  }

  private String twoWords() {
    return Splitter.on(' ').splitToStream(pick().note()).limit(2).collect(Collectors.joining(" "));
  }

  private Order pick() {
    return sample.get(random.nextInt(SAMPLE));
  }
}
