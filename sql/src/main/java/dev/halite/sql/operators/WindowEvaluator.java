package dev.halite.sql.operators;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import com.google.common.math.LongMath;
import dev.halite.config.errors.ErrorCode;
import dev.halite.config.limits.Budget;
import dev.halite.plan.expressions.Aggregate;
import dev.halite.plan.partition.FrameAggregator;
import dev.halite.plan.partition.SizeEstimator;
import dev.halite.sql.relational.WindowFunction;
import dev.halite.sql.relational.WindowFunction.Bound;
import dev.halite.sql.relational.WindowFunction.Frame;
import dev.halite.sql.tree.WindowSpec.Side;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Computes one function for the rows of a partition, from first to last. The frame's ends only move
 * forwards.
 */
final class WindowEvaluator {
  private final WindowFunction function;
  private final WindowPartition partition;
  private final int firstArgument;
  private final Budget budget;
  private int firstPeer;
  private int afterPeers;
  private long peerGroups;
  private int frameStart;
  private int frameEnd;

  /**
   * {@code firstArgument} is where the values of {@link WindowFunction#expressions} begin in a row.
   */
  WindowEvaluator(
      WindowFunction function, WindowPartition partition, int firstArgument, Budget budget) {
    this.function = function;
    this.partition = partition;
    this.firstArgument = firstArgument;
    this.budget = budget;
  }

  /** The result for each row, which stays claimed in {@code memory}. */
  @Nullable Object[] results(QueryMemory.Share memory) {
    Aggregate aggregate = function.aggregate();
    FrameAggregator frames =
        aggregate == null
            ? null
            : new FrameAggregator(
                aggregate,
                Lists.transform(
                    partition.rows(),
                    row ->
                        Arrays.copyOfRange(
                            row, firstArgument, firstArgument + function.arguments().size())),
                budget);
    @Nullable Object[] results = new Object[partition.size()];
    for (int row = 0; row < results.length; row++) {
      budget.spend(Execution.ROW_STEPS);
      int start = frameStart;
      int end = frameEnd;
      moveTo(row);
      results[row] = frames == null ? resultFor(row) : frames.over(frameStart, frameEnd);
      // Rows with one frame share its aggregate.
      memory.grow(
          SizeEstimator.of(
              frames != null && row > 0 && start == frameStart && end == frameEnd
                  ? null
                  : results[row]));
    }
    if (frames != null) {
      frames.release();
    }
    return results;
  }

  private void moveTo(int row) {
    if (row == afterPeers) {
      firstPeer = row;
      peerGroups++;
      do {
        afterPeers++;
      } while (afterPeers < partition.size() && partition.arePeers(afterPeers, row));
    }
    Frame frame = function.frame();
    int offsets = function.arguments().size();
    frameStart = edge(frame.start(), row, offsets, frameStart, 0);
    frameEnd =
        edge(frame.end(), row, offsets + (frame.start().offset() == null ? 0 : 1), frameEnd, 1);
  }

  /**
   * The first row at a bound if {@code past} is 0, and the first after it if 1. {@code from} is the
   * answer for the row before.
   */
  private int edge(Bound bound, int row, int offsetArgument, int from, int past) {
    boolean precedes = bound.side() == Side.PRECEDING;
    if (bound.side() == Side.CURRENT) {
      return function.frame().rows() ? row + past : past == 0 ? firstPeer : afterPeers;
    } else if (bound.offset() == null) {
      return precedes ? 0 : partition.size();
    }
    Object offset = argument(row, offsetArgument);
    if (function.frame().rows()) {
      long distance = Math.min((Long) requireNonNull(offset), partition.size());
      return (int)
          Math.max(0, Math.min(partition.size(), row + past + (precedes ? -distance : distance)));
    }
    int edge = from;
    while (edge < partition.size() && Integer.signum(partition.compare(edge, row, offset)) < past) {
      edge++;
    }
    return edge;
  }

  private @Nullable Object resultFor(int row) {
    int size = partition.size();
    return switch (function.kind()) {
      case ROW_NUMBER -> row + 1L;
      case RANK -> firstPeer + 1L;
      case DENSE_RANK -> peerGroups;
      case PERCENT_RANK -> size == 1 ? 0.0 : (double) firstPeer / (size - 1);
      case CUME_DIST -> (double) afterPeers / size;
      case NTILE -> argument(0, 0) instanceof Long tiles ? tileOf(row, positive(tiles)) : null;
      case LAG, LEAD -> argument(row, 1) instanceof Long distance ? neighbour(row, distance) : null;
      case FIRST_VALUE -> inFrame(0);
      case LAST_VALUE -> inFrame(frameEnd - frameStart - 1L);
      case NTH_VALUE ->
          argument(row, 1) instanceof Long place ? inFrame(positive(place) - 1) : null;
      case AGGREGATE -> throw new IllegalStateException("An aggregate has its own state.");
    };
  }

  /** The first tiles have one row more than the others. */
  private Object tileOf(int row, long tiles) {
    long small = partition.size() / tiles;
    long inLarge = partition.size() % tiles * (small + 1);
    return 1
        + (row < inLarge ? row / (small + 1) : partition.size() % tiles + (row - inLarge) / small);
  }

  private @Nullable Object neighbour(int row, long distance) {
    long other =
        function.kind() == WindowFunction.Kind.LAG
            ? LongMath.saturatedSubtract(row, distance)
            : LongMath.saturatedAdd(row, distance);
    return other >= 0 && other < partition.size() ? argument((int) other, 0) : argument(row, 2);
  }

  private @Nullable Object inFrame(long place) {
    return place >= 0 && place < frameEnd - frameStart
        ? argument(frameStart + (int) place, 0)
        : null;
  }

  private long positive(long count) {
    if (count < 1) {
      throw ErrorCode.INVALID_VALUE.error(
          "%s takes a count from 1 up, not %d.", function.kind(), count);
    }
    return count;
  }

  private @Nullable Object argument(int row, int position) {
    return partition.rows().get(row)[firstArgument + position];
  }
}
