package dev.halite.sql.relational;

import dev.halite.config.columns.Field;
import dev.halite.plan.expressions.SortKey;
import dev.halite.sql.relational.PlanNode.Grouping;
import dev.halite.sql.relational.PlanNode.Join;
import dev.halite.sql.relational.PlanNode.Scan;
import dev.halite.sql.relational.PlanNode.SetOperation;
import dev.halite.sql.relational.PlanNode.TableFunction;
import dev.halite.sql.relational.PlanNode.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * The order of rows that tie in all else: by the primary keys of their tables, as the query names
 * them. It depends neither on the plan nor on the columns that are read, so every run, and every
 * use of a view, picks the same rows.
 */
public final class TieBreaks {
  private TieBreaks() {}

  public static List<SortKey> of(PlanNode rows) {
    SortedMap<Integer, List<SortKey>> bySource = new TreeMap<>();
    add(rows, bySource);
    return bySource.values().stream().flatMap(List::stream).toList();
  }

  /** An order, followed by the tie breaks of some rows. */
  public static List<SortKey> after(List<SortKey> order, PlanNode rows) {
    return Stream.concat(order.stream(), of(rows).stream()).toList();
  }

  private static void add(PlanNode node, Map<Integer, List<SortKey>> bySource) {
    if (node instanceof Scan scan) {
      bySource.put(scan.source(), keyOf(scan));
    } else if (node instanceof Grouping groups) {
      bySource.put(
          groups.source(), SortKey.ascending(groups.outputs().subList(0, groups.keys().size())));
    } else if (node instanceof SetOperation operation) {
      bySource.put(operation.source(), SortKey.ascending(operation.outputs()));
    } else if (node instanceof TableFunction function) {
      bySource.put(function.source(), SortKey.ascending(List.of(function.ordinal())));
    } else if (node instanceof Values values && values.rows().size() > 1) {
      bySource.put(values.source(), SortKey.ascending(List.of(values.ordinal())));
    } else if (node instanceof Join join
        && (join.kind() == Join.Kind.SEMI || join.kind() == Join.Kind.ANTI)) {
      add(join.left(), bySource);
    } else {
      node.inputs().forEach(input -> add(input, bySource));
    }
  }

  private static List<SortKey> keyOf(Scan scan) {
    List<SortKey> key = new ArrayList<>();
    scan.table()
        .key()
        .parts()
        .forEach(part -> key.add(new SortKey(scan.variable(part.field()), part.descending())));
    if (scan.cells()) {
      Stream.of(Field.CellPart.FAMILY, Field.CellPart.QUALIFIER, Field.CellPart.TIMESTAMP)
          .forEach(
              part ->
                  key.add(
                      new SortKey(
                          scan.variable(new Field.OfCell(part)),
                          part == Field.CellPart.TIMESTAMP)));
    }
    return key;
  }
}
