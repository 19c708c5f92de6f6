package dev.halite.sql.tree;

import dev.halite.sql.tree.ExpressionNode.Atom;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The clauses of one SELECT. With DISTINCT ON, {@code distinct} is false. */
public record SelectQuery(
    Span span,
    boolean distinct,
    List<ExpressionNode> distinctOn,
    List<Item> items,
    List<FromItem> from,
    @Nullable ExpressionNode where,
    List<ExpressionNode> groupBy,
    @Nullable ExpressionNode having,
    List<WindowSpec.Named> windows,
    List<SortItem> orderBy,
    @Nullable Atom limit,
    @Nullable Atom offset)
    implements Query {
  /** {@code SELECT * FROM from}. */
  public static SelectQuery allOf(FromItem from) {
    return of(List.of(new AllColumns(from.span(), null)), from);
  }

  /** {@code SELECT ARRAY_AGG(element) FROM (query) AS element (element)}. */
  public static SelectQuery arrayOf(Query query) {
    Span span = query.span();
    Identifier name = new Identifier(span, "element");
    ExpressionNode element =
        new ExpressionNode.ColumnReference(span, List.of(), new FieldName(span, name, null));
    return of(
        List.of(
            new SingleColumn(
                span, new ExpressionNode.FunctionCall(span, "ARRAY_AGG", List.of(element)), name)),
        new FromItem.Derived(span, false, query, new Alias(name, List.of(name))));
  }

  /** {@code SELECT items FROM from}. */
  public static SelectQuery of(List<Item> items, FromItem from) {
    return new SelectQuery(
        from.span(),
        false,
        List.of(),
        items,
        List.of(from),
        null,
        List.of(),
        null,
        List.of(),
        List.of(),
        null,
        null);
  }

  /** This query, up to the end of the clauses that follow it. */
  public SelectQuery with(
      Span whole, List<SortItem> order, @Nullable Atom newLimit, @Nullable Atom newOffset) {
    return new SelectQuery(
        whole,
        distinct,
        distinctOn,
        items,
        from,
        where,
        groupBy,
        having,
        windows,
        order,
        newLimit,
        newOffset);
  }

  /** An item of the select list. */
  public sealed interface Item extends SyntaxNode {}

  /** {@code *} or {@code prefix.*}. */
  public record AllColumns(Span span, @Nullable Identifier prefix) implements Item {}

  /** {@code expression [AS alias]}. */
  public record SingleColumn(Span span, ExpressionNode expression, @Nullable Identifier alias)
      implements Item {}

  /** An item of ORDER BY. Unless the item says otherwise, NULL sorts as the least value. */
  public record SortItem(
      Span span, ExpressionNode expression, boolean descending, boolean nullsFirst)
      implements SyntaxNode {}
}
