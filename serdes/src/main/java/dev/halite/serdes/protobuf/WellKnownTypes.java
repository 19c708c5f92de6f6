package dev.halite.serdes.protobuf;

import static java.util.Objects.requireNonNullElse;

import com.google.common.primitives.Ints;
import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Descriptors.FieldDescriptor;
import dev.halite.config.errors.ErrorCode;
import dev.halite.config.events.Decimals;
import dev.halite.config.events.ObjectFields;
import dev.halite.config.values.Binary;
import dev.halite.config.values.Times;
import dev.halite.config.values.Type;
import dev.halite.serdes.events.TreeBudget;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The messages that stand for one value: Google's well-known types, its dates and times of day, and
 * Confluent's decimal.
 */
final class WellKnownTypes {
  /**
   * Turns a message's fields into its value. It returns them as they are if they are not the
   * expected ones.
   */
  interface Conversion {
    @Nullable Object apply(ObjectFields fields, TreeBudget budget);
  }

  private record Meaning(Type column, Conversion conversion) {}

  private static final String DECIMAL = "confluent.type.Decimal";
  private static final long NANOS_A_SECOND = 1_000_000_000;
  private static final long FIRST_SECOND = Instant.parse("0001-01-01T00:00:00Z").getEpochSecond();
  private static final long LAST_SECOND = Instant.parse("9999-12-31T23:59:59Z").getEpochSecond();

  /** Doubles below this magnitude hold every integer. */
  private static final double EXACT_INTEGERS = 0x1p53;

  private static final Map<String, Meaning> BY_NAME =
      Map.ofEntries(
          google("Timestamp", Type.TIMESTAMP, WellKnownTypes::timestamp),
          google("Duration", Type.decimal(21, 9), WellKnownTypes::seconds),
          google("FieldMask", Type.VARCHAR, WellKnownTypes::paths),
          google("Value", Type.JSON, WellKnownTypes::jsonValue),
          wrapper("Struct", Type.JSON),
          wrapper("ListValue", Type.JSON),
          wrapper("DoubleValue", Type.DOUBLE),
          wrapper("FloatValue", Type.FLOAT),
          wrapper("Int64Value", Type.BIGINT),
          wrapper("UInt64Value", Scalars.UNSIGNED_LONG),
          wrapper("Int32Value", Type.INT),
          wrapper("UInt32Value", Type.BIGINT),
          wrapper("BoolValue", Type.BOOLEAN),
          wrapper("StringValue", Type.VARCHAR),
          wrapper("BytesValue", Type.VARBINARY),
          Map.entry("google.type.Date", new Meaning(Type.DATE, WellKnownTypes::date)),
          Map.entry("google.type.TimeOfDay", new Meaning(Type.TIME, WellKnownTypes::timeOfDay)),
          Map.entry(DECIMAL, new Meaning(Decimals.OF_ANY_SCALE, WellKnownTypes::decimal)));

  private WellKnownTypes() {}

  private static Map.Entry<String, Meaning> google(
      String name, Type column, Conversion conversion) {
    return Map.entry("google.protobuf." + name, new Meaning(column, conversion));
  }

  private static Map.Entry<String, Meaning> wrapper(String name, Type column) {
    return google(name, column, (fields, budget) -> fields.size() == 1 ? fields.value(0) : fields);
  }

  /** Returns null for an ordinary message. */
  static @Nullable Conversion conversionOf(Descriptor message) {
    Meaning meaning = BY_NAME.get(message.getFullName());
    return meaning == null ? null : meaning.conversion();
  }

  /** The column for a field that holds one message. */
  static Type columnOf(FieldDescriptor field) {
    String name = field.getMessageType().getFullName();
    Map<String, String> params = name.equals(DECIMAL) ? FieldMeta.of(field) : Map.of();
    Integer scale = Ints.tryParse(params.getOrDefault("scale", ""));
    if (scale != null) {
      String precision =
          params.getOrDefault("precision", params.getOrDefault("connect.decimal.precision", ""));
      return Decimals.column(requireNonNullElse(Ints.tryParse(precision), 0), scale);
    }
    Meaning meaning = BY_NAME.get(name);
    return meaning == null ? Type.JSON : meaning.column();
  }

