package dev.halite.sql.operators;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.halite.config.errors.ErrorCode;
import dev.halite.config.errors.HaliteException;
import dev.halite.config.values.Coercion;
import dev.halite.config.values.JsonText;
import dev.halite.config.values.Type;
import dev.halite.config.values.ValueJson;
import dev.halite.config.values.Values;
import dev.halite.plan.expressions.ValueReader;
import dev.halite.sql.relational.PlanNode.TableFunction;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Gives the values of GENERATE_SERIES or UNNEST. */
final class TableFunctionStep implements Step {
  private static final JsonFactory JSON = new JsonFactory();

  private final TableFunction node;
  private final ValueReader[] arguments;
  private final Register value;
  private final Register ordinal;
  private final Execution execution;

  TableFunctionStep(TableFunction node, Registers registers, Execution execution) {
    this.node = node;
    this.arguments = registers.compile(node.arguments());
    this.value = registers.of(node.value());
    this.ordinal = registers.of(node.ordinal());
    this.execution = execution;
  }

  @Override
  public boolean run(BooleanSupplier sink) {
    Object first = arguments[0].read();
    return first == null
        || (node.kind() == TableFunction.Kind.UNNEST
            ? unnest((JsonText) first, sink)
            : series(first, arguments[1].read(), sink));
  }

  private boolean series(Object start, @Nullable Object end, BooleanSupplier sink) {
    value.value = start;
    Object second = end == null ? null : arguments[2].read();
    if (second == null) {
      return true;
    }
    int direction = Integer.signum(Values.compare(second, start));
    if (direction == 0) {
      throw ErrorCode.INVALID_VALUE.error(
          "The step of GENERATE_SERIES is zero. Give one that moves towards the end.");
    }
    Object current = start;
    for (long number = 1;
        current != null && Integer.signum(Values.compare(current, end)) != direction;
        number++) {
      if (!give(current, number, sink)) {
        return false;
      }
      current = successorOf(current);
    }
    return true;
  }

  /** Null past the largest value of the type, which is past the end of any series too. */
  private @Nullable Object successorOf(Object current) {
    value.value = current;
    try {
      return arguments[2].read();
    } catch (HaliteException overflow) {
      if (overflow.code() != ErrorCode.INVALID_VALUE) {
        throw overflow;
      }
      return null;
    }
  }

  private boolean unnest(JsonText array, BooleanSupplier sink) {
    try (JsonParser elements = JSON.createParser(array.text())) {
      JsonToken first = elements.nextToken();
      if (first != JsonToken.START_ARRAY && first != JsonToken.VALUE_NULL) {
        throw ErrorCode.INVALID_VALUE.error(
            "UNNEST takes a JSON array, but found %.60s. Give it CASE WHEN JSON_TYPE(value) ="
                + " 'array' THEN value END.",
            array.text());
      }
      for (long number = 1;
          first == JsonToken.START_ARRAY && elements.nextToken() != JsonToken.END_ARRAY;
          number++) {
        if (!give(elementAt(elements), number, sink)) {
          return false;
        }
      }
      return true;
    } catch (IOException impossible) {
      throw new UncheckedIOException(impossible);
    }
  }

  private @Nullable Object elementAt(JsonParser elements) throws IOException {
    if (elements.currentToken() == JsonToken.VALUE_NULL) {
      return null;
    } else if (node.type().kind() == Type.Kind.JSON) {
      return ValueJson.copy(elements);
    }
    return Coercion.toType(
        elements.currentToken().isScalarValue()
            ? elements.getText()
            : ValueJson.copy(elements).text(),
        node.type());
  }

  private boolean give(@Nullable Object element, long number, BooleanSupplier sink) {
    execution.countRow();
    value.value = element;
    ordinal.value = number;
    return sink.getAsBoolean();
  }
}
