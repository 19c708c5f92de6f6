package dev.halite.sql.binding;

import dev.halite.config.columns.Field;
import dev.halite.plan.expressions.Expression;
import dev.halite.plan.expressions.Expression.Reference;
import dev.halite.sql.grammar.SqlLexer;
import dev.halite.sql.grammar.SqlParser.AllColumnsContext;
import dev.halite.sql.grammar.SqlParser.OneColumnContext;
import dev.halite.sql.grammar.SqlParser.SelectItemContext;
import dev.halite.sql.parsing.Names;
import dev.halite.sql.parsing.Positions;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.antlr.v4.runtime.ParserRuleContext;

/**
 * A column of the select list, with {@code *} spelled out. GROUP BY binds one before the list does,
 * and in another scope.
 */
sealed interface SelectItem {
  ParserRuleContext node();

  Expression bind(ExpressionBinder binder);

  /** The alias; else a column's declared name; else the expression as it was typed. */
  String heading(Expression bound, Relation relation);

  boolean hasAlias(String name);

  /** One of the fields that {@code *} stands for. */
  record Starred(AllColumnsContext node, Reference reference) implements SelectItem {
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

  /** An expression. */
  record Written(OneColumnContext node) implements SelectItem {
    @Override
    public Expression bind(ExpressionBinder binder) {
      return binder.bind(node.expression());
    }

    @Override
    public String heading(Expression bound, Relation relation) {
      return node.alias == null
              && bound instanceof Reference column
              && node.getStop().getType() != SqlLexer.CLOSE
          ? relation.table().nameOf(column.field())
          : heading();
    }

    String heading() {
      return node.alias == null ? Positions.textOf(node) : Names.of(node.alias);
    }

    @Override
    public boolean hasAlias(String name) {
      return node.alias != null && Names.of(node.alias).equalsIgnoreCase(name);
    }
  }

  static List<SelectItem> listOf(List<SelectItemContext> nodes, Relation relation) {
    List<SelectItem> items = new ArrayList<>();
    // The first * is free, so that it works on a table of any width.
    int free = 0;
    for (SelectItemContext node : nodes) {
      if (node instanceof AllColumnsContext star) {
        relation.checkPrefix(Stream.ofNullable(star.name()).toList());
        List<Field> fields = relation.fields();
        free = fields.size();
        for (Field field : fields) {
          items.add(new Starred(star, relation.reference(field)));
        }
      } else {
        items.add(new Written((OneColumnContext) node));
      }
      ListLimits.check("The select list", items.size() - free, node);
    }
    return items;
  }
}
