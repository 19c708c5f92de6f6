package dev.halite.stores.search.segments;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.dynatrace.hash4j.hashing.Hasher128;
import com.dynatrace.hash4j.hashing.Hashing;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.google.common.primitives.Bytes;
import com.google.common.primitives.Longs;
import dev.halite.config.values.JsonText;
import dev.halite.config.values.ValueJson;
import dev.halite.stores.search.sets.TermTable;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;
import org.apache.lucene.util.NumericUtils;
import org.jspecify.annotations.Nullable;

/**
 * The terms by which a JSON value is indexed: one for the value itself, for each member at any
 * depth of objects, and for each element of an array. All paths share one field, so a new key costs
 * no more than a new value. Nulls have no term, and nothing deeper within an array has one.
 *
 * <pre>
 * term   path, f6 if the value is an element of the array there, kind, content
 * path   for each key its length and its UTF-8; past 32 bytes, ef and a hash (16 bytes) of all so far
 * kinds  f0 a number: its nearest double (8 sortable bytes), and its text unless that is the double's
 *        f1 a string: UTF-8      f2 true, false or an extreme number: its text
 *        f3 a long scalar        f4 an array        f5 an object
 * </pre>
 *
 * <p>{@code {"a":{"b":"c"}}} has the terms {@code f5}, {@code 0161 f5} and {@code 0161 0162 f1 63}.
 */
public final class PathTerms {
  ;

  /** A scalar of more characters is left out of its term. */
  public static final int LONGEST_SCALAR = 256;

  private static final int LONGEST_PATH = 32;
  private static final int LONGEST_NUMBER = 40;
  private static final int HASHED = 0xEF;

