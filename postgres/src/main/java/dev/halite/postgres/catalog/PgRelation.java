package dev.halite.postgres.catalog;

import static java.util.stream.Collectors.joining;

import dev.halite.config.values.Type;
import dev.halite.postgres.types.PgType;
import dev.halite.sql.parsing.Names;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A row of {@code pg_class}: a table, a view or an index.
 *
 * @param kind the letter of {@code relkind}
 * @param definition a view's query, or an index's CREATE INDEX
 * @param index set for an index
 */
public record PgRelation(
    long oid,
    PgSchema schema,
    String name,
    char kind,
    List<Attribute> columns,
    @Nullable String definition,
    @Nullable Indexing index) {
  static final char TABLE = 'r';
  public static final char VIEW = 'v';
  static final char INDEX = 'i';

  /** A column, with the size that {@link PgType#modifierOf} reads. */
  public record Attribute(String name, PgType type, Type declared, boolean notNull) {
    static Attribute of(String name, Type type, boolean notNull) {
      return new Attribute(name, PgType.of(type), type, notNull);
    }
  }

  /**
   * How an index covers its table. A primary key is an index and a constraint with one OID.
   *
   * @param positions of the index's columns in the table, from 1; 0 for a cell of a family
   * @param descending for each column of the key, which the included ones follow
   */
  public record Indexing(
      PgRelation table,
      Method method,
      boolean primary,
      boolean valid,
      List<Long> positions,
      List<Boolean> descending) {}

  /** The rows of {@code pg_am}. */
  public enum Method {
    HEAP(2),
    BTREE(403),
    SEARCH(13_500);

    final long oid;

    Method(long oid) {
      this.oid = oid;
    }

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  public boolean isPrimaryKey() {
    return index != null && index.primary();
  }

  /** The columns as SQL, with commas between. */
  public String columnList() {
    return columns.stream().map(column -> Names.quoted(column.name())).collect(joining(", "));
  }
}
