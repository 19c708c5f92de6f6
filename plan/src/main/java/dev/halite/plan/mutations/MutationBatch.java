package dev.halite.plan.mutations;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One record of a table's mutation topic. Without mutations it is a barrier: once it is applied, so
 * are all earlier batches.
 *
 * @param tableVersion the version of the definition that the writer saw; the task applies the batch
 *     under this version or a later one
 * @param request set if the outcome is to be remembered
 */
public record MutationBatch(
    long tableVersion, @Nullable Request request, List<Mutation> mutations) {
  /**
   * A batch's place in a request. For ten minutes, a partition skips a batch whose sequence it has
   * seen, and any that follows the last.
   *
   * @param sequence counts the request's batches for this partition, from 0
   * @param scan 0 if a retry makes the same batches. Otherwise it identifies the scan that found
   *     the keys, so that a request which one scan began is not continued by another scan.
   * @param awaited whether this is the last batch and its writer waits to hear that it has applied
   */
  public record Request(String id, int sequence, boolean last, long scan, boolean awaited) {
    private static final String REDIRECTED = "\0redirected";

    /**
     * The request under which a retired table passes batches to its successor. The retired table
     * has skipped any repeats, so each such batch is applied, and adds to one outcome.
     */
    public static Request redirecting(String id) {
      return new Request(id.endsWith(REDIRECTED) ? id : id + REDIRECTED, Integer.MAX_VALUE, false);
    }

    public boolean isRedirected() {
      return sequence == Integer.MAX_VALUE;
    }

    public Request(String id, int sequence, boolean last, long scan) {
      this(id, sequence, last, scan, last);
    }

    public Request(String id, int sequence, boolean last) {
      this(id, sequence, last, 0);
    }
  }
}
