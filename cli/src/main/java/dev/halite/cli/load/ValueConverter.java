package dev.halite.cli.load;

import dev.halite.cli.files.FileValue;
import dev.halite.cli.files.JsonValues;
import dev.halite.cli.spelling.CurrencyAmount;
import dev.halite.cli.spelling.DateOrder;
import dev.halite.cli.spelling.Dates;
import dev.halite.cli.spelling.DecimalMark;
import dev.halite.cli.spelling.FileEpochUnit;
import dev.halite.cli.spelling.NullWords;
import dev.halite.cli.spelling.Numbers;
import dev.halite.cli.spelling.Spellings;
import dev.halite.cli.spelling.TimeOfDay;
import dev.halite.config.errors.HaliteException;
import dev.halite.config.events.EventValueReader;
import dev.halite.config.events.EventValueReader.Form;
import dev.halite.config.events.EventValueReader.Route;
import dev.halite.config.events.LogicalValue;
import dev.halite.config.values.Times;
import dev.halite.config.values.Type;
import dev.halite.connectors.tables.ColumnType;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.Temporal;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Rewrites a file's value in the form that the server reads for its column's type. The server
 * validates the value, so text that cannot be parsed here is sent unchanged.
 */
final class ValueConverter {
  private static final long SECONDS_A_DAY = 86_400;
  private static final EventValueReader READER = new EventValueReader(Route.LOAD, Form.PLAIN);

  private final Spellings spellings;
  private final Supplier<ColumnConventions> conventions;
  private final Map<String, String> currencies = new HashMap<>();

  /** {@code conventions} is called only for an ambiguous value. */
  ValueConverter(Spellings spellings, Supplier<ColumnConventions> conventions) {
    this.spellings = spellings;
    this.conventions = conventions;
  }

  FileValue convert(FileValue value, String column, ColumnType.Kind type) throws RejectedRow {
    if (value.isNull()) {
      return value;
    }
    if (value.logical() != null) {
      return declared(value.logical(), column, type);
    }
    if (type == ColumnType.Kind.BINARY) {
      return value;
    }
    if (type == ColumnType.Kind.TEXT) {
      return value.isText() ? value : FileValue.string(value.text());
    }
    boolean mayBeWord =
        value.isText() && type != ColumnType.Kind.JSON && type != ColumnType.Kind.FAMILY;
    if (mayBeWord && spellings.nulls().contains(value.text().strip())) {
      return FileValue.NULL;
    }
    if (mayBeWord && NullWords.contains(value.text())) {
      throw new RejectedRow(
          "Column %s has '%s', which is no %s. If it stands for a missing value, say --null '%2$s'."
              .formatted(column, value.text().strip(), type.name().toLowerCase(Locale.ROOT)));
    }
    if (type == ColumnType.Kind.TIMESTAMP && value.isText() && Dates.isIsoInUtc(value.text())) {
      return value;
    }
    if (type == ColumnType.Kind.DATE || type == ColumnType.Kind.TIMESTAMP) {
      return moment(value, column, type);
    }
    if (type == ColumnType.Kind.NUMBER && value.isText() && !Numbers.isPlain(value.text())) {
      CurrencyAmount amount = CurrencyAmount.parse(value.text().strip());
      if (amount != null) {
        return withoutCurrency(amount, column);
      }
    }
    if (type == ColumnType.Kind.TIME) {
      return time(value, column);
    }
    if (value.kind() != FileValue.Kind.CELL) {
      String nonFinite =
          type == ColumnType.Kind.NUMBER && value.isText() ? Numbers.nonFinite(value.text()) : null;
      return nonFinite == null ? value : FileValue.string(nonFinite);
    }
    String text = value.text().strip();
    if (text.isEmpty()) {
      return FileValue.NULL;
    }
    return switch (type) {
      case NUMBER -> number(text, column);
      case BOOLEAN ->
          text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false")
              ? FileValue.bool(Boolean.parseBoolean(text))
              : FileValue.string(text);
      default -> json(text, column);
    };
  }

  private static FileValue declared(LogicalValue value, String column, ColumnType.Kind type)
      throws RejectedRow {
    try {
      return FileValue.of(
          value.valueFor(
              switch (type) {
                case NUMBER -> Type.BIGINT;
                case BOOLEAN -> Type.BOOLEAN;
                default -> Type.VARCHAR;
              }));
    } catch (HaliteException outOfRange) {
      throw new RejectedRow(outOfRange.about("Column " + column).getMessage());
    }
  }

