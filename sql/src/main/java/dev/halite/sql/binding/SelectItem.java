package dev.halite.sql.binding;

import dev.halite.config.columns.Field;
import dev.halite.plan.expressions.Expression;
import dev.halite.plan.expressions.Expression.Reference;
import dev.halite.sql.tree.SelectQuery;
import dev.halite.sql.tree.SelectQuery.AllColumns;
import dev.halite.sql.tree.SelectQuery.SingleColumn;
import dev.halite.sql.tree.SyntaxNode;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * A column of the select list, after {@code *} is expanded. An item stays unbound because GROUP BY
 * may bind it earlier than the select list does, and in another scope.
 */
sealed interface SelectItem {
  SyntaxNode node();

  Expression bind(ExpressionBinder binder);

  /** The alias; else a column's declared name; else the expression as it was typed. */
  String heading(Expression bound, Relation relation);

  boolean hasAlias(String name);

  /** One of the fields that {@code *} stands for. */
  record Starred(AllColumns node, Reference reference) implements SelectItem {
    @Override
    public Expression bind(ExpressionBinder binder) {
      return reference;
    }

    @Override
    public String heading(Expression bound, Relation relation) {
      return relation.table().nameOf(reference.field());
    }

    @Override
    public boolean hasAlias(String name) {
      return false;
    }
  }

  record Written(SingleColumn node) implements SelectItem {
    @Override
    public Expression bind(ExpressionBinder binder) {
      return binder.bind(node.expression());
    }

    @Override
    public String heading(Expression bound, Relation relation) {
      return node.alias() == null && bound instanceof Reference column && !node.text().endsWith(")")
          ? relation.table().nameOf(column.field())
          : heading();
    }

    String heading() {
      return node.alias() == null ? node.text() : node.alias().value();
    }

    @Override
    public boolean hasAlias(String name) {
      return node.alias() != null && node.alias().value().equalsIgnoreCase(name);
    }
  }

  static List<SelectItem> listOf(List<SelectQuery.Item> nodes, Relation relation) {
    List<SelectItem> items = new ArrayList<>();
    // One * does not count towards the limit, so that it works on a table of any width.
    int uncounted = 0;
    for (SelectQuery.Item node : nodes) {
      if (node instanceof AllColumns star) {
        relation.checkPrefix(Stream.ofNullable(star.prefix()).toList());
        List<Field> fields = relation.fields();
        uncounted = fields.size();
        for (Field field : fields) {
          items.add(new Starred(star, relation.reference(field)));
        }
      } else {
        items.add(new Written((SingleColumn) node));
      }
      ListLimits.check("The select list", items.size() - uncounted, node);
    }
    return items;
  }
}
