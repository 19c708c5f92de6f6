package dev.halite.cli.files;

import java.util.regex.Pattern;

/**
 * Keeps a CSV cell from running as a formula when a spreadsheet opens it, reversibly.
 *
 * <p>Text that starts like a formula gets an apostrophe in front. So does such text behind
 * apostrophes of its own, which is what lets {@link #remove} undo {@link #add} for every text:
 * {@code =A1} becomes {@code '=A1}, and {@code '=A1} becomes {@code ''=A1}.
 */
public final class FormulaGuard {
  private static final Pattern FORMULA_START =
      Pattern.compile("'*+ *+[-=+@\t\r\n\uFF0D\uFF1D\uFF0B\uFF20]");

  private FormulaGuard() {}

  public static String add(String text) {
    return !text.isEmpty() && !Character.isLetterOrDigit(text.charAt(0)) && startsLikeFormula(text)
        ? "'" + text
        : text;
  }

  static String remove(String cell) {
    return cell.startsWith("'") && startsLikeFormula(cell) ? cell.substring(1) : cell;
  }

  private static boolean startsLikeFormula(String text) {
    return FORMULA_START.matcher(text).lookingAt();
  }
}
