package dev.halite.testkit.queries;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.collect.Iterables;
import com.google.common.collect.Streams;
import com.google.common.io.Resources;
import com.google.common.primitives.Doubles;
import io.trino.tpch.TpchColumn;
import io.trino.tpch.TpchEntity;
import io.trino.tpch.TpchTable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * TPC-H's tables, rows, queries and answers, from Trino's generator, as SQL that Halite and
 * PostgreSQL both read.
 */
public final class Tpch {
  public static final int QUERIES = 22;

  /** The scale of {@link #answer}. */
  public static final double ANSWERED_SCALE = 0.01;

  private static final int ROWS_PER_INSERT = 2_000;
  private static final Map<String, String> KEYS =
      Map.of(
          "customer",
          "c_custkey",
          "orders",
          "o_orderkey",
          "lineitem",
          "l_orderkey, l_linenumber",
          "part",
          "p_partkey",
          "partsupp",
          "ps_partkey, ps_suppkey",
          "supplier",
          "s_suppkey",
          "nation",
          "n_nationkey",
          "region",
          "r_regionkey");

  private Tpch() {}

  public static List<String> tables() {
    return TpchTable.getTables().stream().map(TpchTable::getTableName).toList();
  }

  public static List<String> definitions() {
    return TpchTable.getTables().stream()
        .map(
            table ->
                "CREATE TABLE %s (%s, PRIMARY KEY (%s))"
                    .formatted(
                        table.getTableName(),
                        table.getColumns().stream()
                            .map(column -> column.getColumnName() + " " + typeOf(column))
                            .collect(joining(", ")),
                        KEYS.get(table.getTableName())))
        .toList();
  }

  /** Passes on the INSERT statements for all rows. */
  public static void load(double scale, Consumer<String> database) {
    TpchTable.getTables().forEach(table -> load(table, scale, database));
  }

  /**
   * The statements of a query, numbered from 1. The last gives the rows, and any before it define
   * views.
   */
  public static List<String> statements(int query) {
    return Splitter.on(';').trimResults().omitEmptyStrings().splitToList(read(query, "sql"));
  }

  /** The published rows of a query, as text. */
  public static List<List<String>> answer(int query) {
    return read(query, "result")
        .lines()
        .map(line -> Splitter.on('|').splitToList(CharMatcher.is('|').trimTrailingFrom(line)))
        .toList();
  }

  /**
   * Whether two answers agree. A number is compared to as many places as the expected one has, and
   * to at most 12 digits.
   */
  public static boolean agree(List<? extends List<?>> actual, List<List<String>> expected) {
    return actual.size() == expected.size()
        && Streams.zip(
                actual.stream(),
                expected.stream(),
                (left, right) ->
                    left.size() == right.size()
                        && Streams.zip(left.stream(), right.stream(), Tpch::agree)
                            .allMatch(same -> same))
            .allMatch(same -> same);
  }

  private static boolean agree(@Nullable Object actual, String expected) {
    if (!(actual instanceof Number) || Doubles.tryParse(expected) == null) {
      return String.valueOf(actual).strip().equals(expected.strip());
    }
    BigDecimal wanted = new BigDecimal(expected);
    double error = new BigDecimal(actual.toString()).subtract(wanted).abs().doubleValue();
    return error
        <= Math.max(wanted.ulp().doubleValue() / 2, Math.abs(wanted.doubleValue()) * 1e-12);
  }

  private static <E extends TpchEntity> void load(
      TpchTable<E> table, double scale, Consumer<String> database) {
    for (List<E> rows : Iterables.partition(table.createGenerator(scale, 1, 1), ROWS_PER_INSERT)) {
      database.accept(
          rows.stream()
              .map(
                  row ->
                      table.getColumns().stream()
                          .map(column -> literal(column, row))
                          .collect(joining(", ", "(", ")")))
              .collect(joining(", ", "INSERT INTO " + table.getTableName() + " VALUES ", "")));
    }
  }

  private static String typeOf(TpchColumn<?> column) {
    return switch (column.getType().getBase()) {
      case IDENTIFIER, INTEGER -> "INT";
      case DATE -> "DATE";
      case DOUBLE -> "DECIMAL(15,2)";
      case VARCHAR -> "VARCHAR";
    };
  }

  private static <E extends TpchEntity> String literal(TpchColumn<E> column, E row) {
    return switch (column.getType().getBase()) {
      case IDENTIFIER -> Long.toString(column.getIdentifier(row));
      case INTEGER -> Integer.toString(column.getInteger(row));
      case DATE -> "'" + LocalDate.ofEpochDay(column.getDate(row)) + "'";
      case DOUBLE -> BigDecimal.valueOf(Math.round(column.getDouble(row) * 100), 2).toString();
      case VARCHAR -> "'" + column.getString(row).replace("'", "''") + "'";
    };
  }

  /** A file of the generator's, without its first line, which is a comment. */
  private static String read(int query, String extension) {
    try {
      String text =
          Resources.toString(
              Resources.getResource(TpchTable.class, "queries/q" + query + "." + extension), UTF_8);
      return text.substring(text.indexOf('\n') + 1);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
