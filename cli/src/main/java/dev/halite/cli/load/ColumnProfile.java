package dev.halite.cli.load;

import dev.halite.cli.files.FileValue;
import dev.halite.cli.spelling.CurrencyAmount;
import dev.halite.cli.spelling.DateOrder;
import dev.halite.cli.spelling.Dates;
import dev.halite.cli.spelling.DecimalMark;
import dev.halite.cli.spelling.Numbers;
import dev.halite.cli.spelling.Spellings;
import dev.halite.cli.spelling.TimeOfDay;
import dev.halite.config.values.Times;
import dev.halite.connectors.tables.ColumnType;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.temporal.ChronoField;
import java.time.temporal.Temporal;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Summarises a column's values in constant space, and infers a type that holds them all. */
final class ColumnProfile {
  private enum Shape {
    BOOLEAN,
    NUMBER,
    NON_FINITE,
    /** The word infinity, which may be a number or a date. */
    INFINITY,
    DATE,
    TIME,
    TIMESTAMP,
    TEXT,
    STRUCTURE
  }

  private final Spellings spellings;
  private final Set<Shape> shapes = EnumSet.noneOf(Shape.class);
  private final Set<FileValue.Kind> kinds = EnumSet.noneOf(FileValue.Kind.class);
  private final Set<Optional<ColumnType>> declared = new HashSet<>();
  private final Map<DecimalMark, NumberRange> ranges = new EnumMap<>(DecimalMark.class);
  private final SpellingCandidates<DecimalMark> marks;
  private final SpellingCandidates<DateOrder> orders;
  private final Outliers outliers = new Outliers();

  /** Holds at most two, which is enough to tell that the column mixes currencies. */
  private final Set<String> currencies = new TreeSet<>();

  private @Nullable String firstAmount;

  /** Whether an amount may be meant as text: it is a JSON string, or its currency is letters. */
  private boolean amountsInDoubt;

  ColumnProfile(Spellings spellings) {
    this.spellings = spellings;
    this.marks = new SpellingCandidates<>(spellings.marks());
    this.orders = new SpellingCandidates<>(spellings.orders());
  }

  /** Records the type that a file declares for this column, or null if it declares none. */
  void declare(@Nullable ColumnType type) {
    declared.add(Optional.ofNullable(type));
  }

  void observe(FileValue value, Supplier<String> position) {
    if (value.isNull() || (value.kind() == FileValue.Kind.CELL && value.text().isBlank())) {
      return;
    }
    if (value.isText() && spellings.nulls().contains(value.text().strip())) {
      return;
    }
    kinds.add(value.kind());
    Shape shape =
        switch (value.kind()) {
          case CELL -> observeCell(value.text().strip(), position);
          case STRING -> observeString(value.text(), true, position);
          case NUMBER -> observeTypedNumber(value.text());
          case BOOLEAN -> Shape.BOOLEAN;
          default -> Shape.STRUCTURE;
        };
    shapes.add(shape);
    if (shape == Shape.TEXT) {
      outliers.addText(value.text(), position);
    } else {
      outliers.addTyped();
    }
  }

  /** A note for the user if the inferred type may be unexpected, with the flag that changes it. */
  Optional<String> noteOn(String column, ColumnType type) {
    if (isDeclared()) {
      return Optional.empty();
    } else if (type.equals(ColumnType.VARCHAR) || type.equals(ColumnType.JSON)) {
      String name = type.equals(ColumnType.JSON) ? "JSON" : "text";
      return whyUntyped(column)
          .map(why -> "Column %s is %s because %s".formatted(column, name, why));
    }
    return currencies.stream()
        .findFirst()
        .map(
            currency ->
                "Column %s holds amounts in %s, and loads without that sign. --type %1$s=VARCHAR keeps it."
                    .formatted(column, currency));
  }

  private Optional<String> whyUntyped(String column) {
    if (shapes.isEmpty()) {
      return Optional.of("it has no values. See --type.");
    } else if (shapes.contains(Shape.STRUCTURE) || !outliers.areMinority()) {
      return Optional.empty();
    } else if (shapes.contains(Shape.TEXT)) {
      return outliers.cause();
    } else if (currencies.size() > 1) {
      return Optional.of("it mixes the currencies " + String.join(" and ", currencies) + ".");
    } else if (isNumeric()) {
      ColumnType asNumbers = numberType(marks.possible().iterator().next());
      return Optional.ofNullable(firstAmount)
          .filter(unused -> asNumbers.kind() == ColumnType.Kind.NUMBER)
          .map(
              amount ->
                  "of values such as %s. --type '%s=%s' loads them as numbers."
                      .formatted(amount, column, asNumbers.sql()));
    }
    return only(Shape.NON_FINITE, Shape.INFINITY)
        ? Optional.empty()
        : Optional.of("it mixes kinds of value, or spellings of one kind. See --type.");
  }

  private boolean isDeclared() {
    return declared.size() == 1 && declared.iterator().next().isPresent();
  }

  SpellingCandidates<DecimalMark> marks() {
    return marks;
  }

  SpellingCandidates<DateOrder> orders() {
    return orders;
  }

