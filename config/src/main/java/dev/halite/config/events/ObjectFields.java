package dev.halite.config.events;

import static java.util.Objects.requireNonNull;

import dev.halite.config.values.Type;
import java.util.Arrays;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The fields of an object, a record or a map, in the order in which they were written. */
public class ObjectFields {
  private static final int USUAL_FIELDS = 12;

  private Map<String, Type> declaredTypes;
  private @Nullable Object[] namesAndValues;
  private int size;

  public ObjectFields() {
    this(USUAL_FIELDS, Map.of());
  }

  /**
   * Starts without fields.
   *
   * @param declaredTypes the column types that a schema implies for its fields
   */
  public ObjectFields(int expectedFields, Map<String, Type> declaredTypes) {
    this.namesAndValues = new Object[2 * expectedFields];
    this.declaredTypes = declaredTypes;
  }

  public void add(String name, @Nullable Object value) {
    if (2 * size == namesAndValues.length) {
      namesAndValues = Arrays.copyOf(namesAndValues, 4 * size + 2);
    }
    namesAndValues[2 * size] = name;
    namesAndValues[2 * size + 1] = value;
    size++;
  }

  public void remove(int position) {
    size--;
    System.arraycopy(
        namesAndValues, 2 * position + 2, namesAndValues, 2 * position, 2 * (size - position));
  }

  public void set(int position, @Nullable Object value) {
    namesAndValues[2 * position + 1] = value;
  }

  /** Keeps the column types that a schema gives the fields. */
  public void declare(Map<String, Type> types) {
    declaredTypes = types;
  }

  public int size() {
    return size;
  }

  public String name(int position) {
    return (String) requireNonNull(namesAndValues[2 * position]);
  }

  public @Nullable Object value(int position) {
    return namesAndValues[2 * position + 1];
  }

  public @Nullable Type declaredType(String name) {
    return declaredTypes.get(name);
  }

  /** The position of the last field that has exactly this name, or -1. */
  public int positionOf(String name) {
    int position = size - 1;
    while (position >= 0 && !name.equals(namesAndValues[2 * position])) {
      position--;
    }
    return position;
  }

  /** The value of a field; null if it is null or absent. */
  public @Nullable Object get(String name) {
    int position = positionOf(name);
    return position < 0 ? null : value(position);
  }

  public boolean hasOnly(String first, String second) {
    return size == 2 && positionOf(first) >= 0 && positionOf(second) >= 0;
  }
}
