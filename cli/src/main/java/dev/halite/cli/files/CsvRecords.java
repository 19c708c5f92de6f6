package dev.halite.cli.files;

import de.siegmar.fastcsv.reader.AbstractBaseCsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import java.io.IOException;
import java.io.Reader;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Parses CSV text, and goes on at the next line after a record whose quotes are broken. */
final class CsvRecords {
  /** The parser requires a quote character. This noncharacter does not occur in text. */
  private static final char NO_QUOTE = '\uFFFF';

  private final CsvReader.CsvReaderBuilder dialect;
  private final LineFeeder lines;
  private final Collector collector = new Collector();
  private Iterator<CsvRecord> parser;

  /** The number of lines that earlier parsers have consumed. */
  private long linesBefore;

  /** {@code padded} allows spaces between a delimiter and an opening quote. */
  CsvRecords(Reader text, char delimiter, boolean quotes, boolean padded) {
    dialect =
        CsvReader.builder()
            .fieldSeparator(delimiter)
            .quoteCharacter(quotes ? '"' : NO_QUOTE)
            .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
            .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
            .allowUnclosedQuote(false)
            .trimWhitespacesAroundQuotes(padded);
    lines = new LineFeeder(text);
    parser = dialect.build(collector, lines).iterator();
  }

  /** Null after the last record. */
  @Nullable CsvRecord next() throws IOException {
    try {
      return parser.hasNext() ? parser.next() : null;
    } catch (CsvParseException e) {
      long first = collector.line();
      linesBefore = lines.finishLine();
      parser = dialect.build(collector, lines).iterator();
      String extent =
          linesBefore > first ? " It swallows the lines up to " + linesBefore + "." : "";
      return CsvRecord.unreadable(
          first,
          "A quote is never closed, or text follows a closing quote. Inside quotes, write a quote"
              + " twice; if the file quotes nothing, say --no-quotes."
              + extent);
    }
  }

  private final class Collector extends AbstractBaseCsvCallbackHandler<CsvRecord> {
    private List<String> fields = new ArrayList<>();
    private BitSet quoted = new BitSet();
    private long length;

    long line() {
      return linesBefore + getStartingLineNumber();
    }

    @Override
    protected void handleBegin(long line) {
      fields = new ArrayList<>(fields.size());
      quoted = new BitSet();
      length = 0;
    }

    @Override
    protected void handleField(
        int index, char[] buffer, int offset, int fieldLength, boolean inQuotes) {
      // Count the raw length, with quotes, so that a truncated line is always found too long.
      length += fieldLength + 1 + (inQuotes ? 2 + countQuotes(buffer, offset, fieldLength) : 0);
      if (!isTooLong()) {
        fields.add(new String(buffer, offset, fieldLength));
        quoted.set(index, inQuotes);
      }
    }

    @Override
    protected CsvRecord buildRecord() {
      return isTooLong()
          ? CsvRecord.unreadable(line(), RowLimits.TOO_LONG)
          : new CsvRecord(line(), fields, quoted, null);
    }

    private boolean isTooLong() {
      return length > RowLimits.MAX_LENGTH || getFieldCount() > RowLimits.MAX_FIELDS;
    }

    private static int countQuotes(char[] buffer, int offset, int length) {
      int quotes = 0;
      for (int i = offset; i < offset + length; i++) {
        quotes += buffer[i] == '"' ? 1 : 0;
      }
      return quotes;
    }
  }
}
