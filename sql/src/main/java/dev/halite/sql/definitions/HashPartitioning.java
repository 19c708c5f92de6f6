package dev.halite.sql.definitions;

import com.google.common.math.IntMath;
import dev.halite.config.catalog.Table;
import dev.halite.config.indexes.IndexLayout.PartitionKey;
import dev.halite.config.keys.Placement;
import dev.halite.sql.tree.IndexClause.PartitionByHash;
import dev.halite.sql.tree.KeyPart.FieldPart;
import java.math.RoundingMode;
import java.util.List;
import java.util.stream.IntStream;

/** {@code PARTITION BY hash(...) PARTITIONS n} of a search index, with salt factors that add up. */
record HashPartitioning(List<PartitionKey> keys, int partitions) {
  static final String WHOLE_KEY = "_id";
  static final String SALT_FACTOR = "salt_factor";

  private static final int MAX_KEYS = 3;

  static HashPartitioning read(Table table, IndexClauses clauses, int defaultPartitions) {
    PartitionByHash clause = clauses.hash();
    if (clause == null) {
      return new HashPartitioning(List.of(), clauses.partitionsOr(defaultPartitions));
    }
    List<PartitionKey> keys = clause.keys().stream().map(key -> key(table, key)).toList();
    if (keys.size() > MAX_KEYS) {
      throw DefinitionChecks.at(
          clause,
          "PARTITION BY hash takes at most %d keys. Keep those that queries fix most often.",
          MAX_KEYS);
    } else if (keys.stream().map(PartitionKey::field).distinct().count() < keys.size()) {
      throw DefinitionChecks.at(
          clause, "A key is listed twice. Keep one, with the sum of their factors.");
    }
    int bits = keys.stream().mapToInt(PartitionKey::saltFactor).sum();
    if (keys.size() == 1 && bits == 0) {
      return new HashPartitioning(keys, clauses.partitionsOr(defaultPartitions));
    }
    int partitions = clauses.partitionsOr(1 << Math.min(bits, Placement.MAX_BITS));
    if (keys.stream().anyMatch(key -> key.saltFactor() == 0)) {
      throw DefinitionChecks.at(
          clause,
          "With several keys, each needs a salt_factor. Write %s.",
          corrected(table, keys, partitions));
    } else if (bits > Placement.MAX_BITS) {
      throw DefinitionChecks.at(
          clause,
          "The salt factors add up to %d, but %d partitions, or %d bits, is the limit. Write %s.",
          bits,
          Placement.MAX_PARTITIONS,
          Placement.MAX_BITS,
          corrected(table, keys, partitions));
    } else if (partitions != 1 << bits) {
      String alternative =
          IntMath.isPowerOfTwo(partitions) && partitions >= 1 << keys.size()
              ? ", or " + corrected(table, keys, partitions)
              : "";
      throw DefinitionChecks.at(
          clause,
          "The salt factors add up to %d, which makes %d partitions, not %d. Write PARTITIONS"
              + " %d%s.",
          bits,
          1 << bits,
          partitions,
          1 << bits,
          alternative);
    }
    return new HashPartitioning(keys, partitions);
  }

  private static PartitionKey key(Table table, FieldPart node) {
    Options options = new Options(node.options(), List.of(SALT_FACTOR));
    return new PartitionKey(
        node.field().spelling().equalsIgnoreCase(WHOLE_KEY)
            ? null
            : TableFields.field(table, node.field()),
        options.count(SALT_FACTOR, Placement.MAX_BITS).orElse(0));
  }

  /** Suggests a clause with a power of two of partitions, and near-equal salt factors. */
  private static String corrected(Table table, List<PartitionKey> keys, int partitions) {
    int bits = Math.max(keys.size(), IntMath.log2(partitions, RoundingMode.CEILING));
    List<PartitionKey> even =
        IntStream.range(0, keys.size())
            .mapToObj(i -> new PartitionKey(keys.get(i).field(), (bits + i) / keys.size()))
            .toList();
    return DefinitionText.partitionBy(table, even) + " PARTITIONS " + (1 << bits);
  }
}
