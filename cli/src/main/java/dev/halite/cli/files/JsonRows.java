package dev.halite.cli.files;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Reader;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** Reads JSON objects as rows. */
final class JsonRows {

  private final RowHandler handler;
  private final Set<String> nulls;
  private final @Nullable String valuePath;

  JsonRows(RowHandler handler, ReadOptions options) {
    this.handler = handler;
    this.nulls = options.cells().nulls();
    this.valuePath = options.valuePath();
  }

  /** Whether a text that starts like this has one object on each line. */
  static boolean startsAsLines(String start) {
    return start
        .lines()
        .map(String::strip)
        .filter(line -> !line.isEmpty())
        .findFirst()
        .filter(line -> line.startsWith("{") && line.endsWith("}"))
        .isPresent();
  }

  /** Reads JSON Lines. A broken line is rejected, and reading goes on at the next. */
  void readLines(Reader text) throws IOException {
    BufferedReader lines = new BufferedReader(new LineFeeder(text));
    long number = 1;
    for (String line = lines.readLine(); line != null; line = lines.readLine(), number++) {
      if (line.length() > RowLimits.MAX_LENGTH) {
        handler.unreadable(number, RowLimits.TOO_LONG);
        continue;
      }
      try (JsonParser parser = JsonValues.JSON.createParser(line)) {
        JsonToken first = parser.nextToken();
        if (first == JsonToken.START_OBJECT && valuePath == null) {
          readRow(parser, number, true);
        } else if (first != null) {
          // Check the whole line first, so that a broken one gives no rows.
          parser.skipChildren();
          JsonValues.expectEnd(parser);
          readRowsOfLine(line, number);
        }
      } catch (JsonProcessingException e) {
        handler.unreadable(number, "Not readable as JSON: " + e.getOriginalMessage());
      }
    }
  }

  /**
   * Reads arrays of objects, or objects one after another. Past a syntax error there is no telling
   * where the next row starts.
   */
  void readDocument(Reader text) throws IOException {
    JsonParser parser = JsonValues.JSON.createParser(text);
    try (parser) {
      while (parser.nextToken() != null) {
        readValue(parser, valuePath, () -> parser.currentTokenLocation().getLineNr());
      }
    } catch (JsonProcessingException e) {
      int line =
          (e.getLocation() == null ? parser.currentTokenLocation() : e.getLocation()).getLineNr();
      throw new IOException(
          "Line %d is not readable as JSON, nor anything below it: %s"
              .formatted(line, e.getOriginalMessage()),
          e);
    }
  }

  private void readRowsOfLine(String line, long number) throws IOException {
    try (JsonParser parser = JsonValues.JSON.createParser(line)) {
      parser.nextToken();
      readValue(parser, valuePath, () -> number);
    }
  }

  /** Reads an object, or each in an array: as a row or, with a path, for the rows below that. */
  private void readValue(JsonParser parser, @Nullable String path, LongSupplier line)
      throws IOException {
    if (!parser.hasToken(JsonToken.START_ARRAY)) {
      readItem(parser, path, line);
      return;
    }
    while (parser.nextToken() != JsonToken.END_ARRAY) {
      readItem(parser, path, line);
    }
  }

  private void readItem(JsonParser parser, @Nullable String path, LongSupplier line)
      throws IOException {
    long start = line.getAsLong();
    if (path == null) {
      readRow(parser, start, false);
    } else if (!readBelow(parser, path, line)) {
      handler.unreadable(start, nothingAt(path));
    }
  }

  /** Reads to the end of the current value, and returns whether it had anything at the path. */
  private boolean readBelow(JsonParser parser, String path, LongSupplier line) throws IOException {
    if (!parser.hasToken(JsonToken.START_OBJECT)) {
      parser.skipChildren();
      return false;
    }
    boolean found = false;
    for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
      boolean wanted = parser.nextToken() != JsonToken.VALUE_NULL && !found;
      if (wanted && name.equals(path)) {
        readValue(parser, null, line);
        found = true;
      } else if (wanted && path.startsWith(name + ".")) {
        found = readBelow(parser, path.substring(name.length() + 1), line);
      } else {
        parser.skipChildren();
      }
    }
    return found;
  }

  static String nothingAt(String path) {
    return "There is nothing at --value-path " + path + ". Check its spelling and case.";
  }

  private void readRow(JsonParser parser, long line, boolean alone) throws IOException {
    if (!parser.hasToken(JsonToken.START_OBJECT)) {
      parser.skipChildren();
      handler.unreadable(line, "A row must be a JSON object, with a field for each column.");
      return;
    }
    List<String> names = new ArrayList<>();
    List<FileValue> values = new ArrayList<>();
    long length = 0;
    for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
      parser.nextToken();
      FileValue value = JsonValues.read(parser);
      names.add(name);
      values.add(isNull(value, nulls) ? FileValue.NULL : value);
      length += name.length() + value.text().length();
      if (length > RowLimits.MAX_LENGTH || names.size() > RowLimits.MAX_FIELDS) {
        throw new StreamConstraintsException(RowLimits.TOO_LONG);
      }
    }
    if (alone) {
      JsonValues.expectEnd(parser);
    }
    handler.row(line, names, values);
  }

  /** A field whose string is among {@code nulls} is NULL; a string within a field's value stays. */
  static boolean isNull(FileValue value, Set<String> nulls) {
    return !nulls.isEmpty() && value.isText() && nulls.contains(value.text().strip());
  }
}
