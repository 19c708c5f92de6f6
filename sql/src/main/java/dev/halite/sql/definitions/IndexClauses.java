package dev.halite.sql.definitions;

import dev.halite.config.indexes.Index;
import dev.halite.sql.tree.DefinitionStatement.CreateIndex;
import dev.halite.sql.tree.IndexClause;
import dev.halite.sql.tree.IndexClause.Async;
import dev.halite.sql.tree.IndexClause.Include;
import dev.halite.sql.tree.IndexClause.PartitionByHash;
import dev.halite.sql.tree.IndexClause.PartitionByTime;
import dev.halite.sql.tree.IndexClause.PartitionCount;
import dev.halite.sql.tree.IndexClause.With;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The clauses after the columns of CREATE INDEX, which may come in any order. */
record IndexClauses(
    @Nullable Include include,
    @Nullable PartitionByHash hash,
    @Nullable PartitionByTime time,
    @Nullable PartitionCount count,
    boolean async,
    Options options) {
  static final String INDEX_STATE = "indexState";

  static IndexClauses of(CreateIndex create) {
    PartitionCount count = single(create, PartitionCount.class);
    With with = single(create, With.class);
    PartitionByTime time = single(create, PartitionByTime.class);
    Options options =
        new Options(
            with == null ? null : with.options(),
            Stream.concat(
                    TimePartitioningReader.NAMES.stream(),
                    Stream.of(INDEX_STATE, PoolChoice.OPTION, SearchLayouts.SYNONYMS))
                .toList());
    if (time == null && options.hasAny(TimePartitioningReader.NAMES)) {
      throw DefinitionChecks.at(
          create,
          "The RANGE_TIME_PARTITION options need a time column. Add PARTITION BY RANGE"
              + " time(column) to a search index.");
    }
    return new IndexClauses(
        single(create, Include.class),
        single(create, PartitionByHash.class),
        time,
        count,
        single(create, Async.class) != null,
        options);
  }

  /** The state that the index takes once it is built. */
  Index.State goal() {
    return options
        .choice(
            INDEX_STATE, List.of(Index.State.ACTIVE, Index.State.INACTIVE, Index.State.DISABLED))
        .orElse(Index.State.ACTIVE);
  }

  int partitionsOr(int otherwise) {
    return count == null ? otherwise : DefinitionChecks.partitions(count);
  }

  private static <T extends IndexClause> @Nullable T single(CreateIndex create, Class<T> kind) {
    List<T> clauses = create.clauses().stream().filter(kind::isInstance).map(kind::cast).toList();
    if (clauses.size() > 1) {
      throw DefinitionChecks.at(
          clauses.get(1),
          "%s conflicts with %s. Write the clause once.",
          clauses.get(1).text(),
          clauses.get(0).text());
    }
    return clauses.isEmpty() ? null : clauses.get(0);
  }
}
