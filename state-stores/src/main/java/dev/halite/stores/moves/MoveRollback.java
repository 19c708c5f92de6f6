package dev.halite.stores.moves;

import dev.halite.config.values.Binary;
import dev.halite.plan.partition.ConsistentCut;
import dev.halite.plan.partition.PartitionQuery;
import dev.halite.plan.partition.PartitionResult;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * How to read an index partition at a cut.
 *
 * @param cut the requested cut or, failing that, the nearest possible one
 * @param entries by log key, the values that replace the stored ones; null hides a key
 */
public record MoveRollback(ConsistentCut cut, Map<Binary, @Nullable Binary> entries) {
  public static final MoveRollback NONE = new MoveRollback(ConsistentCut.START, Map.of());

  /** Returns only the cut if the query wants another. {@code run} must apply {@link #entries}. */
  public PartitionResult answer(PartitionQuery query, Supplier<PartitionResult> run) {
    return query.cut() == null || query.cut().equals(cut)
        ? run.get().at(cut)
        : PartitionResult.onlyAt(cut);
  }
}