  /** Whether every value is a number in one spelling. */
  boolean isNumeric() {
    return shapes.contains(Shape.NUMBER)
        && only(Shape.NUMBER, Shape.NON_FINITE, Shape.INFINITY)
        && !marks.possible().isEmpty();
  }

  /** Whether every value is a date, with or without a time, in one spelling. */
  boolean isDated() {
    return only(Shape.DATE, Shape.TIMESTAMP, Shape.INFINITY)
        && !only(Shape.INFINITY)
        && !orders.possible().isEmpty();
  }

  /** The declared type, or else the inferred one. {@code mark} is called only for numbers. */
  ColumnType type(boolean key, Supplier<DecimalMark> mark) {
    if (isDeclared()) {
      return declared.iterator().next().orElseThrow();
    }
    if (isNumeric() && !amountsInDoubt && currencies.size() <= (key ? 0 : 1)) {
      NumberRange range = Objects.requireNonNull(ranges.get(mark.get()));
      return key && range.mixesScales() && kinds.contains(FileValue.Kind.CELL)
          ? ColumnType.VARCHAR
          : numberType(mark.get());
    }
    if (isDated()) {
      return only(Shape.DATE, Shape.INFINITY) ? ColumnType.DATE : ColumnType.TIMESTAMP;
    }
    if (only(Shape.BOOLEAN) || only(Shape.TIME)) {
      return only(Shape.TIME) ? ColumnType.TIME : ColumnType.BOOLEAN;
    }
    boolean needsJson =
        !kinds.contains(FileValue.Kind.CELL)
            && (kinds.size() > 1 || shapes.contains(Shape.STRUCTURE));
    return needsJson && !key ? ColumnType.JSON : ColumnType.VARCHAR;
  }

  private ColumnType numberType(DecimalMark mark) {
    return range(mark).type(!only(Shape.NUMBER));
  }

  private boolean only(Shape first, Shape... others) {
    return !shapes.isEmpty() && EnumSet.of(first, others).containsAll(shapes);
  }

  private Shape observeCell(String text, Supplier<String> position) {
    if (observeNumber(text, text, position)) {
      return Numbers.looksLikeCode(text) ? Shape.TEXT : Shape.NUMBER;
    }
    return text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false")
        ? Shape.BOOLEAN
        : observeString(text, false, position);
  }

  /** Records {@code number}, which is all or part of the text; returns whether it parses. */
  private boolean observeNumber(String text, String number, Supplier<String> position) {
    Map<DecimalMark, String> readings = Numbers.readings(number, spellings.marks());
    if (!readings.isEmpty()) {
      marks.observe(text, readings, position);
      readings.forEach((mark, reading) -> range(mark).add(new BigDecimal(reading)));
    }
    return !readings.isEmpty();
  }

  /** Whether the text is a number with a currency, or a JSON string that holds a bare one. */
  private boolean observeAmount(String text, boolean typedAsText, Supplier<String> position) {
    CurrencyAmount amount = CurrencyAmount.parse(text.strip());
    if ((amount == null && !Numbers.isPlain(text))
        || !observeNumber(text, amount == null ? text : amount.number(), position)) {
      return false;
    }
    if (amount != null && currencies.size() < 2) {
      currencies.add(amount.currency());
    }
    firstAmount = firstAmount != null ? firstAmount : Outliers.shown(text, position);
    amountsInDoubt |= typedAsText || amount == null || !amount.hasSign();
    return true;
  }

  private Shape observeString(String text, boolean typedAsText, Supplier<String> position) {
    Map<DateOrder, Temporal> dates = Dates.readings(text, spellings.orders());
    if (!dates.isEmpty()) {
      orders.observe(text, dates, position);
      return dates.values().iterator().next() instanceof Instant instant
          ? unlessFinerThanMicros(Shape.TIMESTAMP, instant)
          : Shape.DATE;
    }
    // Without its seconds, a time could as well be a score or a duration.
    boolean hasSeconds = text.indexOf(':') != text.lastIndexOf(':');
    TimeOfDay time = hasSeconds ? TimeOfDay.parse(text) : null;
    if (time != null && time.offset() == null) {
      return unlessFinerThanMicros(Shape.TIME, time.time());
    } else if (hasSeconds && Times.spellsEndOfDay(text)) {
      return Shape.TIME;
    } else if (Times.spelledInfinitySign(text) != 0) {
      return Shape.INFINITY;
    } else if (observeAmount(text, typedAsText, position)) {
      return Shape.NUMBER;
    }
    return Numbers.nonFinite(text) == null ? Shape.TEXT : Shape.NON_FINITE;
  }

  private Shape observeTypedNumber(String json) {
    try {
      BigDecimal number = new BigDecimal(json);
      spellings.marks().forEach(mark -> range(mark).add(number));
      return Shape.NUMBER;
    } catch (NumberFormatException exponentTooLarge) {
      return Shape.TEXT;
    }
  }

  private NumberRange range(DecimalMark mark) {
    return ranges.computeIfAbsent(mark, unused -> new NumberRange());
  }

  private static Shape unlessFinerThanMicros(Shape shape, Temporal time) {
    return time.get(ChronoField.NANO_OF_SECOND) % 1000 == 0 ? shape : Shape.TEXT;
  }
}
