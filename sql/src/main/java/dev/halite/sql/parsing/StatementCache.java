package dev.halite.sql.parsing;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.halite.config.limits.Budget;

/**
 * Caches the syntax trees of short statements with {@code ?} marks, which programs send repeatedly.
 * A tree is immutable and depends on its text alone, so requests can share it.
 */
public final class StatementCache {
  private static final int LONGEST_STATEMENT = 4096;

  /** A tree takes up to about a hundred times the bytes of its text. */
  private static final int MOST_CHARACTERS = 100_000;

  private final Cache<String, ParsedStatement> trees =
      Caffeine.newBuilder()
          .maximumWeight(MOST_CHARACTERS)
          .<String, ParsedStatement>weigher((sql, tree) -> sql.length())
          .executor(Runnable::run)
          .build();

  /** As {@link ParsedStatement#of}. */
  public ParsedStatement parse(String sql, Budget budget) {
    return sql.length() <= LONGEST_STATEMENT && sql.indexOf('?') >= 0
        ? trees.get(sql, ParsedStatement::of)
        : ParsedStatement.of(sql, budget);
  }
}
