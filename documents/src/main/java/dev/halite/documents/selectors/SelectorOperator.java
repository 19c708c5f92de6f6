package dev.halite.documents.selectors;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The tests of one value. */
public enum SelectorOperator {
  EQUAL("$eq"),
  NOT_EQUAL("$ne"),
  LESS("$lt"),
  LESS_OR_EQUAL("$lte"),
  GREATER("$gt"),
  GREATER_OR_EQUAL("$gte"),
  IN("$in"),
  NOT_IN("$nin"),
  EXISTS("$exists"),
  TYPE("$type"),
  SIZE("$size"),
  MODULO("$mod"),
  BEGINS_WITH("$beginsWith"),
  ALL("$all");

  private final String spelling;

  SelectorOperator(String spelling) {
    this.spelling = spelling;
  }

  static Optional<SelectorOperator> spelled(String name) {
    return Stream.of(values()).filter(operator -> operator.spelling.equals(name)).findAny();
  }

  String spelling() {
    return spelling;
  }

  boolean takes(JsonNode argument) {
    return switch (this) {
      case IN, NOT_IN, ALL -> argument.isArray();
      case EXISTS -> argument.isBoolean();
      case TYPE, BEGINS_WITH -> argument.isTextual();
      case SIZE -> argument.isInt() && argument.intValue() >= 0;
      case MODULO ->
          argument.isArray()
              && argument.size() == 2
              && argument.get(0).isIntegralNumber()
              && argument.get(0).bigIntegerValue().signum() != 0
              && argument.get(1).isIntegralNumber();
      default -> true;
    };
  }

  /** The operator's negation, or null if it has none. */
  @Nullable SelectorOperator opposite() {
    return switch (this) {
      case EQUAL -> NOT_EQUAL;
      case NOT_EQUAL -> EQUAL;
      case LESS -> GREATER_OR_EQUAL;
      case GREATER_OR_EQUAL -> LESS;
      case GREATER -> LESS_OR_EQUAL;
      case LESS_OR_EQUAL -> GREATER;
      case IN -> NOT_IN;
      case NOT_IN -> IN;
      default -> null;
    };
  }

  boolean holds(JsonNode value, JsonNode argument, Comparator<JsonNode> order) {
    return switch (this) {
      case EQUAL -> order.compare(value, argument) == 0;
      case NOT_EQUAL -> order.compare(value, argument) != 0;
      case LESS -> order.compare(value, argument) < 0;
      case LESS_OR_EQUAL -> order.compare(value, argument) <= 0;
      case GREATER -> order.compare(value, argument) > 0;
      case GREATER_OR_EQUAL -> order.compare(value, argument) >= 0;
      case IN -> isIn(value, argument, order);
      case NOT_IN -> !isIn(value, argument, order);
      case EXISTS -> argument.booleanValue();
      case TYPE -> value.getNodeType().name().toLowerCase(Locale.ROOT).equals(argument.textValue());
      case SIZE -> value.isArray() && value.size() == argument.intValue();
      case MODULO ->
          value.isIntegralNumber()
              && value
                  .bigIntegerValue()
                  .remainder(argument.get(0).bigIntegerValue())
                  .equals(argument.get(1).bigIntegerValue());
      case BEGINS_WITH -> value.isTextual() && value.textValue().startsWith(argument.textValue());
      case ALL ->
          value.isArray()
              && !argument.isEmpty()
              && (argument.valueStream().allMatch(wanted -> has(value, wanted, order))
                  || (argument.size() == 1 && order.compare(value, argument.get(0)) == 0));
    };
  }

  private static boolean isIn(JsonNode value, JsonNode choices, Comparator<JsonNode> order) {
    return value.isArray()
        ? value.valueStream().anyMatch(element -> has(choices, element, order))
        : has(choices, value, order);
  }

  private static boolean has(JsonNode array, JsonNode wanted, Comparator<JsonNode> order) {
    return array.valueStream().anyMatch(element -> order.compare(element, wanted) == 0);
  }
}
