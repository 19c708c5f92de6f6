package dev.halite.cli.files;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.halite.cli.files.ReadOptions.Format;
import java.io.BufferedInputStream;
import java.io.BufferedReader;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.nio.CharBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.zip.GZIPInputStream;
import org.jspecify.annotations.Nullable;

/** A file whose format and layout are known, and whose rows can be read any number of times. */
public final class InputFile {
  private static final int BUFFER_SIZE = 1 << 16;
  private static final int START_LENGTH = 1 << 18;
  private static final String GZIP_MAGIC = "\u001f\u008b";
  private static final String AVRO_MAGIC = "Obj\u0001";

  private final String name;
  private final Path path;
  private final ReadOptions options;
  private final Format format;
  private final @Nullable CsvLayout layout;
  private final ExpectedColumns expected;

  private InputFile(
      String name,
      Path path,
      ReadOptions options,
      Format format,
      @Nullable CsvLayout layout,
      ExpectedColumns expected) {
    this.expected = expected;
    this.name = name;
    this.path = path;
    this.options = options;
    this.format = format;
    this.layout = layout;
  }

  /** Looks at the start of a regular file, which messages will call {@code name}. */
  public static InputFile inspect(
      String name, Path path, ReadOptions options, ExpectedColumns expected) throws IOException {
    InputStream raw = Files.newInputStream(path);
    try (raw;
        InputStream bytes = decompress(raw)) {
      if (options.format() == Format.AVRO && isAtEnd(bytes)) {
        throw new IOException("The file is empty: it has not even a schema.");
      }
      if (options.format() == Format.AVRO
          || (options.format() == null && startsWith(bytes, AVRO_MAGIC))) {
        return new InputFile(name, path, options, Format.AVRO, null, expected);
      }
      if (startsWith(bytes, "PK\u0003\u0004") || startsWith(bytes, "PAR1\u0015")) {
        throw new IOException(
            "It is a workbook, a zip archive or a Parquet file. Save it as CSV, JSON or Avro.");
      }
      String start = start(decode(bytes, options));
      Format format = options.format() == null ? formatOf(name, start) : options.format();
      if (format == Format.JSON || format == Format.JSONL) {
        // One document around all the rows may be a single line of any length.
        boolean oneLongLine =
            options.valuePath() != null
                && start.length() == START_LENGTH
                && start.lines().count() == 1;
        boolean lines =
            (JsonRows.startsAsLines(start) && !oneLongLine)
                || (format == Format.JSONL && !start.stripLeading().startsWith("["));
        return new InputFile(
            name, path, options, lines ? Format.JSONL : Format.JSON, null, expected);
      }
      if (options.valuePath() != null) {
        throw new IOException(
            "It is read as CSV, which has no nested fields. Leave out --value-path, or give the"
                + " --format.");
      }
      if (start.isBlank()) {
        throw new IOException("The file is empty: it has not even a header.");
      }
      return new InputFile(
          name, path, options, format, CsvLayout.find(start, options, expected), expected);
    } catch (IOException e) {
      throw named(name, options, e);
    }
  }

  public String name() {
    return name;
  }

  /** The size on disk. */
  public long size() throws IOException {
    return Files.size(path);
  }

  /** Names the place of a row for a message. */
  public String position(long line) {
    return name + (format == Format.AVRO ? ", record " : ", line ") + line;
  }

  /** Whether the file is CSV with this delimiter. */
  public boolean isDelimitedBy(char delimiter) {
    return layout != null && layout.delimiter() == delimiter;
  }

  /** Reads every row. {@code meter} may wrap the stream of bytes on disk, to show progress. */
  public void read(RowHandler handler, UnaryOperator<InputStream> meter) throws IOException {
    InputStream raw = Files.newInputStream(path);
    try (raw;
        InputStream bytes = decompress(meter.apply(raw))) {
      switch (format) {
        case CSV, TSV ->
            new CsvRows(Objects.requireNonNull(layout), options, handler)
                .read(decode(bytes, options));
        case JSON ->
            new JsonRows(NestedRows.around(handler, expected, options.cells().nulls()), options)
                .readDocument(decode(bytes, options));
        case JSONL ->
            new JsonRows(NestedRows.around(handler, expected, options.cells().nulls()), options)
                .readLines(decode(bytes, options));
        case AVRO ->
            new AvroRows(NestedRows.around(handler, expected, Set.of()), options.valuePath())
                .read(bytes);
      }
    } catch (UncheckedIOException e) {
      throw named(name, options, Objects.requireNonNull(e.getCause()));
    } catch (IOException e) {
      throw named(name, options, e);
    }
  }

  private static IOException named(String name, ReadOptions options, IOException failure) {
    String cause = failure.getMessage();
    if (failure instanceof CharacterCodingException) {
      cause =
          "The file is not %s text. Give its --encoding, such as windows-1252 or UTF-16."
              .formatted(options.encoding());
    } else if (failure instanceof EOFException) {
      cause = "The file is cut short.";
    }
    return new IOException(name + ": " + cause, failure);
  }

  private static Format formatOf(String name, String start) {
    String extension =
        name.toLowerCase(Locale.ROOT).replaceFirst("\\.gz$", "").replaceFirst("(?s).*\\.", "");
    return switch (extension) {
      case "csv", "tsv" -> Format.CSV;
      case "jsonl", "ndjson" -> Format.JSONL;
      case "json" -> Format.JSON;
      default ->
          start.stripLeading().startsWith("{") || start.stripLeading().startsWith("[")
              ? Format.JSON
              : Format.CSV;
    };
  }

  private static InputStream decompress(InputStream raw) throws IOException {
    InputStream bytes = new BufferedInputStream(raw, BUFFER_SIZE);
    return startsWith(bytes, GZIP_MAGIC)
        ? new BufferedInputStream(new GZIPInputStream(bytes, BUFFER_SIZE), BUFFER_SIZE)
        : bytes;
  }

  private static boolean isAtEnd(InputStream bytes) throws IOException {
    bytes.mark(1);
    boolean atEnd = bytes.read() < 0;
    bytes.reset();
    return atEnd;
  }

  private static boolean startsWith(InputStream bytes, String magic) throws IOException {
    bytes.mark(magic.length());
    String start = new String(bytes.readNBytes(magic.length()), ISO_8859_1);
    bytes.reset();
    return start.equals(magic);
  }

  /** The text after any byte order mark. Malformed bytes are an error, never replaced. */
  private static BufferedReader decode(InputStream bytes, ReadOptions options) throws IOException {
    BufferedReader text =
        new BufferedReader(new InputStreamReader(bytes, options.encoding().newDecoder()));
    text.mark(1);
    if (text.read() != '\uFEFF') {
      text.reset();
    }
    return text;
  }

  private static String start(BufferedReader text) throws IOException {
    CharBuffer start = CharBuffer.allocate(START_LENGTH);
    int count = 0;
    while (count >= 0 && start.hasRemaining()) {
      count = text.read(start);
    }
    return start.flip().toString();
  }
}
