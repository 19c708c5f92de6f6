package dev.halite.cli.files;

import java.io.IOException;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The first rows of a CSV file as one delimiter divides them. Their shape shows the delimiter and
 * the header when no column's name is known.
 */
final class CsvShape {
  /** The delimiter that divides the most rows alike, and then the one that gives more columns. */
  static final Comparator<CsvShape> BEST_FIRST =
      Comparator.comparing(CsvShape::isTable)
          .thenComparingLong(shape -> shape.regular.size())
          .thenComparingInt(shape -> shape.width)
          .reversed();

  /** A number, an amount, a date or a time. */
  private static final Pattern VALUE = Pattern.compile("[^\\p{L}\\d]*+\\d[\\P{L}TZ]*+");

  private static final int SHOWN_LENGTH = 200;

  private final char delimiter;

  private final List<CsvRecord> rows;

  /** The most common number of fields in a row. */
  private final int width;

  /** The rows of that width. */
  private final List<CsvRecord> regular;

  /** The columns in which any of those rows has a value. */
  private final BitSet used = new BitSet();

  CsvShape(char delimiter, List<CsvRecord> records) {
    this.delimiter = delimiter;
    this.rows = records.stream().filter(record -> !record.filled().isEmpty()).toList();
    this.regular =
        rows.stream().collect(Collectors.groupingBy(row -> row.fields().size())).values().stream()
            .max(
                Comparator.<List<CsvRecord>>comparingInt(List::size)
                    .thenComparingInt(group -> group.get(0).fields().size()))
            .orElse(List.of());
    this.width = regular.isEmpty() ? 0 : regular.get(0).fields().size();
    regular.forEach(row -> used.or(filledIn(row)));
  }

  char delimiter() {
    return delimiter;
  }

  CsvRecord rowAt(long line) throws IOException {
    return rows.stream()
        .filter(row -> row.line() == line)
        .findFirst()
        .orElseThrow(
            () -> new IOException("No header starts on line " + line + ". Check --header-line."));
  }

  /** The first row below the titles. Throws if that may be data, or a title of several cells. */
  CsvRecord header() throws IOException {
    CsvRecord complete =
        rows.stream().filter(row -> isComplete(row) && hasOnlyNames(row)).findFirst().orElse(null);
    for (CsvRecord row : rows) {
      if (row.equals(complete) && !standsAboveHeader(row)) {
        return row;
      } else if (isTitle(row, complete)) {
        continue;
      } else if (complete == null && hasOnlyNames(row)) {
        return row;
      }
      String text = String.join(String.valueOf(delimiter), row.fields());
      throw new IOException(
          ("Line %d, '%s', may not be the header. Give the header's line with --header-line, or"
                  + " name the columns of a file without a header with --columns.")
              .formatted(row.line(), text.substring(0, Math.min(text.length(), SHOWN_LENGTH))));
    }
    throw new IOException(
        "Found no header. Give its line with --header-line, or name the columns with --columns.");
  }

  /** Whether the next row has only names too, with one of them above a column of values. */
  private boolean standsAboveHeader(CsvRecord row) {
    List<CsvRecord> below = regular.stream().filter(other -> other.line() > row.line()).toList();
    if (below.size() < 2 || !isComplete(below.get(0)) || !hasOnlyNames(below.get(0))) {
      return false;
    }
    List<CsvRecord> data = below.subList(1, below.size());
    return used.stream()
        .filter(filledIn(below.get(0))::get)
        .anyMatch(
            column -> data.stream().allMatch(each -> isValue(each.fields().get(column).strip())));
  }

  /** Whether there are several columns, and not just the halves of numbers with a decimal comma. */
  private boolean isTable() {
    return width > 1
        && (rows.get(0).fields().size() > 1
            || regular.stream()
                .anyMatch(row -> !row.filled().stream().allMatch(CsvShape::isValue)));
  }

  /** A lone cell above several columns is a title, as is a short row above an empty one. */
  private boolean isTitle(CsvRecord row, @Nullable CsvRecord header) {
    if (isComplete(row)) {
      return false;
    }
    return row.filled().size() == 1 || (header != null && hasEmptyLineBetween(row, header));
  }

  private boolean hasEmptyLineBetween(CsvRecord above, CsvRecord below) {
    long filled =
        rows.subList(rows.indexOf(above), rows.indexOf(below)).stream()
            .mapToLong(row -> String.join(",", row.fields()).lines().count())
            .sum();
    return below.line() - above.line() > filled;
  }

  /** Whether the row fills every column in use. An unnamed first one is a data frame's index. */
  private boolean isComplete(CsvRecord row) {
    BitSet missing = (BitSet) used.clone();
    missing.andNot(filledIn(row));
    missing.clear(0);
    return missing.isEmpty();
  }

  private static boolean hasOnlyNames(CsvRecord row) {
    return row.filled().stream().noneMatch(CsvShape::isValue);
  }

  private static boolean isValue(String cell) {
    return VALUE.matcher(cell).matches();
  }

  private static BitSet filledIn(CsvRecord row) {
    BitSet filled = new BitSet();
    for (int i = 0; i < row.fields().size(); i++) {
      filled.set(i, !row.fields().get(i).isBlank());
    }
    return filled;
  }
}
