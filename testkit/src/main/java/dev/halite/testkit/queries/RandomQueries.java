package dev.halite.testkit.queries;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Queries over {@link RandomTables} that have one right answer. Each has three whole-number
 * columns, {@code id}, {@code a} and {@code b}, and the text {@code s}, so that any can stand for a
 * table.
 */
public final class RandomQueries {
  private static final List<String> NUMBERS = List.of("id", "a", "b");
  private static final String WHOLE_ORDER =
      " ORDER BY 1 NULLS FIRST, 2 DESC NULLS FIRST, 3 NULLS LAST, 4 NULLS FIRST";

  private final Random random;
  private final boolean postgres;
  private int aliases;

  /** Without {@code postgres}, the queries have only what SQLite reads as PostgreSQL does. */
  public RandomQueries(Random random, boolean postgres) {
    this.random = random;
    this.postgres = postgres;
  }

  /** A query whose rows are in a total order if, and only if, {@link #isOrdered}. */
  public String next() {
    aliases = 0;
    String query = query(2, List.of());
    if (chance(6)) {
      query = "WITH t1 AS (" + select(1, List.of()).replace("t1 ", "t2 ") + ") " + query;
    }
    return chance(2)
        ? query
        : query
            + WHOLE_ORDER
            + (chance(2) ? "" : " LIMIT " + random.nextInt(9) + " OFFSET " + random.nextInt(3));
  }

  public static boolean isOrdered(String query) {
    return query.lastIndexOf(WHOLE_ORDER) > query.lastIndexOf(')');
  }

  /**
   * An UPDATE, a DELETE or an INSERT of {@code t1}, whose subqueries do not depend on the order in
   * which rows change.
   */
  public String nextWrite() {
    aliases = 0;
    List<String> target = List.of("w");
    String write =
        switch (random.nextInt(4)) {
          case 0 ->
              "DELETE FROM @ AS w WHERE w.a = "
                  + random.nextInt(6)
                  + " AND "
                  + condition(2, target, List.of());
          case 1 ->
              "INSERT INTO @ SELECT COALESCE(id, 0) % 20, MIN(a), MAX(b) % 9, MIN(s) FROM ("
                  + query(1, List.of())
                  + ") q WHERE TRUE GROUP BY 1 ON CONFLICT (id) DO "
                  + pick("NOTHING", "UPDATE SET a = EXCLUDED.a");
          default ->
              "UPDATE @ AS w SET b = "
                  + number(1, target)
                  + " % 9 WHERE "
                  + condition(2, target, List.of());
        };
    return write.replace("t1 ", "t0 ").replace("@", "t1");
  }

  private String query(int depth, List<String> outer) {
    StringBuilder query = new StringBuilder(select(depth, outer));
    while (chance(5)) {
      query
          .append(
              postgres
                  ? pick(" UNION ", " INTERSECT ", " EXCEPT ") + pick("", "ALL ")
                  : pick(" UNION ", " UNION ALL ", " EXCEPT "))
          .append(select(depth - 1, outer));
    }
    return query.toString();
  }

  private String select(int depth, List<String> outer) {
    List<String> own = new ArrayList<>();
    String from =
        " FROM "
            + from(depth, own, outer)
            + (chance(3) ? "" : " WHERE " + condition(depth, own, outer));
    String text = pick(own) + ".s";
    return switch (random.nextInt(8)) {
      case 0, 1 -> {
        String key = column(own);
        yield "SELECT %s AS id, %s AS a, %s AS b, MAX(%s) AS s%s GROUP BY %s%s"
            .formatted(
                key,
                aggregate(own),
                aggregate(own),
                text,
                from,
                key,
                chance(3) ? " HAVING " + pick(aggregate(own), key) + " > 1" : "");
      }
      case 2 ->
          "SELECT %s AS id, %s AS a, %s AS b, MIN(%s) AS s%s"
              .formatted(aggregate(own), aggregate(own), aggregate(own), text, from);
      case 3 -> windowed(own, from);
      default ->
          "SELECT %s%s AS id, %s AS a, %s AS b, %s AS s%s"
              .formatted(
                  chance(5) ? "DISTINCT " : "",
                  column(own),
                  number(depth, own),
                  number(0, both(own, outer)),
                  text,
                  from);
    };
  }

