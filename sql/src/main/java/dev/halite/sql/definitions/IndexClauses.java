package dev.halite.sql.definitions;

import dev.halite.config.indexes.Index;
import dev.halite.sql.grammar.SqlParser.AsyncClauseContext;
import dev.halite.sql.grammar.SqlParser.CountClauseContext;
import dev.halite.sql.grammar.SqlParser.CreateIndexContext;
import dev.halite.sql.grammar.SqlParser.HashClauseContext;
import dev.halite.sql.grammar.SqlParser.IncludeClauseContext;
import dev.halite.sql.grammar.SqlParser.IndexClauseContext;
import dev.halite.sql.grammar.SqlParser.PartitionCountContext;
import dev.halite.sql.grammar.SqlParser.TimeClauseContext;
import dev.halite.sql.grammar.SqlParser.WithClauseContext;
import dev.halite.sql.parsing.Positions;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What follows the columns in CREATE INDEX. The clauses may come in any order. */
record IndexClauses(
    @Nullable IncludeClauseContext include,
    @Nullable HashClauseContext hash,
    @Nullable TimeClauseContext time,
    @Nullable PartitionCountContext count,
    boolean async,
    Options options) {
  static final String INDEX_STATE = "indexState";

  static IndexClauses of(CreateIndexContext create) {
    CountClauseContext count = single(create, CountClauseContext.class);
    WithClauseContext with = single(create, WithClauseContext.class);
    TimeClauseContext time = single(create, TimeClauseContext.class);
    Options options =
        new Options(
            with == null ? null : with.optionList(),
            ListEdits.plus(TimePartitioningReader.NAMES, INDEX_STATE));
    if (time == null && options.hasAny(TimePartitioningReader.NAMES)) {
      throw DefinitionChecks.at(
          create,
          "The RANGE_TIME_PARTITION options need a time column. Add PARTITION BY RANGE"
              + " time(column) to a search index.");
    }
    return new IndexClauses(
        single(create, IncludeClauseContext.class),
        single(create, HashClauseContext.class),
        time,
        count == null ? null : count.partitionCount(),
        single(create, AsyncClauseContext.class) != null,
        options);
  }

  /** The state that the index is to end in. */
  Index.State goal() {
    return options
        .choice(
            INDEX_STATE, List.of(Index.State.ACTIVE, Index.State.INACTIVE, Index.State.DISABLED))
        .orElse(Index.State.ACTIVE);
  }

  int partitionsOr(int otherwise) {
    return count == null ? otherwise : DefinitionChecks.partitions(count);
  }

  private static <T extends IndexClauseContext> @Nullable T single(
      CreateIndexContext create, Class<T> kind) {
    List<T> clauses = create.getRuleContexts(kind);
    for (T clause : clauses) {
      if (!clause.getText().equalsIgnoreCase(clauses.get(0).getText())) {
        throw DefinitionChecks.at(
            clause,
            "%s conflicts with %s. Write the clause once.",
            Positions.textOf(clause),
            Positions.textOf(clauses.get(0)));
      }
    }
    return clauses.isEmpty() ? null : clauses.get(0);
  }
}
