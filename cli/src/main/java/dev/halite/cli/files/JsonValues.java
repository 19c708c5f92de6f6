package dev.halite.cli.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import java.io.ByteArrayOutputStream;
import java.io.IOException;

/** Reads JSON values with every number left as it was written. */
public final class JsonValues {
  static final JsonFactory JSON =
      JsonFactory.builder()
          .enable(
              JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS,
              JsonReadFeature.ALLOW_TRAILING_COMMA,
              JsonReadFeature.ALLOW_JAVA_COMMENTS)
          .streamReadConstraints(
              StreamReadConstraints.builder().maxStringLength(RowLimits.MAX_LENGTH).build())
          .build();

  private JsonValues() {}

  /** Reads a text that is one JSON value. */
  public static FileValue parse(String text) throws IOException {
    try (JsonParser parser = JSON.createParser(text)) {
      if (parser.nextToken() == null) {
        return FileValue.NULL;
      }
      FileValue value = read(parser);
      expectEnd(parser);
      return value;
    }
  }

  static void expectEnd(JsonParser parser) throws IOException {
    if (parser.nextToken() != null) {
      throw new JsonParseException(parser, "More text follows the JSON value");
    }
  }

  /** Reads the value that starts at the current token. NaN and the infinities become strings. */
  static FileValue read(JsonParser parser) throws IOException {
    return switch (parser.currentToken()) {
      case VALUE_NULL -> FileValue.NULL;
      case VALUE_TRUE, VALUE_FALSE -> FileValue.bool(parser.getBooleanValue());
      case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> number(parser.getText());
      case START_OBJECT, START_ARRAY -> structure(parser);
      default -> FileValue.string(parser.getText());
    };
  }

  /** Writes a value that has been read. */
  public static void write(FileValue value, JsonGenerator json) throws IOException {
    if (value.isText()) {
      json.writeString(value.text());
    } else {
      json.writeRawValue(value.text());
    }
  }

  /** A number as JSON or Java prints it. */
  static FileValue number(String text) {
    return Character.isDigit(text.charAt(text.length() - 1))
        ? FileValue.number(text)
        : FileValue.string(text);
  }

  private static FileValue structure(JsonParser parser) throws IOException {
    ByteArrayOutputStream text = new ByteArrayOutputStream();
    try (JsonGenerator copy = JSON.createGenerator(text)) {
      int depth = 0;
      do {
        JsonToken token = parser.currentToken();
        if (token.isNumeric()) {
          write(read(parser), copy);
        } else {
          copy.copyCurrentEvent(parser);
        }
        if (token.isStructStart() || token.isStructEnd()) {
          depth += token.isStructStart() ? 1 : -1;
        }
        if (text.size() > RowLimits.MAX_LENGTH) {
          throw new StreamConstraintsException(RowLimits.TOO_LONG);
        }
      } while (depth > 0 && parser.nextToken() != null);
    }
    return new FileValue(FileValue.Kind.STRUCTURE, text.toString(UTF_8));
  }
}
