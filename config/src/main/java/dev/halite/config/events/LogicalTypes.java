package dev.halite.config.events;

import static java.time.temporal.ChronoUnit.DAYS;
import static java.time.temporal.ChronoUnit.MICROS;
import static java.time.temporal.ChronoUnit.MILLIS;
import static java.time.temporal.ChronoUnit.NANOS;
import static java.util.Map.entry;
import static java.util.Objects.requireNonNullElse;

import dev.halite.config.errors.ErrorCode;
import dev.halite.config.values.Binary;
import dev.halite.config.values.Type;
import dev.halite.config.values.ValueJson;
import java.math.BigDecimal;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The one mapping of Avro's, Kafka Connect's and Debezium's types. A name that is not listed here
 * means what its underlying type does: Debezium's Uuid, Enum, EnumSet, Interval, Xml and Ltree are
 * text, its Year and MicroDuration are integers, and its geometries and vectors are JSON.
 */
public final class LogicalTypes {
  private static final String CONNECT_DECIMAL = "org.apache.kafka.connect.data.Decimal";
  private static final int UUID_BYTES = 16;

  /** Keyed by the type names of Avro, of Connect's JSON, and of Connect's constants. */
  private static final Map<String, Type> PRIMITIVES =
      Map.ofEntries(
          entry("boolean", Type.BOOLEAN),
          entry("int8", Type.TINYINT),
          entry("int16", Type.SMALLINT),
          entry("int32", Type.INT),
          entry("int", Type.INT),
          entry("int64", Type.BIGINT),
          entry("long", Type.BIGINT),
          entry("float", Type.FLOAT),
          entry("float32", Type.FLOAT),
          entry("double", Type.DOUBLE),
          entry("float64", Type.DOUBLE),
          entry("string", Type.VARCHAR),
          entry("enum", Type.VARCHAR),
          entry("bytes", Type.VARBINARY),
          entry("fixed", Type.VARBINARY));

  private static final Map<String, LogicalType> NAMED =
      Map.ofEntries(
          entry("date", ofEpoch(Type.DATE, DAYS)),
          entry("time-millis", ofEpoch(Type.TIME, MILLIS)),
          entry("time-micros", ofEpoch(Type.TIME, MICROS)),
          entry("timestamp-millis", ofEpoch(Type.TIMESTAMP, MILLIS)),
          entry("timestamp-micros", ofEpoch(Type.TIMESTAMP, MICROS)),
          entry("timestamp-nanos", ofEpoch(Type.TIMESTAMP, NANOS)),
          entry("local-timestamp-millis", ofEpoch(Type.TIMESTAMP, MILLIS)),
          entry("local-timestamp-micros", ofEpoch(Type.TIMESTAMP, MICROS)),
          entry("local-timestamp-nanos", ofEpoch(Type.TIMESTAMP, NANOS)),
          entry("uuid", ofBytes(Type.VARCHAR, LogicalTypes::uuid)),
          entry("big-decimal", ofBytes(Decimals.OF_ANY_SCALE, LogicalTypes::bigDecimal)),
          entry("org.apache.kafka.connect.data.Date", ofEpoch(Type.DATE, DAYS)),
          entry("org.apache.kafka.connect.data.Time", ofEpoch(Type.TIME, MILLIS)),
          entry("org.apache.kafka.connect.data.Timestamp", ofEpoch(Type.TIMESTAMP, MILLIS)),
          entry("io.debezium.time.Date", ofEpoch(Type.DATE, DAYS)),
          entry("io.debezium.time.Time", ofEpoch(Type.TIME, MILLIS)),
          entry("io.debezium.time.MicroTime", ofEpoch(Type.TIME, MICROS)),
          entry("io.debezium.time.NanoTime", ofEpoch(Type.TIME, NANOS)),
          entry("io.debezium.time.Timestamp", ofEpoch(Type.TIMESTAMP, MILLIS)),
          entry("io.debezium.time.MicroTimestamp", ofEpoch(Type.TIMESTAMP, MICROS)),
          entry("io.debezium.time.NanoTimestamp", ofEpoch(Type.TIMESTAMP, NANOS)),
          entry("io.debezium.time.ZonedTimestamp", ofText(Type.TIMESTAMP, TimeText::moment)),
          entry("io.debezium.time.IsoTimestamp", ofText(Type.TIMESTAMP, TimeText::moment)),
          entry("io.debezium.time.IsoDate", ofText(Type.DATE, TimeText::moment)),
          entry("io.debezium.time.ZonedTime", ofText(Type.TIME, TimeText::timeOfDay)),
          entry("io.debezium.time.IsoTime", ofText(Type.TIME, TimeText::timeOfDay)),
          entry("io.debezium.data.Json", ofText(Type.JSON, ValueJson::parse)),
          entry("io.debezium.data.Bits", ofBytes(Type.VARBINARY, BitString::new)),
          entry(
              "io.debezium.data.VariableScaleDecimal",
              new LogicalType(
                  Decimals.OF_ANY_SCALE,
                  node ->
                      node instanceof ObjectFields parts
                          ? Decimals.ofVariableScale(parts)
                          : node)));

