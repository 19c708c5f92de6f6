package dev.halite.cli.files;

import static java.util.stream.Collectors.toSet;

import java.io.IOException;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Set;

/**
 * The line of a CSV file's header, and its delimiter. Both are found by looking for a row that
 * names every key column. So nothing is guessed from the data, and any title above the header is
 * skipped. Without a key, the row must name some column; if there are no columns yet, {@link
 * CsvShape} finds it.
 *
 * @param headerLine 0 for a file without a header
 * @param names blank for a column without a name; the last one has a name
 * @param padded whether a space follows each delimiter
 */
record CsvLayout(char delimiter, long headerLine, List<String> names, boolean padded) {
  private static final List<Character> DELIMITERS = List.of(',', ';', '\t', '|');
  private static final int MAX_TITLE_ROWS = 100;

  /** Finds the layout in the start of a file's text. */
  static CsvLayout find(String start, ReadOptions options, ExpectedColumns expected)
      throws IOException {
    if (expected.isEmpty() && options.layout().columns().isEmpty()) {
      return findByShape(start, options);
    }
    List<CsvLayout> candidates = new ArrayList<>();
    for (char delimiter : delimiters(options)) {
      for (CsvRecord record : firstRecords(start, delimiter, options.layout().quotes())) {
        if (!options.layout().columns().isEmpty()) {
          if (record.fields().size() == options.layout().columns().size()) {
            candidates.add(new CsvLayout(delimiter, 0, options.layout().columns(), false));
          }
        } else if (options.layout().headerLine() == null
            || options.layout().headerLine() == record.line()) {
          candidates.add(withHeader(record, delimiter, options));
        }
      }
    }
    Set<String> key = letters(expected.key());
    Set<String> all = letters(List.copyOf(expected.all()));
    Comparator<CsvLayout> bestFirst =
        Comparator.comparingLong((CsvLayout layout) -> -layout.score(all))
            .thenComparingLong(CsvLayout::headerLine);
    return candidates.stream()
        .filter(layout -> letters(layout.names()).containsAll(key))
        .filter(layout -> !key.isEmpty() || all.isEmpty() || layout.namesAnyOf(all))
        .min(bestFirst)
        .orElseThrow(() -> new IOException(explainMissing(start, options, expected)));
  }

  private static CsvLayout findByShape(String start, ReadOptions options) throws IOException {
    Integer line = options.layout().headerLine();
    List<CsvShape> shapes = new ArrayList<>();
    for (char delimiter : delimiters(options)) {
      shapes.add(
          new CsvShape(
              delimiter,
              firstRecords(start, delimiter, options.layout().quotes()).stream()
                  .filter(record -> line == null || record.line() >= line)
                  .toList()));
    }
    CsvShape shape = Collections.min(shapes, CsvShape.BEST_FIRST);
    return withHeader(
        line == null ? shape.header() : shape.rowAt(line), shape.delimiter(), options);
  }

  /** A name such as {@code home:city} counts for its family. */
  private boolean namesAnyOf(Set<String> columns) {
    return score(columns) > 0
        || names.stream()
            .anyMatch(name -> columns.contains(NameMatch.letters(name.split(":", 2)[0])));
  }

  /**
   * Scores a candidate header by how many of the table's columns it names. For a new table, any row
   * of several cells scores above a title of one.
   */
  private long score(Set<String> columns) {
    Set<String> own = letters(names);
    return columns.isEmpty()
        ? Math.min(2, own.size())
        : own.stream().filter(columns::contains).count();
  }

  private static Set<String> letters(List<String> names) {
    return names.stream().filter(name -> !name.isEmpty()).map(NameMatch::letters).collect(toSet());
  }

  private static List<Character> delimiters(ReadOptions options) {
    if (options.layout().delimiter() != null) {
      return List.of(options.layout().delimiter());
    }
    return options.format() == ReadOptions.Format.TSV ? List.of('\t') : DELIMITERS;
  }

  private static List<CsvRecord> firstRecords(String start, char delimiter, boolean quotes)
      throws IOException {
    List<CsvRecord> records = new ArrayList<>();
    CsvRecords parser = new CsvRecords(new StringReader(start), delimiter, quotes, false);
    for (CsvRecord record = parser.next();
        record != null && records.size() <= MAX_TITLE_ROWS;
        record = parser.next()) {
      records.add(record);
    }
    return records;
  }

  private static CsvLayout withHeader(CsvRecord header, char delimiter, ReadOptions options) {
    List<String> fields = header.fields();
    boolean padded = fields.size() > 1 && delimiter != '\t';
    List<String> names = new ArrayList<>();
    for (int i = 0; i < fields.size(); i++) {
      String field = fields.get(i);
      boolean bare = !header.quoted().get(i);
      padded &= i == 0 || (bare && field.startsWith(" "));
      String name = bare ? field.strip().replaceFirst("^\"(.*)\"$", "$1") : field;
      names.add(options.cells().keepApostrophes() ? name : FormulaGuard.remove(name));
    }
    while (!names.isEmpty() && names.get(names.size() - 1).isBlank()) {
      names.remove(names.size() - 1);
    }
    return new CsvLayout(delimiter, header.line(), names, padded);
  }

  private static String explainMissing(
      String start, ReadOptions options, ExpectedColumns expected) {
    String wanted =
        expected.key().isEmpty()
            ? "a column of the table"
            : "the key (" + String.join(", ", expected.key()) + ")";
    if (!options.layout().columns().isEmpty()) {
      return "--columns must name %severy field of a row. If it does, give the --delimiter."
          .formatted(expected.isEmpty() ? "" : wanted + " and ");
    }
    long line = options.layout().headerLine() == null ? 1 : options.layout().headerLine();
    String text = start.lines().skip(line - 1).findFirst().orElse("");
    return ("Found no header that names %s; line %d is '%s'. Check the names, give the"
            + " --delimiter if it is not a comma, semicolon, tab or bar, or name the columns of"
            + " a file without a header with --columns.")
        .formatted(wanted, line, text.substring(0, Math.min(text.length(), 200)));
  }
}