  private static Object timestamp(ObjectFields fields, TreeBudget budget) {
    if (!(fields.get("seconds") instanceof Long seconds
        && fields.get("nanos") instanceof Long nanos)) {
      return fields;
    } else if (seconds < FIRST_SECOND
        || seconds > LAST_SECOND
        || Math.abs(nanos) >= NANOS_A_SECOND) {
      throw ErrorCode.INVALID_VALUE.error(
          "A Timestamp of %d seconds and %d nanoseconds is not in the years 1 to 9999. Check its"
              + " producer.",
          seconds, nanos);
    }
    return Instant.ofEpochSecond(seconds, Math.floorDiv(nanos, 1000) * 1000);
  }

  private static Object seconds(ObjectFields fields, TreeBudget budget) {
    if (fields.get("seconds") instanceof Long seconds
        && fields.get("nanos") instanceof Long nanos) {
      return nanos == 0
          ? BigDecimal.valueOf(seconds)
          : BigDecimal.valueOf(seconds).add(BigDecimal.valueOf(nanos, 9)).stripTrailingZeros();
    }
    return fields;
  }

  private static Object paths(ObjectFields fields, TreeBudget budget) {
    return fields.get("paths") instanceof List<?> paths
        ? paths.stream().map(String::valueOf).collect(Collectors.joining(","))
        : fields;
  }

  private static @Nullable Object jsonValue(ObjectFields fields, TreeBudget budget) {
    for (int i = 0; i < fields.size(); i++) {
      Object value = fields.value(i);
      if (value instanceof Double number
          && number == Math.rint(number)
          && Math.abs(number) < EXACT_INTEGERS) {
        return number.longValue();
      } else if (value != null && !fields.name(i).equals("null_value")) {
        return value;
      }
    }
    return null;
  }

  /**
   * A date may lack its year or its day. It is then text with zeros, which only a VARCHAR takes.
   */
  private static @Nullable Object date(ObjectFields fields, TreeBudget budget) {
    if (!(fields.get("year") instanceof Long year
        && fields.get("month") instanceof Long month
        && fields.get("day") instanceof Long day)) {
      return fields;
    } else if (year == 0 && month == 0 && day == 0) {
      return null;
    } else if (year == 0 || day == 0) {
      return String.format(Locale.ROOT, "%04d-%02d-%02d", year, month, day);
    }
    try {
      return LocalDate.of(year.intValue(), month.intValue(), day.intValue());
    } catch (DateTimeException impossible) {
      throw ErrorCode.INVALID_VALUE.error(
          "The Date %d-%d-%d does not exist. Check its producer.", year, month, day);
    }
  }

  private static Object timeOfDay(ObjectFields fields, TreeBudget budget) {
    if (!(fields.get("hours") instanceof Long hours
        && fields.get("minutes") instanceof Long minutes
        && fields.get("seconds") instanceof Long seconds
        && fields.get("nanos") instanceof Long nanos)) {
      return fields;
    } else if (hours == 24 && minutes == 0 && seconds == 0 && nanos == 0) {
      return Times.END_OF_DAY;
    }
    try {
      return LocalTime.of(
              hours.intValue(), minutes.intValue(), seconds.intValue(), nanos.intValue())
          .truncatedTo(ChronoUnit.MICROS);
    } catch (DateTimeException impossible) {
      throw ErrorCode.INVALID_VALUE.error(
          "The TimeOfDay %d:%d:%d and %d nanoseconds does not exist. Check its producer.",
          hours, minutes, seconds, nanos);
    }
  }

  private static Object decimal(ObjectFields fields, TreeBudget budget) {
    if (!(fields.get("value") instanceof Binary unscaled
        && fields.get("scale") instanceof Long scale)) {
      return fields;
    }
    budget.claim(TreeBudget.logicalValueBytes(scale.intValue()));
    return Decimals.of(
        unscaled.bytes().length == 0 ? new byte[1] : unscaled.bytes(), scale.intValue());
  }
}
