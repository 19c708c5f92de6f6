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

/** Reads JSON objects as rows. */
final class JsonRows {

  private final RowHandler handler;
  private final Set<String> nulls;

  /** A field whose string is among {@code nulls} is NULL; a string within a field's value stays. */
  JsonRows(RowHandler handler, Set<String> nulls) {
    this.nulls = nulls;
    this.handler = handler;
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
        if (parser.nextToken() != null) {
          readRow(parser, number, true);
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
      for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
        boolean outerBracket =
            token == JsonToken.END_ARRAY
                || (token == JsonToken.START_ARRAY
                    && parser.getParsingContext().getNestingDepth() == 1);
        if (!outerBracket) {
          readRow(parser, parser.currentTokenLocation().getLineNr(), false);
        }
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
      values.add(isNull(value) ? FileValue.NULL : value);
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

  private boolean isNull(FileValue value) {
    return !nulls.isEmpty() && value.isText() && nulls.contains(value.text().strip());
  }
}
