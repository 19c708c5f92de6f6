package dev.halite.plan.templates;

import com.google.common.base.CharMatcher;
import com.google.common.base.Strings;
import dev.halite.config.errors.ErrorCode;
import dev.halite.config.values.Values;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A template for numbers, such as {@code FM$9,990.00}. The point is {@code .} and the group
 * separator {@code ,}.
 */
public final class NumberTemplate {
  private static final Pattern TOKEN =
      Pattern.compile(
          "(FM|fm|MI|mi|PR|pr|[90.,DdGgSs])|(EEEE|eeee|PL|pl|SG|sg|RN|rn|SP|sp|TH|th|[LlVvBbCc])|\"((?:[^\"\\\\]++|\\\\.)*+)\"?|(.)",
          Pattern.DOTALL);

  private final List<Token> tokens = new ArrayList<>();
  private Sign sign = Sign.PLAIN;
  private boolean trimmed;
  private boolean hasPoint;
  private int whole;
  private int fraction;

  /** The place of the first 0 before the point, from which on zeros are written. */
  private int firstZero = Integer.MAX_VALUE;

  /** The digits after the point up to the last 0, which FM does not trim. */
  private int keptFraction;

  private enum Kind {
    DIGIT,
    POINT,
    GROUP,
    MINUS,
    TEXT
  }

  private record Token(Kind kind, String text) {}

  /**
   * Where the sign goes: before the digits, as S before or after them, at MI, or as PR's brackets.
   */
  private enum Sign {
    PLAIN,
    LEADING,
    TRAILING,
    PLACED,
    BRACKETS
  }

  private NumberTemplate() {}

  /** Throws INVALID_VALUE. */
  public static NumberTemplate of(String text) {
    NumberTemplate template = new NumberTemplate();
    for (Matcher token = TOKEN.matcher(text); token.find(); ) {
      if (token.group(2) != null
          || (token.group(1) != null && !template.add(token.group(1).toUpperCase(Locale.ROOT)))) {
        throw ErrorCode.INVALID_VALUE.error(
            "The template '%.60s' cannot have %s at character %d. Use FM, 9, 0, commas, one point"
                + " and one of S, MI and PR, and put other text in double quotes.",
            text, token.group(), token.start() + 1);
      } else if (token.group(1) == null) {
        template.tokens.add(
            new Token(
                Kind.TEXT,
                token.group(3) == null
                    ? token.group()
                    : token.group(3).replaceAll("(?s)\\\\(.)", "$1")));
      }
    }
    return template;
  }

  /** Returns false if the pattern cannot stand here. */
  private boolean add(String pattern) {
    switch (pattern) {
      case "FM" -> trimmed = true;
      case "9", "0" -> {
        addDigit(pattern.equals("0"));
        return sign != Sign.TRAILING && sign != Sign.BRACKETS;
      }
      case ",", "G" -> tokens.add(new Token(Kind.GROUP, ","));
      case ".", "D" -> {
        boolean first = !hasPoint;
        hasPoint = true;
        tokens.add(new Token(Kind.POINT, "."));
        return first;
      }
      default -> {
        boolean first = sign == Sign.PLAIN;
        if (pattern.equals("MI")) {
          sign = Sign.PLACED;
          tokens.add(new Token(Kind.MINUS, "-"));
        } else {
          sign =
              pattern.equals("PR")
                  ? Sign.BRACKETS
                  : whole == 0 && !hasPoint ? Sign.LEADING : Sign.TRAILING;
        }
        return first;
      }
    }
    return true;
  }

  private void addDigit(boolean zero) {
    tokens.add(new Token(Kind.DIGIT, ""));
    if (hasPoint) {
      fraction++;
      keptFraction = zero ? fraction : keptFraction;
    } else {
      firstZero = zero ? Math.min(firstZero, whole) : firstZero;
      whole++;
    }
  }

  /**
   * Rounds half away from zero. A number that does not fit, or is not finite, has {@code #} for
   * every digit.
   */
  public String format(Number number) {
    boolean finite = !(number instanceof Double real) || Double.isFinite(real);
    BigDecimal rounded =
        finite ? Values.decimalOf(number).setScale(fraction, RoundingMode.HALF_UP) : null;
    boolean negative = rounded == null ? number.doubleValue() < 0 : rounded.signum() < 0;
    String places = placesOf(rounded);
    int first = CharMatcher.isNot(' ').indexIn(places);
    StringBuilder text = new StringBuilder();
    int place = 0;
    for (Token token : tokens) {
      if (token.kind() == Kind.DIGIT || token.kind() == Kind.POINT) {
        text.append(place == first ? signBefore(negative) : "");
        text.append(places.charAt(place) == ' ' ? blank() : places.substring(place, place + 1));
        text.append(++place == places.length() ? signAfter(negative) : "");
      } else {
        boolean shown =
            token.kind() == Kind.TEXT || (token.kind() == Kind.MINUS ? negative : place > first);
        text.append(shown ? token.text() : blank());
      }
    }
    return text.toString();
  }

  /** A character for each digit and the point of the template: a space where nothing is written. */
  private String placesOf(@Nullable BigDecimal rounded) {
    String plain = rounded == null ? "" : rounded.abs().toPlainString();
    String before =
        fraction == 0 || rounded == null ? plain : plain.substring(0, plain.indexOf('.'));
    if (rounded == null || before.length() > whole) {
      return "#".repeat(whole) + (hasPoint ? "." : "") + "#".repeat(fraction);
    }
    String after = plain.substring(plain.length() - fraction);
    if (trimmed) {
      after =
          after.substring(
              0, Math.max(keptFraction, CharMatcher.is('0').trimTrailingFrom(after).length()));
    }
    if (before.equals("0") && !after.isEmpty()) {
      before = "";
    }
    before = Strings.padStart(before, Math.max(0, whole - firstZero), '0');
    return Strings.padStart(before, whole, ' ')
        + (hasPoint ? "." : "")
        + Strings.padEnd(after, fraction, ' ');
  }

  private String signBefore(boolean negative) {
    return switch (sign) {
      case PLAIN -> negative ? "-" : blank();
      case LEADING -> negative ? "-" : "+";
      case BRACKETS -> negative ? "<" : blank();
      case TRAILING, PLACED -> "";
    };
  }

  private String signAfter(boolean negative) {
    return switch (sign) {
      case TRAILING -> negative ? "-" : "+";
      case BRACKETS -> negative ? ">" : blank();
      case PLAIN, LEADING, PLACED -> "";
    };
  }

  private String blank() {
    return trimmed ? "" : " ";
  }
}
