package dev.halite.postgres.syntax;

import dev.halite.postgres.copy.CopyFormat;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One statement of a client. */
public sealed interface ClientStatement {
  /** A text without a statement. */
  record Empty() implements ClientStatement {}

  /**
   * A statement that the engine runs.
   *
   * @param tag how the protocol names the completed statement, without its count
   */
  record ForEngine(EngineSql sql, Effect effect, String tag) implements ClientStatement {}

  /** What a statement of the engine does. */
  enum Effect {
    READ,
    INSERT,
    CHANGE_ROWS,
    DEFINE
  }

  /** {@code COPY ... TO STDOUT}. */
  record CopyOut(EngineSql query, CopyFormat format) implements ClientStatement {}

  /** {@code COPY ... FROM STDIN}. The table and the columns are SQL; all columns are {@code *}. */
  record CopyIn(String table, String columns, CopyFormat format) implements ClientStatement {}

  /** SET or RESET, of one or more settings. A null value is the default. */
  record Assign(Map<String, @Nullable String> values, boolean local, String tag)
      implements ClientStatement {}

  record ResetAll() implements ClientStatement {}

  record DiscardAll() implements ClientStatement {}

  /** Without a name, all prepared statements. */
  record Deallocate(@Nullable String name) implements ClientStatement {}

  /** BEGIN, with the settings that its modes stand for. */
  record Begin(Map<String, @Nullable String> modes, String tag) implements ClientStatement {}

  record Commit() implements ClientStatement {}

  /** Without a savepoint, the whole block. */
  record Rollback(@Nullable String savepoint) implements ClientStatement {}

  record Savepoint(String name) implements ClientStatement {}

  record Release(String savepoint) implements ClientStatement {}
}
