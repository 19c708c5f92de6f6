package dev.halite.stores.differential;

import static dev.halite.stores.differential.RandomTable.names;
import static java.util.stream.Collectors.joining;

import dev.halite.stores.differential.RandomTable.Column;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Writes and queries, each as Halite and as SQLite spell it. */
final class RandomStatements {
  record Write(String sql, String sqlite) {}

  /**
   * @param sql with {@code FROM t}, after which an access path can be forced
   * @param ordered whether the rows have one right order
   */
  record Query(String sql, String sqlite, boolean ordered) {}

  private final Dice dice;
  private final RandomTable table;
  private final RandomExpressions expressions;
  private final List<List<String>> writtenKeys = new ArrayList<>();

  RandomStatements(Dice dice, RandomTable table) {
    this.dice = dice;
    this.table = table;
    this.expressions = new RandomExpressions(dice, table);
  }

  Write write() {
    expressions.refocus();
    String rows = dice.oneIn(2) ? keyCondition() : expressions.condition(1);
    return switch (dice.between(0, 6)) {
      case 0 -> same("DELETE FROM t WHERE " + keyCondition());
      case 1 -> same("DELETE FROM t WHERE id % 4 = " + dice.between(0, 3) + " AND " + rows);
      case 2, 3 -> same("UPDATE t SET " + assignments() + " WHERE " + rows);
      default -> upsert(dice.between(1, 20));
    };
  }

  private static Write same(String sql) {
    return new Write(sql, sql);
  }

  Write upsert(int rows) {
    List<Column> cells = dice.oneIn(3) ? dice.some(table.cells, 4) : table.cells;
    String insert =
        "INSERT INTO t (%s, %s) VALUES %s"
            .formatted(
                names(table.key),
                names(cells),
                Stream.generate(() -> row(cells)).limit(rows).collect(joining(", ")));
    String merge = cells.stream().map(cell -> cell + " = excluded." + cell).collect(joining(", "));
    String merging = insert + " ON CONFLICT DO UPDATE SET " + merge;
    Column compared = dice.among(table.cells);
    return switch (dice.between(0, 11)) {
      case 0 -> new Write(insert + " IF NOT EXISTS", insert + " ON CONFLICT DO NOTHING");
      case 1 -> same(insert + " ON CONFLICT (" + names(table.key) + ") DO NOTHING");
      case 2 -> same(merging + " WHERE excluded." + compared + " >= t." + compared);
      case 3 ->
          same(
              "%s ON CONFLICT DO UPDATE SET %s WHERE %s"
                  .formatted(insert, assignments(), expressions.condition(1)));
      default -> new Write(insert.replaceFirst("INSERT", "UPSERT"), merging);
    };
  }

  private String row(List<Column> cells) {
    return Stream.concat(key(dice.oneIn(4)).stream(), cells.stream().map(this::valueOrNull))
        .collect(joining(", ", "(", ")"));
  }

  private List<String> key(boolean known) {
    if (!known || writtenKeys.isEmpty()) {
      writtenKeys.add(table.key.stream().map(column -> column.kind().value(dice)).toList());
      return writtenKeys.get(writtenKeys.size() - 1);
    }
    return dice.among(writtenKeys);
  }

  private String keyCondition() {
    List<String> key = key(true);
    return IntStream.range(0, key.size())
        .mapToObj(i -> table.key.get(i) + " = " + key.get(i))
        .collect(joining(" AND "));
  }

  private String valueOrNull(Column column) {
    return dice.oneIn(6) ? "NULL" : column.kind().value(dice);
  }

  private String assignments() {
    return dice.some(table.cells, 5).stream()
        .map(
            cell ->
                cell.kind().isSmallInteger() && dice.oneIn(2)
                    ? cell + " = " + expressions.integer() + " % 10"
                    : cell + " = " + valueOrNull(cell))
        .collect(joining(", "));
  }

  Query query() {
    List<Column> favoured = expressions.refocus();
    return switch (dice.between(0, 9)) {
      case 0, 1 -> unordered(rows() + (dice.oneIn(4) ? " WHERE " + keyCondition() : where()));
      case 2 -> sorted(dice.joined(2, ", ", () -> expressions.value() + direction()));
      case 3, 4 -> {
        List<Column> prefix = favoured.subList(0, dice.between(1, favoured.size()));
        yield sorted(prefix.stream().map(part -> part + direction()).collect(joining(", ")));
      }
      case 5 -> sorted(table.keyOrder());
      case 6 -> unordered("SELECT " + dice.joined(3, ", ", this::aggregate) + " FROM t" + where());
      case 7 -> distinct();
      default -> grouped();
    };
  }

  private String where() {
    return expressions.where();
  }

  private String rows() {
    String values =
        dice.oneIn(5) ? names(table.columns()) : dice.joined(3, ", ", expressions::value);
    return "SELECT " + names(table.key) + ", " + values + " FROM t";
  }

  private static Query unordered(String sql) {
    return new Query(sql, sql, false);
  }

  /** Halite breaks ties by primary key unasked. */
  private Query sorted(String order) {
    String sql = rows() + where() + " ORDER BY " + order;
    String limit = limit();
    return new Query(sql + limit, sql + ", " + table.keyOrder() + limit, true);
  }

  private Query distinct() {
    String sql =
        "SELECT DISTINCT " + expressions.value() + ", " + expressions.value() + " FROM t" + where();
    return perhapsOrdered(sql, "2" + direction() + ", 1" + direction());
  }

  private Query grouped() {
    String sql =
        "SELECT %s, %s, COUNT(*) AS n, %s FROM t%s GROUP BY 1, 2%s"
            .formatted(
                expressions.value(),
                dice.oneIn(2) ? "0" : expressions.value(),
                dice.joined(2, ", ", this::aggregate),
                where(),
                dice.of("", "", " HAVING n > 1", " HAVING MIN(id) < 3"));
    return perhapsOrdered(sql, dice.of("", "n DESC, ") + "1" + direction() + ", 2");
  }

  private Query perhapsOrdered(String sql, String order) {
    if (dice.oneIn(2)) {
      return unordered(sql);
    }
    String ordered = sql + " ORDER BY " + order + limit();
    return new Query(ordered, ordered, true);
  }

  private String aggregate() {
    String distinct = dice.of("", "", "DISTINCT ");
    Column number = table.columnWhere(kind -> kind.isSmallInteger() || kind.isFraction());
    return switch (dice.between(0, 3)) {
      case 0 -> "COUNT(*)";
      case 1 -> "COUNT(" + distinct + expressions.value() + ")";
      case 2 -> dice.of("MIN(", "MAX(") + expressions.value() + ")";
      default -> dice.of("SUM(", "AVG(") + distinct + number + ")";
    };
  }

  private String direction() {
    return dice.oneIn(10) ? dice.of(" NULLS LAST", " DESC NULLS FIRST") : dice.of("", " DESC");
  }

  private String limit() {
    String limit = " LIMIT " + dice.between(0, 25);
    return dice.of("", limit, limit + " OFFSET " + dice.between(0, 12));
  }
}
