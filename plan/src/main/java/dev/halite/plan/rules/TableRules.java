package dev.halite.plan.rules;

import dev.halite.config.catalog.Table;
import dev.halite.config.columns.Field;
import dev.halite.config.indexes.Index;
import dev.halite.plan.mutations.Mutation;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The code that one partition of a table runs. One thread at a time calls it. */
public interface TableRules {
  /** Gives the rules of a table's definition, or null if it is a plain table. */
  @FunctionalInterface
  interface Provider {
    Provider NONE = table -> null;

    @Nullable TableRules rulesOf(Table table);
  }

  /** A row. A row that does not exist has only its key and, perhaps, a deleted version. */
  @FunctionalInterface
  interface RowValues {
    @Nullable Object of(Field field);
  }

  /** The cells to write in place of those that were sent. Throws to refuse the write. */
  List<Mutation.Cell> write(RowValues before, List<Mutation.Cell> cells);

  /** The version that the tombstone remembers. Throws to refuse the delete. */
  @Nullable Object delete(RowValues before, Mutation.Delete delete);

  /** The key that a row is tallied under, apart from the total; null for none. */
  @Nullable String partitionKeyOf(List<Object> key);

  /** The bytes that an existing row adds to its tallies. */
  long sizeOf(RowValues row);

  /** Throws if a partition key that holds {@code bytes} may not grow. */
  void requireRoom(String partitionKey, long bytes);

  /** The function of an index that has code. */
  IndexFunction functionOf(Index index);
}