  /**
   * The window sees only the selected values, so rows that tie in its order cannot be told apart.
   */
  private String windowed(List<String> own, String from) {
    String id = column(own);
    String a = column(own);
    String partition = chance(2) ? "" : "PARTITION BY " + id + " ";
    String byValue = "ORDER BY " + a + pick("", " DESC") + pick(" NULLS FIRST", " NULLS LAST");
    String total = byValue + ", " + id + " NULLS FIRST";
    String framed = pick("SUM(%s)", "COUNT(%s)", "MIN(%s)", "MAX(%s)").formatted(a);
    String call =
        switch (random.nextInt(5)) {
          case 0 -> pick("RANK()", "DENSE_RANK()") + " OVER (" + partition + byValue + ")";
          case 1 ->
              pick("ROW_NUMBER()", "NTILE(3)", "LAG(%s)", "LEAD(%s, 2, -1)").formatted(a)
                  + " OVER ("
                  + partition
                  + total
                  + ")";
          case 2 ->
              (chance(2)
                      ? framed
                      : pick("FIRST_VALUE(%s)", "LAST_VALUE(%s)", "NTH_VALUE(%s, 2)").formatted(a))
                  + " OVER ("
                  + partition
                  + total
                  + " ROWS "
                  + frame()
                  + ")";
          case 3 -> framed + " OVER (" + partition + byValue + " RANGE " + frame() + ")";
          default -> framed + " OVER (" + partition + pick("", byValue) + ")";
        };
    return "SELECT %s AS id, %s AS a, %s AS b, 'w' AS s%s".formatted(id, a, call, from);
  }

  private String frame() {
    List<String> bounds =
        List.of(
            "UNBOUNDED PRECEDING",
            "3 PRECEDING",
            "1 PRECEDING",
            "CURRENT ROW",
            "1 FOLLOWING",
            "2 FOLLOWING",
            "UNBOUNDED FOLLOWING");
    int start = random.nextInt(bounds.size() - 1);
    return "BETWEEN "
        + bounds.get(start)
        + " AND "
        + bounds.get(Math.max(1, start + random.nextInt(bounds.size() - start)));
  }

  private String from(int depth, List<String> own, List<String> outer) {
    StringBuilder from = new StringBuilder(table(depth, own, postgres ? outer : List.of(), ""));
    for (int joins = depth < 0 ? 0 : random.nextInt(depth > 1 ? 3 : 2); joins > 0; joins--) {
      List<String> left = List.copyOf(own);
      String kind = pick("", "", "LEFT ", "LEFT ", "RIGHT ", "FULL ");
      boolean lateral = postgres && !kind.startsWith("R") && !kind.startsWith("F") && chance(3);
      String right = table(depth, own, lateral ? left : List.of(), lateral ? "LATERAL " : "");
      if (!lateral && chance(6)) {
        String first = own.get(own.size() - 1);
        right =
            "("
                + right
                + pick(" JOIN ", " LEFT JOIN ")
                + table(0, own, List.of(), "")
                + " ON "
                + first
                + ".a = "
                + own.get(own.size() - 1)
                + ".id)";
      }
      // PostgreSQL needs an equality for a full join.
      List<String> added = own.subList(left.size(), own.size());
      String link =
          kind.startsWith("F") || !chance(3)
              ? column(left) + " = " + column(added)
              : unequalLink(left, added);
      from.append(' ')
          .append(kind)
          .append("JOIN ")
          .append(right)
          .append(" ON ")
          .append(link)
          .append(
              chance(3)
                  ? " AND " + condition(kind.startsWith("F") ? 0 : depth - 1, own, List.of())
                  : "");
    }
    return from.toString();
  }

  private String unequalLink(List<String> left, List<String> right) {
    Function<String, String> term = comparison -> column(left) + comparison + column(right);
    return switch (random.nextInt(3)) {
      case 0 -> term.apply(pick(" < ", " >= "));
      case 1 -> term.apply(pick(" < ", " <= ")) + " AND " + term.apply(pick(" > ", " >= "));
      default -> "(" + term.apply(" = ") + " OR " + term.apply(" = ") + ")";
    };
  }

