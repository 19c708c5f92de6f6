package dev.halite.serdes.mappings;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.halite.config.errors.HaliteException;
import dev.halite.config.events.TreeJson;
import dev.halite.config.limits.Budget;
import dev.halite.config.sources.EpochUnit;
import dev.halite.config.sources.EpochUnits;
import dev.halite.config.values.Coercion;
import dev.halite.config.values.JsonText;
import dev.halite.config.values.Type;
import dev.halite.config.values.ValueJson;
import dev.halite.plan.expressions.Evaluator;
import dev.halite.plan.expressions.Expression;
import dev.halite.plan.expressions.Expression.Call;
import dev.halite.plan.expressions.Expression.Literal;
import dev.halite.plan.expressions.Expression.Slot;
import dev.halite.plan.expressions.Expressions;
import dev.halite.plan.expressions.JsonPath;
import dev.halite.plan.expressions.Operator;
import dev.halite.plan.expressions.ValueReader;
import dev.halite.plan.mappings.Mapping;
import dev.halite.plan.mappings.Mapping.EventInput;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Compiles a mapping's expressions to readers of the current event. They are bound as if the event
 * were JSON text, but it is a tree already. So each path with constant steps is replaced by a slot
 * that walks the tree, and a node becomes text only where a function needs JSON.
 */
final class EventExpressions {
  private static final Set<Operator> COMPARISONS =
      Set.of(
          Operator.EQUAL,
          Operator.NOT_EQUAL,
          Operator.LESS,
          Operator.LESS_OR_EQUAL,
          Operator.GREATER,
          Operator.GREATER_OR_EQUAL,
          Operator.IS_DISTINCT,
          Operator.IN);
  private static final Set<Operator> CONCATENATIONS =
      Set.of(Operator.CONCATENATE, Operator.CONCAT, Operator.CONCAT_WS);

  /** More than the days from 1970 to the year 9999. */
  private static final long MOST_DAYS = 3_000_000;

  private static final Literal WHOLE_VALUE = new Literal("$", Type.VARCHAR);

  private final Mapping mapping;
  private final EpochUnits units;
  private final CurrentEvent event;
  private final Budget budget;
  private final List<ValueReader> slots = new ArrayList<>();

  /** An input, and the keys and positions below it. */
  private record TreePath(EventInput input, List<String> steps) {}

  EventExpressions(Mapping mapping, EpochUnits units, CurrentEvent event, Budget budget) {
    this.mapping = mapping;
    this.units = units;
    this.event = event;
    this.budget = budget;
  }

  /** A reader of the expression's value as a node of a tree. A path gives its node unchanged. */
  ValueReader compile(Expression expression) {
    TreePath path = pathOf(expression);
    if (path != null) {
      return () -> event.read(path.input(), path.steps());
    }
    ValueReader reader =
        Evaluator.compile(
            overTrees(expression), input -> slots.get(((Slot) input).position()), budget);
    if (expression.type().equals(Type.INTERVAL)) {
      // No column holds an interval, so it is written as its text.
      return () -> Coercion.toType(reader.read(), Type.VARCHAR);
    }
    return expression.type().equals(Type.JSON) ? () -> treeOf(reader.read()) : reader;
  }

  private Expression overTrees(Expression expression) {
    return Expressions.substitute(expression, this::replacementOf);
  }

  private @Nullable Expression replacementOf(Expression expression) {
    TreePath path = pathOf(expression);
    if (path != null) {
      return slot(
          path,
          expression.type(),
          expression.type().equals(Type.JSON) ? this::jsonOf : node -> node);
    }
    if (!(expression instanceof Call call)) {
      return null;
    }
    TreePath text = call.operator() == Operator.JSON_VALUE ? pathBelow(call) : null;
    return text != null
        ? slot(text, Type.VARCHAR, EventExpressions::textOf)
        : new Call(
            call.operator(),
            call.arguments().stream().map(argument -> argumentOf(call, argument)).toList(),
            call.type());
  }