  /** Strips the currency, and rejects a row whose currency differs from the column's first. */
  private FileValue withoutCurrency(CurrencyAmount amount, String column) throws RejectedRow {
    String first = currencies.computeIfAbsent(column, unused -> amount.currency());
    if (!first.equals(amount.currency())) {
      throw new RejectedRow(
          "Column %s has an amount in %s after one in %s, and a number keeps no currency. Load it into a VARCHAR column, as with --type %1$s=VARCHAR."
              .formatted(column, amount.currency(), first));
    }
    return number(amount.number(), column);
  }

  private FileValue number(String text, String column) {
    if (Numbers.isPlain(text) && spellings.marks().contains(DecimalMark.POINT)) {
      return FileValue.number(text);
    }
    Map<DecimalMark, String> readings = Numbers.readings(text, spellings.marks());
    if (readings.isEmpty()) {
      return FileValue.string(Objects.requireNonNullElse(Numbers.nonFinite(text), text));
    }
    String reading =
        SpellingCandidates.agree(readings)
            ? readings.values().iterator().next()
            : readings.get(conventions.get().mark(column));
    return reading == null ? FileValue.string(text) : FileValue.number(reading);
  }

  private FileValue moment(FileValue value, String column, ColumnType.Kind type)
      throws RejectedRow {
    String text = value.text().strip();
    if (text.isEmpty()) {
      return FileValue.NULL;
    }
    int infinity = Times.spelledInfinitySign(text);
    if (infinity != 0) {
      return FileValue.string(infinity > 0 ? "infinity" : "-infinity");
    }
    Temporal moment = value.isText() ? date(text, column) : null;
    if (moment == null) {
      return timeFromNumber(
          value, column, type == ColumnType.Kind.DATE ? Type.DATE : Type.TIMESTAMP);
    }
    if (moment instanceof Instant instant
        && type == ColumnType.Kind.DATE
        && instant.getEpochSecond() % SECONDS_A_DAY == 0
        && instant.getNano() == 0) {
      moment = LocalDate.ofInstant(instant, ZoneOffset.UTC);
    } else if (moment instanceof LocalDate date && type == ColumnType.Kind.TIMESTAMP) {
      moment = date.atStartOfDay().toInstant(ZoneOffset.UTC);
    }
    return FileValue.string(moment.toString());
  }

  private @Nullable Temporal date(String text, String column) {
    Map<DateOrder, Temporal> readings = Dates.readings(text, spellings.orders());
    if (readings.isEmpty()) {
      return null;
    }
    return SpellingCandidates.agree(readings)
        ? readings.values().iterator().next()
        : readings.get(conventions.get().order(column));
  }

  /**
   * Reads a number as a time, as a source would. Without {@code --epoch}, a number in a CSV file
   * must have too many digits to be a spreadsheet's day count.
   */
  private FileValue timeFromNumber(FileValue value, String column, Type type) throws RejectedRow {
    boolean cell = value.kind() == FileValue.Kind.CELL;
    FileValue amount = cell ? number(value.text().strip(), column) : value;
    FileEpochUnit epoch = spellings.epoch();
    try {
      Object node = value.text();
      if (amount.kind() == FileValue.Kind.NUMBER) {
        BigDecimal count = new BigDecimal(amount.text());
        if (epoch != null) {
          node = epoch.count(count, type.equals(Type.TIME));
        } else {
          node = cell ? amount.text() : count;
        }
      } else if (!value.isText()) {
        return value;
      }
      Object time = READER.read(node, type, epoch == null ? null : epoch.unit());
      if (amount.kind() == FileValue.Kind.NUMBER && !(time instanceof Temporal)) {
        throw notATime(amount, column);
      }
      return FileValue.of(time);
    } catch (ArithmeticException | NumberFormatException outOfRange) {
      throw notATime(amount, column);
    } catch (HaliteException unclear) {
      throw new RejectedRow(unclear.about("Column " + column).getMessage());
    }
  }

  private static RejectedRow notATime(FileValue amount, String column) {
    return new RejectedRow(
        "Column %s has the number %.40s for a date or a time. %s"
            .formatted(column, amount.text(), Route.LOAD.remedy()));
  }

  private FileValue time(FileValue value, String column) throws RejectedRow {
    TimeOfDay time = TimeOfDay.parse(value.text().strip());
    return time == null || time.offset() != null
        ? timeFromNumber(value, column, Type.TIME)
        : FileValue.string(DateTimeFormatter.ISO_LOCAL_TIME.format(time.time()));
  }

  private static FileValue json(String text, String column) throws RejectedRow {
    try {
      return JsonValues.parse(text);
    } catch (IOException e) {
      throw new RejectedRow(
          "Column %s takes JSON, and its field is not JSON. Text must stand in double quotes there."
              .formatted(column));
    }
  }
}
