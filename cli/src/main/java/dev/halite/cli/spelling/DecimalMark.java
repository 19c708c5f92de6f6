package dev.halite.cli.spelling;

import java.math.BigDecimal;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The separator between a number's whole part and its fraction. The other mark, a space or an
 * apostrophe may group thousands.
 */
public enum DecimalMark {
  POINT('.', ','),
  COMMA(',', '.');

  private final Pattern number;

  DecimalMark(char mark, char grouping) {
    String grouped =
        "[1-9]\\d{0,2}(?<group>[" + grouping + " \u00A0\u202F'\u2019])\\d{3}(?:\\k<group>\\d{3})*";
    number =
        Pattern.compile(
            "(?<sign>[-+\u2212])?(?=["
                + mark
                + "]?\\d)(?<whole>\\d*|"
                + grouped
                + ")(?:["
                + mark
                + "](?<fraction>\\d+))?(?<exponent>[eE][-+]?\\d{1,3})?");
  }

  /** The number as JSON, or null if the text is not one with this mark. */
  @Nullable String read(String text) {
    Matcher parts = number.matcher(text);
    if (!parts.matches()) {
      return null;
    }
    String sign = parts.group("sign") == null || parts.group("sign").equals("+") ? "" : "-";
    String whole =
        parts.group("group") == null
            ? parts.group("whole")
            : parts.group("whole").replace(parts.group("group"), "");
    String fraction = parts.group("fraction") == null ? "" : "." + parts.group("fraction");
    String exponent = parts.group("exponent") == null ? "" : parts.group("exponent");
    return new BigDecimal(sign + whole + fraction + exponent).toString();
  }
}