  private String table(int depth, List<String> own, List<String> visible, String prefix) {
    String alias = "x" + aliases++;
    String rows = pick("t0", "t0", "t1", "t1", "t2", "t2", "t3");
    if (depth > 0 && (!prefix.isEmpty() || chance(4))) {
      String query = query(depth - 1, visible);
      if (postgres && chance(5)) {
        query = "SELECT DISTINCT ON (id) * FROM (" + query + ") d" + WHOLE_ORDER;
      } else if (chance(4)) {
        query += WHOLE_ORDER + " LIMIT 4";
      }
      rows = prefix + "(" + query + ")";
    }
    own.add(alias);
    return rows + " " + alias;
  }

  private String condition(int depth, List<String> own, List<String> outer) {
    String left = column(own);
    String comparison = pick(" = ", " = ", " <> ", " < ", " >= ");
    return switch (random.nextInt(depth > 0 ? 14 : 8)) {
      case 0 ->
          "("
              + condition(depth, own, outer)
              + pick(" AND ", " OR ")
              + condition(depth - 1, own, outer)
              + ")";
      case 1 -> left + pick(" IS NULL", " IS NOT NULL");
      case 2 -> left + pick(" IN ", " NOT IN ") + pick("(1, 2, 5)", "(0, NULL, 3)");
      case 3 -> pick(own) + ".s" + comparison + pick("'b'", pick(both(own, outer)) + ".s");
      case 4, 5 -> left + comparison + column(outer.isEmpty() ? own : outer);
      case 6, 7 -> number(0, own) + comparison + random.nextInt(6);
      case 8, 9 ->
          pick("", "NOT ") + "EXISTS (" + subquery(depth, both(own, outer), inner -> "1") + ")";
      case 10, 11 ->
          left
              + (postgres && chance(2) ? comparison + pick("ANY", "ALL") : pick(" IN", " NOT IN"))
              + " ("
              + subquery(depth, both(own, outer), this::column)
              + ")";
      case 12 ->
          "("
              + left
              + ", "
              + column(own)
              + ")"
              + pick(" IN (", " NOT IN (")
              + subquery(depth, both(own, outer), inner -> column(inner) + ", " + column(inner))
              + ")";
      default -> left + comparison + scalar(depth, both(own, outer));
    };
  }

  private String subquery(int depth, List<String> outer, Function<List<String>, String> columns) {
    List<String> own = new ArrayList<>();
    String from = from(depth - 1, own, outer);
    String link = chance(3) ? "TRUE" : column(own) + pick(" = ", " = ", " > ") + column(outer);
    return "SELECT "
        + columns.apply(own)
        + " FROM "
        + from
        + " WHERE "
        + link
        + (chance(2) ? " AND " + condition(depth - 1, own, outer) : "");
  }

  private String scalar(int depth, List<String> outer) {
    return chance(4)
        ? "(SELECT COALESCE(k.b, 7) FROM "
            + pick("t0", "t2", "t3")
            + " k WHERE k.id = "
            + column(outer)
            + ")"
        : "(" + subquery(depth, outer, this::aggregate) + ")";
  }

  private String aggregate(List<String> own) {
    return pick("COUNT(*)", "COUNT(%s)", "SUM(%s)", "MIN(%s)", "MAX(%s)", "COUNT(DISTINCT %s)")
        .formatted(column(own));
  }

  private String number(int depth, List<String> visible) {
    return switch (random.nextInt(depth > 0 ? 7 : 5)) {
      case 0 -> "COALESCE(" + column(visible) + ", 1)";
      case 1 -> "(" + column(visible) + " + " + column(visible) + ")";
      case 5 -> scalar(depth, visible);
      case 6 -> "CASE WHEN " + condition(depth, visible, List.of()) + " THEN 1 ELSE 0 END";
      default -> column(visible);
    };
  }

  private String column(List<String> visible) {
    return pick(visible) + "." + pick(NUMBERS);
  }

  private static List<String> both(List<String> own, List<String> outer) {
    return Stream.concat(own.stream(), outer.stream()).toList();
  }

  private boolean chance(int oneIn) {
    return random.nextInt(oneIn) == 0;
  }

  private String pick(String... choices) {
    return pick(List.of(choices));
  }

  private String pick(List<String> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
