package dev.halite.sql.binding;

import static dev.halite.config.errors.ErrorCode.INVALID_DEFINITION;

import dev.halite.config.errors.ErrorCode;
import dev.halite.config.errors.HaliteException;
import dev.halite.config.limits.Budget;
import dev.halite.plan.expressions.Expression;
import dev.halite.plan.mappings.Mapping;
import dev.halite.plan.mappings.Mapping.EventInput;
import dev.halite.plan.mappings.Mapping.NamedValue;
import dev.halite.plan.mappings.Mapping.RecordPart;
import dev.halite.sql.tree.ExpressionNode.ColumnReference;
import dev.halite.sql.tree.Identifier;
import dev.halite.sql.tree.SelectQuery;
import dev.halite.sql.tree.SelectQuery.SingleColumn;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Binds the {@code AS SELECT} of a source, whose names are the fields of an event and the parts of
 * its record.
 */
public final class MappingBinder {
  private static final int LONGEST_TEXT = 65_536;
  private static final Pattern RECORD_PATH = Pattern.compile("(?i)_(value|key|headers)\\.");

  private final Map<EventInput, Integer> slots = new LinkedHashMap<>();

  private MappingBinder() {}

  /** The outputs are in the order of the select list. The statement must have no parameters. */
  public static Mapping bind(SelectQuery select, Budget budget) {
    checkClauses(select);
    MappingBinder inputs = new MappingBinder();
    ExpressionBinder binder =
        new ExpressionBinder(
            Scope.ofEvents(inputs), new StatementContext(List.of(), 0, TableResolver.NONE, budget));
    List<NamedValue> outputs = new ArrayList<>();
    boolean keepsFields = false;
    for (SelectQuery.Item item : select.items()) {
      if (item instanceof SingleColumn column) {
        outputs.add(new NamedValue(nameOf(column), binder.bind(column.expression())));
      } else if (((SelectQuery.AllColumns) item).prefix() == null) {
        keepsFields = true;
      } else {
        throw item.locate(
            INVALID_DEFINITION.error(
                "A mapping's * takes no prefix. To read the fields below a path, set VALUE_PATH."));
      }
    }
    Expression filter = select.where() == null ? Expression.TRUE : binder.filter(select.where());
    return new Mapping(List.copyOf(inputs.slots.keySet()), keepsFields, outputs, filter);
  }

  Expression read(ColumnReference column) {
    String name = pathOf(column);
    EventInput input =
        Arrays.stream(RecordPart.values())
            .filter(part -> part != RecordPart.FIELD && name.equalsIgnoreCase("_" + part.name()))
            .findAny()
            .map(part -> new EventInput(part, ""))
            .orElseGet(() -> new EventInput(RecordPart.FIELD, name));
    if (input.part() == RecordPart.FIELD && RECORD_PATH.matcher(name).lookingAt()) {
      throw INVALID_DEFINITION.error(
          "%s is not a field of the event. Read a part of the record with an arrow, as in"
              + " _value->'user'.",
          name);
    }
    return new Expression.Slot(
        slots.computeIfAbsent(input, added -> slots.size()), input.part().type());
  }

  /** The error for NOW() and its like, which would give another row at each replay. */
  static HaliteException refusalOfClock(String name) {
    return INVALID_DEFINITION.error(
        "A mapping must give the same row whenever a record is read, so it cannot use %s."
            + " _timestamp is the record's time.",
        name);
  }

  private static String nameOf(SingleColumn column) {
    if (column.alias() != null) {
      return column.alias().value();
    } else if (column.expression() instanceof ColumnReference field) {
      return pathOf(field);
    }
    throw column.locate(
        INVALID_DEFINITION.error(
            "The mapping does not say which column %.60s fills. Add AS and the column's name.",
            column.text()));
  }

  private static String pathOf(ColumnReference column) {
    Identifier qualifier = column.field().qualifier();
    return column.prefix().stream().map(name -> name.value() + ".").collect(Collectors.joining())
        + column.field().name().value()
        + (qualifier == null ? "" : ":" + qualifier.value());
  }

  private static void checkClauses(SelectQuery select) {
    if (select.distinct()
        || !select.distinctOn().isEmpty()
        || !select.from().isEmpty()
        || !select.windows().isEmpty()
        || !select.groupBy().isEmpty()
        || select.having() != null
        || !select.orderBy().isEmpty()
        || select.limit() != null
        || select.offset() != null) {
      throw select.locate(
          INVALID_DEFINITION.error(
              "A mapping reads one event at a time from the source's topic. It takes a select list"
                  + " and WHERE; remove its other clauses."));
    } else if (select.text().length() > LONGEST_TEXT) {
      throw select.locate(
          ErrorCode.LIMIT_EXCEEDED.error(
              "The mapping has %,d characters, and the limit is %,d. Let * keep the fields that"
                  + " need no change.",
              select.text().length(), LONGEST_TEXT));
    }
  }
}
