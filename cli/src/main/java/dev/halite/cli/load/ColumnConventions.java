package dev.halite.cli.load;

import dev.halite.cli.files.InputFile;
import dev.halite.cli.spelling.DateOrder;
import dev.halite.cli.spelling.DecimalMark;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Decides a column's decimal mark and date order: from its own values, or else from the other
 * columns'. If both are ambiguous, it throws a {@link LoadException} that names the flag to use.
 */
final class ColumnConventions {
  private final Map<String, ColumnProfile> profiles;
  private final List<InputFile> files;
  private final Map<String, DecimalMark> marks = new HashMap<>();
  private final Map<String, DateOrder> orders = new HashMap<>();

  ColumnConventions(Map<String, ColumnProfile> profiles, List<InputFile> files) {
    this.profiles = profiles;
    this.files = files;
  }

  DecimalMark mark(String column) {
    return marks.computeIfAbsent(column, this::settleMark);
  }

  DateOrder order(String column) {
    return orders.computeIfAbsent(column, this::settleOrder);
  }

  private DecimalMark settleMark(String column) {
    SpellingCandidates<DecimalMark> own = profile(column).marks();
    Set<DecimalMark> possible = own.possible();
    SpellingCandidates.Ambiguity ambiguity = own.ambiguity();
    if (possible.size() == 1 || ambiguity == null) {
      return possible.stream().findFirst().orElse(DecimalMark.POINT);
    }
    profiles.values().stream()
        .filter(ColumnProfile::isNumeric)
        .forEach(other -> possible.retainAll(other.marks().possible()));
    // Programs write 1.234 with a decimal point, unless semicolons suggest a spreadsheet from a
    // locale with decimal commas. So a quoted "1,5" elsewhere in a comma-separated file is too
    // little evidence to read 1.234 as 1234.
    boolean withPoint = ambiguity.text().contains(".");
    if (withPoint && possible.size() == 2 && !anyDelimitedBy(';')) {
      return DecimalMark.POINT;
    }
    if (possible.size() == 1
        && !(withPoint && possible.contains(DecimalMark.COMMA) && anyDelimitedBy(','))) {
      return possible.iterator().next();
    }
    throw ambiguous(
        column,
        ambiguity,
        "has either a fraction or thousands",
        "--decimal-mark",
        EnumSet.allOf(DecimalMark.class));
  }

  private DateOrder settleOrder(String column) {
    SpellingCandidates<DateOrder> own = profile(column).orders();
    Set<DateOrder> possible = own.possible();
    SpellingCandidates.Ambiguity ambiguity = own.ambiguity();
    if (possible.size() == 1 || ambiguity == null) {
      return possible.stream().findFirst().orElse(DateOrder.YMD);
    }
    profiles.values().stream()
        .filter(ColumnProfile::isDated)
        .forEach(other -> possible.retainAll(other.orders().possible()));
    if (possible.size() == 1) {
      return possible.iterator().next();
    }
    throw ambiguous(
        column,
        ambiguity,
        "is a date in more than one order",
        "--date-order",
        possible.isEmpty() ? EnumSet.of(DateOrder.DMY, DateOrder.MDY) : possible);
  }

  private ColumnProfile profile(String column) {
    return Objects.requireNonNull(profiles.get(column));
  }

  private boolean anyDelimitedBy(char delimiter) {
    return files.stream().anyMatch(file -> file.isDelimitedBy(delimiter));
  }

  private static LoadException ambiguous(
      String column,
      SpellingCandidates.Ambiguity ambiguity,
      String cause,
      String flag,
      Set<? extends Enum<?>> choices) {
    String remedies =
        choices.stream()
            .map(choice -> flag + " " + choice.name().toLowerCase(Locale.ROOT))
            .collect(Collectors.joining(" or "));
    return new LoadException(
        "%s: '%s' in column %s %s, and the other values do not settle it. Say %s."
            .formatted(ambiguity.position(), ambiguity.text(), column, cause, remedies));
  }
}