  private Expression argumentOf(Call call, Expression argument) {
    TreePath path = argument.type().equals(Type.JSON) ? pathOf(argument) : null;
    Operator operator = call.operator();
    if (CONCATENATIONS.contains(operator) && argument.type().equals(Type.JSON)) {
      // Every field is JSON here, and its quotes must not end up in the joined text.
      return path != null
          ? slot(path, Type.VARCHAR, EventExpressions::textOf)
          : new Call(Operator.JSON_VALUE, List.of(overTrees(argument), WHOLE_VALUE), Type.VARCHAR);
    } else if (path == null) {
      return overTrees(argument);
    } else if (operator == Operator.CAST || operator == Operator.TRY_CAST) {
      EpochUnit unit = units.of(path.input().field());
      return slot(path, Type.JSON, node -> castOperandOf(node, call, unit));
    } else if (COMPARISONS.contains(operator)) {
      // JSON is equal by its text, and 1.0 must equal 1.
      return slot(
          path,
          Type.JSON,
          node -> jsonOf(node instanceof BigDecimal number ? number.stripTrailingZeros() : node));
    }
    return overTrees(argument);
  }

  private Slot slot(TreePath path, Type type, Function<Object, @Nullable Object> conversion) {
    slots.add(
        () -> {
          Object node = event.read(path.input(), path.steps());
          return node == null ? null : conversion.apply(node);
        });
    return new Slot(slots.size() - 1, type);
  }

  private @Nullable TreePath pathOf(Expression expression) {
    if (expression instanceof Slot slot) {
      return new TreePath(mapping.inputs().get(slot.position()), List.of());
    }
    return expression instanceof Call call && call.operator() == Operator.JSON_EXTRACT
        ? pathBelow(call)
        : null;
  }

  private @Nullable TreePath pathBelow(Call call) {
    TreePath parent = pathOf(call.arguments().get(0));
    if (parent == null
        || !(call.arguments().get(1) instanceof Literal step)
        || step.value() == null) {
      return null;
    }
    return new TreePath(
        parent.input(),
        Stream.concat(
                parent.steps().stream(), JsonPath.parse(step.value().toString()).steps().stream())
            .toList());
  }

  /** What a cast would find in the node's JSON. A time is read as leniently as for a column. */
  private @Nullable Object castOperandOf(Object node, Call cast, @Nullable EpochUnit unit) {
    Type type = cast.type().stored();
    Object content = node;
    if (type.equals(Type.TIMESTAMP) || type.equals(Type.DATE) || type.equals(Type.TIME)) {
      try {
        content = event.reader().read(node, isCutToDate(node, type) ? Type.TIMESTAMP : type, unit);
      } catch (HaliteException ambiguous) {
        if (cast.operator() == Operator.CAST) {
          throw ambiguous;
        }
        return null;
      }
    }
    return content == null
            || content instanceof String
            || content instanceof Long
            || content instanceof BigDecimal
            || content instanceof Boolean
        ? content
        : jsonOf(content);
  }

  /** Whether a DATE is to be cut from a timestamp. A small number counts days instead. */
  private static boolean isCutToDate(Object node, Type type) {
    return type.equals(Type.DATE)
        && !(node instanceof Long days && days > -MOST_DAYS && days < MOST_DAYS);
  }

  /** Without schemas, a database's JSON arrives as text. */
  private JsonText jsonOf(Object node) {
    return new JsonText(
        TreeJson.print(node instanceof String && event.readsChanges() ? event.open(node) : node));
  }

  private static @Nullable Object textOf(Object node) {
    if (node instanceof String) {
      return node;
    }
    JsonText json = new JsonText(TreeJson.print(node));
    return json.text().startsWith("\"") ? ValueJson.unwrap(json) : json.text();
  }

  private static @Nullable Object treeOf(@Nullable Object json) {
    if (json == null) {
      return null;
    }
    byte[] bytes = json.toString().getBytes(UTF_8);
    return TreeJson.parse(bytes, 0, bytes.length);
  }
}
