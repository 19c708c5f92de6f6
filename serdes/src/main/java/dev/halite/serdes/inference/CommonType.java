package dev.halite.serdes.inference;

import dev.halite.config.columns.Widening;
import dev.halite.config.events.EventValueReader;
import dev.halite.config.events.InferredType;
import dev.halite.config.events.ObjectFields;
import dev.halite.config.events.TypePromotion;
import dev.halite.config.events.UnchangedValue;
import dev.halite.config.values.Type;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the type that holds all sampled values of one field. */
final class CommonType {
  private static final EventValueReader READER =
      new EventValueReader(EventValueReader.Route.SOURCE, EventValueReader.Form.PLAIN);

  private final boolean changeEvents;

  /** The types of the values on their own, with DOUBLE for every number. */
  private final Set<Type> kinds = new HashSet<>();

  private @Nullable Type declared;
  private Type exactNumber = Type.BIGINT;
  private boolean allIntegers = true;
  private boolean allFitDouble = true;

  CommonType(boolean changeEvents) {
    this.changeEvents = changeEvents;
  }

  /**
   * Adds a value, with the type that its record's schema gives it. The first schema wins, unless a
   * later one is wider.
   */
  void add(@Nullable Object node, @Nullable Type ofSchema) {
    if (ofSchema != null) {
      declared = declared == null || isWider(ofSchema, declared) ? ofSchema : declared;
    } else if (node != null && !UnchangedValue.is(node)) {
      Type own = InferredType.withTimes(node, changeEvents);
      if (own.isNumeric() && !(node instanceof ObjectFields)) {
        kinds.add(Type.DOUBLE);
        allIntegers &= own.equals(Type.BIGINT);
        allFitDouble &= TypePromotion.of(Type.DOUBLE, node, null, READER).equals(Type.DOUBLE);
        exactNumber = TypePromotion.of(exactNumber, node, null, READER);
      } else {
        kinds.add(own);
      }
    }
  }

  boolean isDeclared() {
    return declared != null;
  }

  /** Null if every value was null. */
  @Nullable Type get() {
    if (declared != null || kinds.isEmpty()) {
      return declared;
    } else if (kinds.equals(Set.of(Type.DOUBLE))) {
      return allIntegers ? Type.BIGINT : allFitDouble ? Type.DOUBLE : exactNumber;
    } else if (kinds.size() == 1) {
      return kinds.iterator().next();
    } else if (kinds.equals(Set.of(Type.DATE, Type.TIMESTAMP))) {
      return Type.TIMESTAMP;
    }
    return kinds.contains(Type.JSON) ? Type.JSON : Type.VARCHAR;
  }

  /**
   * VARCHAR and JSON hold anything, but an old schema that has them does not outvote the newest.
   */
  private static boolean isWider(Type type, Type than) {
    return (type.isNumeric() || type.equals(Type.TIMESTAMP)) && Widening.isLossless(than, type);
  }
}
