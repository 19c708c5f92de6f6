package dev.halite.config.events;

import dev.halite.config.errors.ErrorCode;
import dev.halite.config.errors.HaliteException;
import dev.halite.config.sources.EpochUnit;
import dev.halite.config.values.JsonText;
import dev.halite.config.values.Type;
import dev.halite.config.values.ValueJson;
import dev.halite.config.values.ValueText;
import java.math.BigDecimal;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads an event's field as its producer meant it, given the type of its column. This is more
 * lenient than SQL, since nobody can correct an event; but an ambiguous value is refused.
 */
public record EventValueReader(Route route, Form form) {
  /** How the values arrive, which decides the remedy that an error names. */
  public enum Route {
    SOURCE("Set the source's EPOCH_UNIT to 's', 'ms', 'us' or 'ns'."),
    ROWS("Send the time as ISO 8601 text."),
    SINK("Set the sink's epoch.unit to s, ms, us or ns."),
    LOAD("Say what it counts: --epoch seconds, millis, micros, nanos or spreadsheet.");

    private final String remedy;

    Route(String remedy) {
      this.remedy = remedy;
    }

    /** The advice for a number whose unit of time is ambiguous. */
    public String remedy() {
      return remedy;
    }
  }

  /** The kind of event that holds the values. */
  public enum Form {
    PLAIN,
    /** A change event that a transform has taken out of its envelope. */
    FLATTENED,
    ENVELOPE
  }

  /** What Debezium writes for a whole decimal with {@code decimal.handling.mode=string}. */
  private static final Pattern PLAIN_INTEGER = Pattern.compile("0|[1-9]\\d*");

  private static final int LONGEST_NUMBER = 1000;

  boolean readsChanges() {
    return form != Form.PLAIN;
  }

  /**
   * Interprets an event's value for a column of this type, or throws INVALID_VALUE. The caller must
   * still coerce the result to the type. A value that needs no interpreting, or has no known
   * meaning, is returned unchanged.
   *
   * @param unit what a bare number counts if the column is a time; null if no unit is set
   */
  public @Nullable Object read(@Nullable Object node, Type column, @Nullable EpochUnit unit) {
    if (node == null) {
      return null;
    } else if (node instanceof String text) {
      return readText(text, column, unit);
    } else if (node instanceof Number number) {
      return readNumber(number, column, unit);
    } else if (node instanceof LogicalValue logical) {
      return logical.valueFor(column);
    } else if (node instanceof ObjectFields object) {
      return readObject(object, column);
    } else if (node instanceof JsonText json
        && column.kind() != Type.Kind.JSON
        && ValueJson.unwrap(json) instanceof Number number) {
      Object meant = readNumber(number, column, unit);
      return meant.equals(number) ? json : meant;
    }
    return node;
  }

  private Object readNumber(Number number, Type column, @Nullable EpochUnit unit) {
    return switch (column.kind()) {
      case TIMESTAMP -> TimeNumbers.timestamp(number, unit, this);
      case DATE -> TimeNumbers.date(number, unit, this);
      case TIME -> TimeNumbers.timeOfDay(number, unit, this);
      case DECIMAL -> withoutNoise(number, column);
      default -> number;
    };
  }

  private static Number withoutNoise(Number number, Type column) {
    if (number instanceof BigDecimal decimal) {
      return FloatingPointNoise.remove(decimal, column.scale());
    }
    return number instanceof Double real && Double.isFinite(real)
        ? FloatingPointNoise.remove(new BigDecimal(ValueText.of(real)), column.scale())
        : number;
  }

  private @Nullable Object readText(String text, Type column, @Nullable EpochUnit unit) {
    return switch (column.kind()) {
      case TIMESTAMP, DATE -> TimeText.isUsual(text) ? text : readTime(text, column, unit);
      case TIME -> readTime(text, column, unit);
      case JSON -> readsChanges() ? readJson(text) : text;
      default -> column.isNumeric() ? readNumeral(text, column) : text;
    };
  }

  private @Nullable Object readTime(String text, Type column, @Nullable EpochUnit unit) {
    if (text.isBlank()) {
      return null;
    } else if (text.indexOf(':') < 0 && TimeNumbers.isCount(text, unit)) {
      return readNumber(new BigDecimal(text), column, unit);
    }
    return column.kind() == Type.Kind.TIME ? TimeText.timeOfDay(text) : TimeText.moment(text);
  }

  /** Parses text for a JSON column, since without schemas a database's JSON arrives as text. */
  private Object readJson(String text) {
    String start = text.stripLeading();
    try {
      return form == Form.ENVELOPE || start.startsWith("{") || start.startsWith("[")
          ? ValueJson.parse(text)
          : text;
    } catch (HaliteException notJson) {
      return text;
    }
  }

  private @Nullable Object readNumeral(String text, Type column) {
    if (text.isBlank()) {
      return null;
    } else if (text.equals("POSITIVE_INFINITY") || text.equals("NEGATIVE_INFINITY")) {
      return text.startsWith("P") ? Double.POSITIVE_INFINITY : Double.NEGATIVE_INFINITY;
    } else if ((readsChanges() || text.endsWith("=")) && looksLikeBytes(text, column)) {
      throw ErrorCode.INVALID_VALUE.error(
          "'%.60s' does not fit %s. Use a number. If it is a decimal in base64, whose scale is in"
              + " no schema, set decimal.handling.mode=string in Debezium, or schemas.enable=true"
              + " in its converter.",
          text, column);
    } else if (column.kind() != Type.Kind.DECIMAL || text.length() > LONGEST_NUMBER) {
      return text;
    }
    int point = text.indexOf('.');
    try {
      return point < 0 || text.length() - point - 1 <= column.scale()
          ? text
          : FloatingPointNoise.remove(new BigDecimal(text), column.scale());
    } catch (NumberFormatException notNumber) {
      return text;
    }
  }

  /**
   * Whether text may be a decimal in base64. Base64 such as {@code +123}, {@code 1e10} or {@code
   * 0042} would also parse as a number. A word for an integer column does not count: it is refused
   * anyway, and is seldom a decimal.
   */
  private static boolean looksLikeBytes(String text, Type column) {
    return Decimals.isBase64(text)
        && !(column.isInteger() && text.chars().allMatch(Character::isLetter))
        && !PLAIN_INTEGER.matcher(text).matches()
        && !text.equalsIgnoreCase("infinity");
  }

  /** Recognises Debezium's variable-scale decimals and its geometries by their fields. */
  private static Object readObject(ObjectFields object, Type column) {
    if (column.isNumeric() && Decimals.isVariableScale(object)) {
      return Decimals.ofVariableScale(object);
    }
    Object geometry = column.kind() == Type.Kind.VARBINARY ? object.get("wkb") : null;
    return geometry != null && object.positionOf("srid") >= 0 ? geometry : object;
  }
}
