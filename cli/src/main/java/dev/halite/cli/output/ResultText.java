package dev.halite.cli.output;

import java.math.BigDecimal;

/** The text of a result's value, exact enough to be read back. */
final class ResultText {
  private ResultText() {}

  static String of(Object value) {
    return value instanceof BigDecimal decimal ? decimal.toPlainString() : value.toString();
  }
}
