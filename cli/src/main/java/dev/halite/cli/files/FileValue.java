package dev.halite.cli.files;

import dev.halite.config.errors.HaliteException;
import dev.halite.config.events.LogicalValue;
import dev.halite.config.events.ObjectFields;
import dev.halite.config.events.TreeJson;
import dev.halite.config.values.JsonText;
import dev.halite.config.values.Type;
import dev.halite.config.values.ValueJson;
import dev.halite.config.values.ValueText;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A value in a file: its kind, as far as the format shows that, and its text.
 *
 * @param logical set if the value has a logical type whose conversion depends on the column
 */
public record FileValue(Kind kind, String text, @Nullable LogicalValue logical) {
  public static final FileValue NULL = new FileValue(Kind.NULL, "null");

  /** From {@code NUMBER} on, the text is JSON. */
  public enum Kind {
    /** A CSV field, which may stand for a value of any type. */
    CELL,
    STRING,
    NUMBER,
    BOOLEAN,
    /** An object or an array. */
    STRUCTURE,
    NULL
  }

  public FileValue(Kind kind, String text) {
    this(kind, text, null);
  }

  /** Converts a node of an event's tree, using the text that the server's JSON would have. */
  public static FileValue of(@Nullable Object node) {
    if (node == null) {
      return NULL;
    } else if (node instanceof LogicalValue logical) {
      return new FileValue(Kind.STRING, textOf(logical), logical);
    } else if (node instanceof Boolean truth) {
      return bool(truth);
    } else if (node instanceof Number) {
      return JsonValues.number(ValueText.of(node));
    } else if (node instanceof JsonText json) {
      Object scalar = ValueJson.unwrap(json);
      return scalar instanceof JsonText ? new FileValue(Kind.STRUCTURE, json.text()) : of(scalar);
    }
    return node instanceof ObjectFields || node instanceof List
        ? new FileValue(Kind.STRUCTURE, TreeJson.print(node))
        : string(ValueText.of(node));
  }

  /**
   * The text of a logical value; the bare number if it is out of range for a time, since a numeric
   * column can still take it.
   */
  private static String textOf(LogicalValue logical) {
    try {
      return ValueText.of(logical.valueFor(Type.VARCHAR));
    } catch (HaliteException outOfRange) {
      return ValueText.of(logical.valueFor(Type.BIGINT));
    }
  }

  public static FileValue string(String text) {
    return new FileValue(Kind.STRING, text);
  }

  public static FileValue number(String json) {
    return new FileValue(Kind.NUMBER, json);
  }

  public static FileValue bool(boolean value) {
    return new FileValue(Kind.BOOLEAN, String.valueOf(value));
  }

  public boolean isNull() {
    return kind == Kind.NULL;
  }

  /** Whether the text is bare, rather than JSON. */
  public boolean isText() {
    return kind == Kind.CELL || kind == Kind.STRING;
  }
}
