package dev.halite.plan.templates;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Strings;
import dev.halite.config.errors.ErrorCode;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A template for times, such as {@code YYYY-MM-DD "at" HH24:MI}. Names are in English. */
public final class TimeTemplate {
  private static final Pattern TOKEN =
      Pattern.compile(
          "(FM|fm|TM|tm)?("
              + spellings()
              + ")(TH|th)?|FX|fx|FM|fm|\"((?:[^\"\\\\]++|\\\\.)*+)\"?|\\\\(\")|(.)",
          Pattern.DOTALL);

  private final String text;
  private final List<Token> tokens = new ArrayList<>();

  /**
   * A field as it is spelled, or without a field a literal text.
   *
   * @param trimmed whether FM suppresses the field's padding
   * @param ordinal the suffix {@code th} or {@code TH}, or else empty
   */
  record Token(@Nullable TimeField field, String text, boolean trimmed, String ordinal) {}

  private TimeTemplate(String text) {
    this.text = text;
  }

  public static TimeTemplate of(String text) {
    TimeTemplate template = new TimeTemplate(text);
    for (Matcher token = TOKEN.matcher(text); token.find(); ) {
      String spelled = token.group(2);
      if (spelled != null) {
        TimeField field =
            TimeField.valueOf(
                spelled.toUpperCase(Locale.ROOT).replaceFirst("[.,]", "_").replace(".", ""));
        boolean trimmed =
            token.group(1) != null && (field.isName() || token.group(1).equalsIgnoreCase("FM"));
        template.tokens.add(
            new Token(field, spelled, trimmed, Strings.nullToEmpty(token.group(3))));
      } else if (token.group().equalsIgnoreCase("FX")) {
        throw ErrorCode.INVALID_VALUE.error(
            "The template '%.60s' has FX, which is not supported. Leave it out.", text);
      } else {
        String literal =
            token.group(4) != null
                ? token.group(4).replaceAll("(?s)\\\\(.)", "$1")
                : Strings.nullToEmpty(token.group(5)) + Strings.nullToEmpty(token.group(6));
        literal
            .codePoints()
            .forEach(
                point ->
                    template.tokens.add(new Token(null, Character.toString(point), false, "")));
      }
    }
    return template;
  }

  /**
   * @param zone the name for the field TZ
   */
  public String format(LocalDateTime time, String zone) {
    StringBuilder result = new StringBuilder();
    for (Token token : tokens) {
      result.append(textOf(token, time, zone));
    }
    return result.toString();
  }

  /**
   * Formats whole days as DD, and the rest as a time of day. Without DD, HH24 counts all the hours.
   * Throws INVALID_VALUE for a field of the calendar.
   */
  public String format(Duration interval) {
    Duration length = interval.abs();
    LocalDateTime clock = LocalDate.EPOCH.atTime(LocalTime.MIDNIGHT.plus(length));
    boolean showsDays = tokens.stream().anyMatch(token -> token.field() == TimeField.DD);
    StringBuilder result = new StringBuilder(interval.isNegative() ? "-" : "");
    for (Token token : tokens) {
      TimeField field = token.field();
      if (field == TimeField.DD) {
        result.append(digitsOf(length.toDays(), field, token));
      } else if (field == TimeField.HH24 && !showsDays) {
        result.append(digitsOf(length.toHours(), field, token));
      } else if (field == null || field.isOfClock()) {
        result.append(textOf(token, clock, ""));
      } else {
        throw ErrorCode.INVALID_VALUE.error(
            "An interval or a TIME has no %s, which the template '%.60s' asks for. Use DD, HH24,"
                + " MI, SS, MS or US, and put other text in double quotes.",
            token.text(), text);
      }
    }
    return result.toString();
  }

  /** Reads a time, which is in UTC unless the template has TZH. Throws INVALID_VALUE. */
  public OffsetDateTime parse(String input) {
    try {
      return new TimeScanner(input).read(tokens);
    } catch (DateTimeException misfit) {
      throw ErrorCode.INVALID_VALUE.error(
          "'%.60s' cannot be read with the template '%.60s': %s. Correct one of them.",
          input, text, misfit.getMessage());
    }
  }

  private static String textOf(Token token, LocalDateTime time, String zone) {
    TimeField field = token.field();
    if (field == null) {
      return token.text();
    } else if (field.isNumber()) {
      return digitsOf(field.numberIn(time), field, token);
    } else if (field == TimeField.OF && token.trimmed()) {
      return "+0";
    }
    String word = inCaseOf(token.text(), field.wordIn(time, zone));
    return token.trimmed() ? word : Strings.padEnd(word, field.width(), ' ');
  }

  private static String digitsOf(long number, TimeField field, Token token) {
    String digits =
        Strings.padStart(
            Long.toString(number),
            token.trimmed() && !field.isFraction() ? 0 : field.digits(),
            '0');
    if (token.ordinal().isEmpty()) {
      return digits;
    }
    long last = number / 10 % 10 == 1 ? 0 : number % 10;
    return digits
        + inCaseOf(token.ordinal(), last == 1 ? "ST" : last == 2 ? "ND" : last == 3 ? "RD" : "TH");
  }

  private static String inCaseOf(String spelled, String upper) {
    if (Character.isLowerCase(spelled.charAt(0))) {
      return upper.toLowerCase(Locale.ROOT);
    }
    return Character.isLowerCase(spelled.charAt(1)) ? capitalized(upper) : upper;
  }

  private static String capitalized(String upper) {
    return upper.charAt(0) + upper.substring(1).toLowerCase(Locale.ROOT);
  }

  /** Every spelling of every field as alternatives, the longest first. */
  private static String spellings() {
    List<String> spellings = new ArrayList<>();
    for (TimeField field : TimeField.values()) {
      spellings.add(field.spelling());
      spellings.add(field.spelling().toLowerCase(Locale.ROOT));
      if (field.isName()) {
        spellings.add(capitalized(field.spelling()));
      }
    }
    spellings.sort(Comparator.comparing(String::length).reversed());
    return spellings.stream().map(Pattern::quote).collect(joining("|"));
  }
}
