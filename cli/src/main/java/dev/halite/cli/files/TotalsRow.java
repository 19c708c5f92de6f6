package dev.halite.cli.files;

import java.util.List;
import java.util.stream.Stream;

/** What to do with a last CSV row that reads "Total", unquoted, followed by numbers. */
public enum TotalsRow {
  /** Reports the row as rejected, and names the flag that skips or loads it. */
  REJECT,
  SKIP,
  LOAD;

  private static final List<String> LABELS =
      List.of("total", "totals", "total:", "grand total", "sum");

  /** Whether a row that starts with this text may be a spreadsheet's totals. */
  public static boolean isLabel(String text) {
    for (String label : LABELS) {
      if (label.equalsIgnoreCase(text)) {
        return true;
      }
    }
    return false;
  }

  /** Whether the filled cells of a row, in order, are a label and then only numbers. */
  static boolean describes(List<String> filledCells) {
    Stream<String> amounts = filledCells.stream().skip(1);
    return filledCells.size() > 1
        && isLabel(filledCells.get(0))
        && amounts.allMatch(cell -> cell.chars().noneMatch(Character::isLetter));
  }
}
