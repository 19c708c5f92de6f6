package dev.halite.sql.binding;

import static dev.halite.config.errors.ErrorCode.INVALID_QUERY;

import dev.halite.config.columns.Field;
import dev.halite.plan.expressions.Expression;
import dev.halite.plan.expressions.Expression.Literal;
import dev.halite.plan.expressions.Expression.Reference;
import dev.halite.plan.expressions.Expression.Variable;
import dev.halite.sql.relational.PlanNode.Scan;
import dev.halite.sql.tree.ExpressionNode;
import dev.halite.sql.tree.ExpressionNode.ColumnReference;
import dev.halite.sql.tree.Identifier;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Binds what reads a column: a name, and WRITETIME. */
record ColumnBinder(Scope scope, StatementContext context) {
  Expression bind(ColumnReference node) {
    if (node.isBare()) {
      String name = node.field().name().value();
      Expression aliased = scope.outputs() == null ? null : scope.outputs().aliases().apply(name);
      Literal clock = name.equalsIgnoreCase("now") ? null : context.clock(node.text());
      if (aliased != null) {
        return context.repeat(aliased);
      } else if (clock != null && !scope.names().columns().has(name)) {
        return clockUnlessMapped(clock, name);
      }
    }
    if (scope.event() != null) {
      return scope.event().read(node);
    }
    ProposedRow proposed = scope.proposed();
    return proposed != null && proposed.isNamedBy(node)
        ? proposed.read(node.field())
        : resolve(node);
  }

  Expression clockUnlessMapped(Literal clock, String name) {
    if (scope.event() != null) {
      throw MappingBinder.refusalOfClock(name);
    }
    return clock;
  }

  Expression writeTime(List<ExpressionNode> arguments) {
    Signatures.checkCount("WRITETIME", arguments, 1, 1);
    Expression cell = new ExpressionBinder(scope, context).bind(arguments.get(0));
    Scan scan = scanOf(cell);
    if (scan != null
        && (fieldOf(cell) instanceof Field.Declared || fieldOf(cell) instanceof Field.Qualified)
        && scan.table().key().positionOf(fieldOf(cell)) < 0) {
      return scan.variable(new Field.WriteTime(fieldOf(cell)));
    }
    throw INVALID_QUERY.error(
        "WRITETIME takes one cell: a column outside the primary key, or a family:qualifier.");
  }

  Expression resolve(ColumnReference node) {
    Identifier qualifier = node.field().qualifier();
    return scope
        .names()
        .columns()
        .resolve(
            node,
            value -> qualifier == null ? value : cellOf(value, node, qualifier),
            scope.clause())
        .expression();
  }

  private Expression cellOf(Expression family, ColumnReference node, Identifier qualifier) {
    Scan scan = scanOf(family);
    if (scan != null && fieldOf(family) instanceof Field.WholeFamily whole) {
      return scan.variable(new Field.Qualified(whole.familyId(), qualifier.value()));
    }
    String name = node.field().name().value();
    throw node.field()
        .locate(
            INVALID_QUERY.error(
                "%s",
                scan == null
                    ? "%s is not a table's family here. Read its JSON, as in %s->>'%s'."
                        .formatted(name, name, qualifier.value())
                    : scan.cells()
                        ? new Relation(scan).noColumn(name)
                        : new Relation(scan).noFamily(name)));
  }

  /** The table of which a value is a field, or null if it is computed. */
  @Nullable Scan scanOf(Expression value) {
    if (!(value instanceof Variable variable && variable.value() instanceof Reference)) {
      return null;
    }
    return scope.names().columns().from() instanceof Relation own
            && own.scan().source() == variable.source()
        ? own.scan()
        : context.sources().scan(variable.source());
  }

  static Field fieldOf(Expression column) {
    return ((Reference) ((Variable) column).value()).field();
  }
}