  private LogicalTypes() {}

  /**
   * The meaning of a Connect schema.
   *
   * @param type such as {@code int32} or {@code struct}
   */
  public static LogicalType ofConnect(String type, @Nullable String name, Map<?, ?> parameters) {
    if (CONNECT_DECIMAL.equals(name)) {
      return decimal(parameters.get("connect.decimal.precision"), parameters.get("scale"));
    }
    LogicalType named = name == null ? null : NAMED.get(name);
    return named != null ? named : new LogicalType(PRIMITIVES.getOrDefault(type, Type.JSON), null);
  }

  /**
   * The meaning of an Avro schema: by Avro's logical type, else by the properties that Connect's
   * converter adds.
   *
   * @param type such as {@code long} or {@code record}
   */
  public static LogicalType ofAvro(String type, String fullName, Map<String, ?> properties) {
    Object logical = properties.get("logicalType");
    LogicalType named = logical == null ? null : NAMED.get(logical.toString());
    if ("decimal".equals(logical) && isBytes(type)) {
      return decimal(properties.get("precision"), properties.get("scale"));
    } else if (named != null && annotates(named, type)) {
      return named;
    }
    String recordName = type.equals("record") && fullName.contains(".") ? fullName : null;
    return ofConnect(
        properties.get("connect.type") instanceof String narrower ? narrower : type,
        properties.get("connect.name") instanceof String name ? name : recordName,
        properties.get("connect.parameters") instanceof Map<?, ?> given ? given : Map.of());
  }

  /** Avro ignores a logical type on a type that it is not defined for. */
  private static boolean annotates(LogicalType logical, String type) {
    return switch (logical.column().kind()) {
      case DATE, TIME, TIMESTAMP -> type.equals("int") || type.equals("long");
      default -> isBytes(type);
    };
  }

  private static boolean isBytes(String avroType) {
    return avroType.equals("bytes") || avroType.equals("fixed");
  }

  private static LogicalType decimal(@Nullable Object precision, @Nullable Object scale) {
    int digitsAfter = digits(scale);
    return ofBytes(
        Decimals.column(digits(precision), digitsAfter),
        bytes -> Decimals.of(bytes.bytes(), digitsAfter));
  }

  private static int digits(@Nullable Object parameter) {
    try {
      return parameter == null ? 0 : Integer.parseInt(parameter.toString());
    } catch (NumberFormatException malformed) {
      throw ErrorCode.INVALID_VALUE.error(
          "The schema gives a decimal '%.40s' digits. Correct its precision and scale.", parameter);
    }
  }

  private static LogicalType ofEpoch(Type column, ChronoUnit unit) {
    boolean ofDay = column.equals(Type.TIME);
    return new LogicalType(
        column, node -> node instanceof Long count ? new EpochTime(count, unit, ofDay) : node);
  }

  private static LogicalType ofText(Type column, Function<String, @Nullable Object> parser) {
    return unlessPlaceholder(
        column,
        node -> node instanceof String text ? requireNonNullElse(parser.apply(text), text) : node);
  }

  private static LogicalType ofBytes(Type column, Function<Binary, Object> parser) {
    return unlessPlaceholder(
        column, node -> node instanceof Binary bytes ? parser.apply(bytes) : node);
  }

  private static LogicalType unlessPlaceholder(Type column, UnaryOperator<Object> conversion) {
    return new LogicalType(column, node -> UnchangedValue.is(node) ? node : conversion.apply(node));
  }

  private static Object uuid(Binary binary) {
    ByteBuffer bytes = ByteBuffer.wrap(binary.bytes());
    return bytes.remaining() == UUID_BYTES
        ? new UUID(bytes.getLong(), bytes.getLong()).toString()
        : binary;
  }

  /** Decodes Avro's big-decimal: the byte count, the unscaled bytes, and then the scale. */
  private static BigDecimal bigDecimal(Binary binary) {
    ByteBuffer bytes = ByteBuffer.wrap(binary.bytes());
    try {
      int length = zigzag(bytes);
      if (length < 0 || length > bytes.remaining()) {
        throw new BufferUnderflowException();
      }
      byte[] unscaled = new byte[length];
      bytes.get(unscaled);
      return Decimals.of(unscaled, zigzag(bytes));
    } catch (BufferUnderflowException cutOff) {
      throw ErrorCode.INVALID_VALUE.error("A big-decimal is cut off. Check its producer.");
    }
  }

  private static int zigzag(ByteBuffer bytes) {
    int value = 0;
    byte next = -1;
    for (int shift = 0; next < 0 && shift < Integer.SIZE; shift += 7) {
      next = bytes.get();
      value |= (next & 0x7F) << shift;
    }
    return (value >>> 1) ^ -(value & 1);
  }
}
