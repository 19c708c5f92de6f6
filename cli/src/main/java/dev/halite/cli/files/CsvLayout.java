package dev.halite.cli.files;

import static java.util.stream.Collectors.toSet;

import java.io.IOException;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;

/**
 * The line of a CSV file's header, and its delimiter. Both are found by looking for a row that
 * names every key column. So nothing is guessed from the data, and any title above the header is
 * skipped.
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
        .min(bestFirst)
        .orElseThrow(() -> new IOException(explainMissing(start, options, expected)));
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
    String key = String.join(", ", expected.key());
    if (!options.layout().columns().isEmpty()) {
      return "--columns must name the key (%s) and every other field of a row. If it does, give the --delimiter."
          .formatted(key);
    }
    long line = options.layout().headerLine() == null ? 1 : options.layout().headerLine();
    String text = start.lines().skip(line - 1).findFirst().orElse("");
    return ("Found no header that names the key (%s); line %d is '%s'. Check the names, give the"
            + " --delimiter if it is not a comma, semicolon, tab or bar, or name the columns of"
            + " a file without a header with --columns.")
        .formatted(key, line, text.substring(0, Math.min(text.length(), 200)));
  }
}
