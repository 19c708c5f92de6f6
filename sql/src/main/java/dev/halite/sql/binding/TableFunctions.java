package dev.halite.sql.binding;

import static dev.halite.config.errors.ErrorCode.INVALID_QUERY;

import dev.halite.config.errors.SqlState;
import dev.halite.config.values.Type;
import dev.halite.plan.expressions.Expression;
import dev.halite.plan.expressions.Expression.Literal;
import dev.halite.plan.expressions.Operator;
import dev.halite.sql.relational.PlanNode.TableFunction;
import dev.halite.sql.relational.Variables;
import dev.halite.sql.tree.ExpressionNode;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Binds the functions that give rows. */
final class TableFunctions {
  private static final Set<String> NAMES =
      Set.of(
          "GENERATE_SERIES",
          "UNNEST",
          "JSON_ARRAY_ELEMENTS",
          "JSONB_ARRAY_ELEMENTS",
          "JSON_ARRAY_ELEMENTS_TEXT",
          "JSONB_ARRAY_ELEMENTS_TEXT");

  private TableFunctions() {}

  static Set<String> names() {
    return NAMES;
  }

  static boolean has(String name) {
    return NAMES.contains(name);
  }

  static TableFunction bind(
      String written,
      List<ExpressionNode> arguments,
      ExpressionBinder binder,
      StatementContext context) {
    String name = written.toUpperCase(Locale.ROOT);
    if (!has(name)) {
      throw SqlState.UNDEFINED_FUNCTION.error(
          "There is no function %s that gives rows. FROM takes GENERATE_SERIES and UNNEST.", name);
    } else if (name.equals("GENERATE_SERIES")) {
      return series(arguments, binder, context);
    }
    Signatures.checkCount(name, arguments, 1, 1);
    return unnest(name, binder.bind(arguments.get(0)), context);
  }

  static TableFunction unnest(String name, Expression array, StatementContext context) {
    return new TableFunction(
        context.newSource(),
        TableFunction.Kind.UNNEST,
        List.of(Parameter.JSON.accept(array, name)),
        name.endsWith("_TEXT") ? Type.VARCHAR : context.session().elementOf(array.type()));
  }

  private static TableFunction series(
      List<ExpressionNode> nodes, ExpressionBinder binder, StatementContext context) {
    Signatures.checkCount("GENERATE_SERIES", nodes, 2, 3);
    List<Expression> arguments = binder.bindAll(nodes.subList(0, 2));
    int source = context.newSource();
    if (nodes.size() == 3 && arguments.stream().noneMatch(bound -> bound.type().isNumeric())) {
      Type type =
          arguments.stream().allMatch(bound -> bound.type().equals(Type.WALL_CLOCK))
              ? Type.WALL_CLOCK
              : Type.TIMESTAMP;
      arguments.replaceAll(
          bound ->
              context
                  .calls()
                  .cast(Operator.CAST, Parameter.TIME.accept(bound, "GENERATE_SERIES"), type));
      arguments.add(
          Intervals.shift(
              Variables.slot(source, 0, type), Intervals.of(nodes.get(2)), false, context));
      return new TableFunction(source, TableFunction.Kind.GENERATE_SERIES, arguments, type);
    } else if (arguments.stream().anyMatch(bound -> Conversions.hasDate(bound.type()))) {
      throw INVALID_QUERY.error(
          "A series of times needs a step, as in GENERATE_SERIES(first, last, INTERVAL '1' DAY).");
    }
    arguments.add(nodes.size() == 3 ? binder.bind(nodes.get(2)) : new Literal(1L, Type.BIGINT));
    arguments.replaceAll(number -> Parameter.NUMBER.accept(number, "GENERATE_SERIES"));
    Type type = Conversions.numeric(arguments);
    arguments.replaceAll(number -> Conversions.convert(number, type));
    arguments.set(
        2,
        context
            .calls()
            .call(Operator.ADD, type, Variables.slot(source, 0, type), arguments.get(2)));
    return new TableFunction(source, TableFunction.Kind.GENERATE_SERIES, arguments, type);
  }
}
