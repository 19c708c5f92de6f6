package dev.halite.benchmarks.ingest;

import com.google.common.math.Quantiles;
import dev.halite.benchmarks.orders.Order;
import dev.halite.benchmarks.orders.Orders;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;

/** Gives the same events to several lanes, one lane at a time, in rounds. */
public final class Race {
  /** The first round is not counted: it takes the start of the pipelines and the warm-up. */
  public static final int ROUNDS = 4;

  private Race() {}

  /** The median events a second of each lane, once its contents have been checked. */
  public static List<Double> rates(Orders orders, int events, Lane... lanes) throws IOException {
    return rates(orders, events, 1, ROUNDS, lanes);
  }

  /** Likewise in any number of rounds, of which the first {@code warmUps} are not counted. */
  public static List<Double> rates(
      Orders orders, int events, int warmUps, int rounds, Lane... lanes) throws IOException {
    double[][] rates = new double[lanes.length][rounds];
    for (int round = 0; round < rounds; round++) {
      List<Order> batch = orders.next(events / rounds);
      for (int turn = 0; turn < lanes.length; turn++) {
        int lane = (round + turn) % lanes.length;
        rates[lane][round] = batch.size() * 1000.0 / lanes[lane].ingest(batch);
      }
    }
    for (Lane lane : lanes) {
      lane.check(orders);
    }
    return Arrays.stream(rates)
        .map(each -> Quantiles.median().compute(Arrays.copyOfRange(each, warmUps, rounds)))
        .toList();
  }
}
