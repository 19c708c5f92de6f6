package dev.halite.cli.spelling;

import static java.util.stream.Collectors.toUnmodifiableSet;

import java.util.Currency;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A number with a currency before or after it: {@code $1,234.50}, {@code (US$5)}, {@code -5,00 €},
 * {@code CHF 12}, {@code 99 kr}.
 *
 * @param number the text without the currency, which {@link Numbers} reads in at least one way
 */
public record CurrencyAmount(String number, String currency) {
  private static final int MAX_LENGTH = 60;
  private static final String SPACE = "[ \u00A0\u202F]*+";
  private static final String CURRENCY = "(?<currency>\\p{Lu}{0,3}\\p{Sc}|\\p{L}{1,3})";
  private static final Pattern SIGN = Pattern.compile(".*\\p{Sc}");
  private static final List<Pattern> LAYOUTS =
      List.of(
          Pattern.compile("(?<left>[-+\u2212(]?)" + CURRENCY + SPACE + "(?<right>[^\\p{L}]++)"),
          Pattern.compile("(?<left>[^\\p{L}]*[\\d)])" + SPACE + CURRENCY + "(?<right>[-)]?)"));
  private static final Set<String> ABBREVIATIONS =
      Set.of("kr", "zł", "Kč", "Ft", "lei", "Rs", "円", "元");
  private static final Set<String> CODES =
      Currency.getAvailableCurrencies().stream()
          .map(Currency::getCurrencyCode)
          .collect(toUnmodifiableSet());

  /** Null if the text is not an amount. */
  public static @Nullable CurrencyAmount parse(String text) {
    if (text.length() > MAX_LENGTH) {
      return null;
    }
    for (Pattern layout : LAYOUTS) {
      Matcher parts = layout.matcher(text);
      if (parts.matches()) {
        CurrencyAmount amount =
            new CurrencyAmount(parts.group("left") + parts.group("right"), parts.group("currency"));
        return amount.isValid() ? amount : null;
      }
    }
    return null;
  }

  /** Whether the currency has a symbol, so is surely money, unlike in {@code TOP 10}. */
  public boolean hasSign() {
    return SIGN.matcher(currency).matches();
  }

  private boolean isValid() {
    return (hasSign() || CODES.contains(currency) || ABBREVIATIONS.contains(currency))
        && !Numbers.readings(number, EnumSet.allOf(DecimalMark.class)).isEmpty();
  }
}