  private static final byte[] ROOT = {};
  private static final Hasher128 HASHER = Hashing.murmur3_128();
  private static final JsonFactory JSON =
      JsonFactory.builder().disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES).build();

  /** What follows the path in a term. */
  public enum Kind {
    NUMBER(0xF0),
    STRING(0xF1),
    OTHER(0xF2),
    LONG(0xF3),
    ARRAY(0xF4),
    OBJECT(0xF5),
    ELEMENT(0xF6);

    private static final List<Kind> ALL = List.of(values());

    private final int code;

    Kind(int code) {
      this.code = code;
    }
  }

  private PathTerms() {}

  /** Gives a sink the terms of a value. */
  public static void split(JsonText json, Consumer<byte[]> sink) {
    Deque<byte[]> objects = new ArrayDeque<>();
    LongArrayList paths = new LongArrayList();
    try (JsonParser in = JSON.createParser(json.text())) {
      byte[] path = ROOT;
      for (JsonToken token = in.nextToken(); token != null; token = in.nextToken()) {
        if (token == JsonToken.FIELD_NAME) {
          path = child(objects.getFirst(), in.currentName());
          paths.add(TermTable.hashOf(path));
        } else if (token == JsonToken.END_OBJECT) {
          objects.pop();
        } else if (token == JsonToken.START_OBJECT) {
          objects.push(path);
          sink.accept(start(path, Kind.OBJECT));
        } else if (token == JsonToken.START_ARRAY) {
          sink.accept(start(path, Kind.ARRAY));
          addElements(in, start(path, Kind.ELEMENT), sink);
        } else if (token != JsonToken.VALUE_NULL) {
          sink.accept(scalar(path, in));
        }
      }
      if (hasRepeats(paths)) {
        sink.accept(irregular());
      }
    } catch (IOException beyondTheParsersLimits) {
      sink.accept(irregular());
    }
  }

  /** The term of a value whose other terms cannot be trusted, since an object repeats a key. */
  public static byte[] irregular() {
    return new byte[] {(byte) 0xFF};
  }

  /** The bytes that stand for a path. */
  public static byte[] pathOf(List<String> steps) {
    byte[] path = ROOT;
    for (String step : steps) {
      path = child(path, step);
    }
    return path;
  }

  /** What all terms of a kind at a path start with. */
  public static byte[] start(byte[] path, Kind kind) {
    byte[] start = Arrays.copyOf(path, path.length + 1);
    start[path.length] = (byte) kind.code;
    return start;
  }

  /** What the terms of the numbers start with that have this nearest double. */
  public static byte[] ofNumber(byte[] path, double number) {
    return Bytes.concat(
        start(path, Kind.NUMBER),
        Longs.toByteArray(NumericUtils.doubleToSortableLong(number + 0.0) ^ Long.MIN_VALUE));
  }

  public static byte[] ofString(byte[] path, String text) {
    return Bytes.concat(start(path, Kind.STRING), text.getBytes(UTF_8));
  }

  /**
   * The value or element in a term whose path has a length, or null if the term does not hold it.
   */
  public static @Nullable JsonText valueOf(byte[] term, int pathLength) {
    int at = pathLength + 1;
    return switch (Kind.ALL.get((term[pathLength] & 0xFF) - Kind.NUMBER.code)) {
      case NUMBER ->
          new JsonText(
              term.length > at + Long.BYTES
                  ? textFrom(term, at + Long.BYTES)
                  : Long.toString(
                      (long)
                          NumericUtils.sortableLongToDouble(
                              ByteBuffer.wrap(term).getLong(at) ^ Long.MIN_VALUE)));
      case STRING -> ValueJson.of(textFrom(term, at));
      case OTHER -> new JsonText(textFrom(term, at));
      case ELEMENT -> valueOf(term, at);
      case LONG, ARRAY, OBJECT -> null;
    };
  }

  private static String textFrom(byte[] term, int at) {
    return new String(term, at, term.length - at, UTF_8);
  }

  private static void addElements(JsonParser in, byte[] path, Consumer<byte[]> sink)
      throws IOException {
    for (JsonToken token = in.nextToken(); token != JsonToken.END_ARRAY; token = in.nextToken()) {
      if (token.isStructStart()) {
        sink.accept(start(path, token == JsonToken.START_ARRAY ? Kind.ARRAY : Kind.OBJECT));
        in.skipChildren();
      } else if (token != JsonToken.VALUE_NULL) {
        sink.accept(scalar(path, in));
      }
    }
  }

  private static byte[] scalar(byte[] path, JsonParser in) throws IOException {
    if (in.getTextLength() > LONGEST_SCALAR) {
      return start(path, Kind.LONG);
    }
    String text = in.getText();
    if (in.hasToken(JsonToken.VALUE_STRING)) {
      return ofString(path, text);
    }
    boolean isInteger = in.hasToken(JsonToken.VALUE_NUMBER_INT);
    if (isInteger && text.length() <= 15 && !text.equals("-0")) {
      return ofNumber(path, (double) in.getLongValue());
    }
    double number =
        in.currentToken().isNumeric() && text.length() <= LONGEST_NUMBER
            ? Double.parseDouble(text)
            : Double.NaN;
    // Within these bounds every cast keeps a number at least as exactly as a double does.
    boolean isOrdinary =
        (Math.abs(number) >= 1e-9 && Math.abs(number) < 1e30) || text.equals("0.0");
    return Bytes.concat(
        isOrdinary ? ofNumber(path, number) : start(path, Kind.OTHER), text.getBytes(UTF_8));
  }

  private static byte[] child(byte[] parent, String key) {
    byte[] name = key.getBytes(UTF_8);
    byte[] path =
        Bytes.concat(parent, new byte[] {(byte) Math.min(name.length, LONGEST_PATH)}, name);
    return path.length <= LONGEST_PATH
        ? path
        : Bytes.concat(new byte[] {(byte) HASHED}, HASHER.hashBytesTo128Bits(path).toByteArray());
  }

  private static boolean hasRepeats(LongArrayList hashes) {
    long[] sorted = hashes.elements();
    Arrays.sort(sorted, 0, hashes.size());
    for (int at = 1; at < hashes.size(); at++) {
      if (sorted[at] == sorted[at - 1]) {
        return true;
      }
    }
    return false;
  }
}
