package dev.halite.config.keys;

import com.google.common.math.IntMath;
import dev.halite.config.columns.Field;
import dev.halite.config.values.ValueHash;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The rule that picks a partition, for tables and indexes alike. Each share hashes some fields into
 * one digit of the partition number, the first share giving the most significant digit. A plain
 * hash is one share; salt factors 2 and 4 are shares of 4 and 16 buckets.
 */
public record Placement(List<Share> shares) {
  /** The most partitions that one table or index may have. */
  public static final int MAX_PARTITIONS = 1024;

  /** The most bits in a partition number, which is also the largest sum of salt factors. */
  public static final int MAX_BITS = IntMath.log2(MAX_PARTITIONS, RoundingMode.UNNECESSARY);

  /** One digit of the partition number. */
  public record Share(List<Field> fields, int buckets) {
    /** The digit for the values of {@link #fields}, which have their columns' types. */
    public int bucketOf(List<? extends @Nullable Object> values) {
      return Math.floorMod(ValueHash.of(values), buckets);
    }
  }

  public static Placement hashing(List<Field> fields, int partitions) {
    return new Placement(List.of(new Share(fields, partitions)));
  }

  public int partitions() {
    int partitions = 1;
    for (Share share : shares) {
      partitions = Math.multiplyExact(partitions, share.buckets());
    }
    return partitions;
  }

  public int partitionOf(Function<Field, @Nullable Object> row) {
    int partition = 0;
    for (Share share : shares) {
      List<@Nullable Object> values = new ArrayList<>(share.fields().size());
      for (Field field : share.fields()) {
        values.add(row.apply(field));
      }
      partition = partition * share.buckets() + share.bucketOf(values);
    }
    return partition;
  }
}
