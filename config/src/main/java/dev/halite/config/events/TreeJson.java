package dev.halite.config.events;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import dev.halite.config.errors.ErrorCode;
import dev.halite.config.errors.HaliteException;
import dev.halite.config.limits.Budget;
import dev.halite.config.values.JsonText;
import dev.halite.config.values.Type;
import dev.halite.config.values.ValueJson;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Parses JSON into trees and prints trees as JSON. No number passes through a double. */
public final class TreeJson {
  /** The deepest nesting of objects and arrays. */
  public static final int MOST_DEPTH = 128;

  /** The heap that one node and the reference to it take, apart from its text. */
  public static final long VALUE_BYTES = 32;

  /** The additional heap that an object or an array takes. */
  public static final long CONTAINER_BYTES = 96;

  /** The limit on printed JSON, in characters. No column holds a longer value. */
  private static final int LONGEST_PRINTED = 1 << 24;

  private static final JsonFactory JSON =
      JsonFactory.builder()
          .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
          .enable(StreamReadFeature.USE_FAST_BIG_NUMBER_PARSER)
          .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
          .streamReadConstraints(
              StreamReadConstraints.builder().maxNestingDepth(MOST_DEPTH).build())
          .build();

  private TreeJson() {}

  /**
   * The one JSON value in these UTF-8 bytes. Throws INVALID_VALUE, or LIMIT_EXCEEDED for a tree
   * beyond a record's budget.
   */
  public static @Nullable Object parse(byte[] bytes, int offset, int length) {
    return parse(bytes, offset, length, false, line -> line);
  }

  /**
   * As {@link #parse}, but several values, as in JSON Lines, become one list. Such a value that is
   * an array adds its items.
   */
  public static @Nullable Object parseLines(byte[] bytes) {
    return parseLines(bytes, 0, bytes.length, line -> line);
  }

  /** As {@link #parseLines(byte[])}, with each line converted before the lines are joined. */
  public static @Nullable Object parseLines(
      byte[] bytes, int offset, int length, LineConversion conversion) {
    return parse(bytes, offset, length, true, conversion);
  }

  /** Changes the tree of one line. */
  public interface LineConversion {
    @Nullable Object convert(@Nullable Object line);
  }

  private static @Nullable Object parse(
      byte[] bytes, int offset, int length, boolean lines, LineConversion conversion) {
    try (JsonParser in = JSON.createParser(bytes, offset, length)) {
      JsonToken first = in.nextToken();
      if (first == null) {
        throw notJson("it is empty");
      }
      Budget budget = Budget.ofRecord();
      Object tree = conversion.convert(read(in, first, budget));
      if (in.nextToken() == null) {
        return tree;
      } else if (!lines) {
        throw notJson("more follows the first value");
      }
      List<@Nullable Object> items = new ArrayList<>();
      addLine(items, tree);
      do {
        addLine(items, conversion.convert(read(in, in.currentToken(), budget)));
      } while (in.nextToken() != null);
      return items;
    } catch (JsonProcessingException malformed) {
      throw notJson(malformed.getOriginalMessage());
    } catch (IOException notText) {
      throw notJson("it is not text");
    }
  }

  /** The offset after the object or null that starts at {@code offset}. The JSON must be valid. */
  public static int endOfValue(byte[] bytes, int offset) {
    try (JsonParser in = JSON.createParser(bytes, offset, bytes.length - offset)) {
      in.nextToken();
      in.skipChildren();
      return offset + (int) in.currentLocation().getByteOffset();
    } catch (IOException impossible) {
      throw new UncheckedIOException(impossible);
    }
  }

  private static void addLine(List<@Nullable Object> items, @Nullable Object line) {
    if (line instanceof List<?> array) {
      items.addAll(array);
    } else {
      items.add(line);
    }
  }

  private static HaliteException notJson(String cause) {
    return ErrorCode.INVALID_VALUE.error("It cannot be read as JSON: %s.", cause);
  }

  private static @Nullable Object read(JsonParser in, JsonToken token, Budget budget)
      throws IOException {
    budget.claim(VALUE_BYTES);
    return switch (token) {
      case START_OBJECT -> readObject(in, budget);
      case START_ARRAY -> readArray(in, budget);
      case VALUE_STRING -> in.getText();
      case VALUE_NUMBER_INT ->
          in.getNumberType() == JsonParser.NumberType.BIG_INTEGER
              ? in.getDecimalValue()
              : (Object) in.getLongValue();
      case VALUE_NUMBER_FLOAT -> readFraction(in);
      case VALUE_TRUE, VALUE_FALSE -> in.getBooleanValue();
      default -> null;
    };
  }

  private static ObjectFields readObject(JsonParser in, Budget budget) throws IOException {
    budget.claim(CONTAINER_BYTES);
    ObjectFields object = new ObjectFields();
    for (String name = in.nextFieldName(); name != null; name = in.nextFieldName()) {
      object.add(name, read(in, in.nextToken(), budget));
    }
    return object;
  }

  private static List<@Nullable Object> readArray(JsonParser in, Budget budget) throws IOException {
    budget.claim(CONTAINER_BYTES);
    List<@Nullable Object> items = new ArrayList<>();
    for (JsonToken token = in.nextToken(); token != JsonToken.END_ARRAY; token = in.nextToken()) {
      items.add(read(in, token, budget));
    }
    return items;
  }

  /** A number with an exponent stays text, so that a JSON column keeps its spelling. */
  private static Object readFraction(JsonParser in) throws IOException {
    if (in.isNaN()) {
      return in.getDoubleValue();
    }
    char[] text = in.getTextCharacters();
    for (int i = in.getTextOffset(), end = i + in.getTextLength(); i < end; i++) {
      if (text[i] == 'e' || text[i] == 'E') {
        return new JsonText(in.getText());
      }
    }
    return in.getDecimalValue();
  }

  /**
   * A tree as compact JSON, or LIMIT_EXCEEDED. Names and escapes can make it far longer than its
   * record.
   */
  public static String print(Object tree) {
    StringWriter text =
        new StringWriter() {
          @Override
          public void write(char[] more, int offset, int length) {
            requirePrintable(getBuffer().length() + length);
            super.write(more, offset, length);
          }
        };
    try {
      JsonGenerator out = JSON.createGenerator(text);
      write(out, tree);
      out.close();
    } catch (IOException impossible) {
      throw new UncheckedIOException(impossible);
    }
    return text.toString();
  }

  private static void requirePrintable(int length) {
    if (length > LONGEST_PRINTED) {
      throw ErrorCode.LIMIT_EXCEEDED.error(
          "As JSON it has more than %,d characters, which no column holds. Send a smaller value.",
          LONGEST_PRINTED);
    }
  }

  /** Writes a tree, with each logical value as a JSON column would hold it. */
  public static void write(JsonGenerator out, @Nullable Object tree) throws IOException {
    if (tree instanceof ObjectFields struct) {
      out.writeStartObject();
      for (int i = 0; i < struct.size(); i++) {
        out.writeFieldName(struct.name(i));
        write(out, struct.value(i));
      }
      out.writeEndObject();
    } else if (tree instanceof List<?> items) {
      out.writeStartArray();
      for (Object item : items) {
        write(out, item);
      }
      out.writeEndArray();
    } else {
      ValueJson.write(
          out, tree instanceof LogicalValue logical ? logical.valueFor(Type.JSON) : tree);
    }
  }
}
