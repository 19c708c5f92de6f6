package dev.halite.config.values;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.google.common.base.CharMatcher;
import com.google.common.primitives.Bytes;
import com.google.common.primitives.Ints;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigInteger;
import java.util.Arrays;

/**
 * The content of a JSON value, as bytes that sort as the value does. The bytes are produced lazily,
 * one token at a time.
 *
 * <pre>
 * 01        the end of an array or an object
 * 02 to 04  null, false, true
 * 05 to 07  a number below, at and above zero: exponent, digits, 00; inverted if below
 * 08        a string or a member's name: UTF-8 with 00 as 0101 and 01 as 0102, then 00
 * 09, 0a    the start of an array, of an object
 * </pre>
 *
 * <p>A number is 0.digits times ten to its exponent. An exponent e from -100 to 100 is the byte 128
 * + e. A larger one is ff, its length in four bytes and its bytes; a smaller one is that of -e,
 * inverted.
 */
final class JsonContent implements AutoCloseable {
  private static final int END = 0x01;
  private static final int NULL = 0x02;
  private static final int FALSE = 0x03;
  private static final int TRUE = 0x04;
  private static final int NEGATIVE = 0x05;
  private static final int ZERO = 0x06;
  private static final int POSITIVE = 0x07;
  private static final int STRING = 0x08;
  private static final int ARRAY = 0x09;
  private static final int OBJECT = 0x0A;

  private static final int TERMINATOR = 0x00;
  private static final int ESCAPE = 0x01;
  private static final int EXPONENT_BIAS = 0x80;
  private static final int LONG_EXPONENT = 0xFF;
  private static final BigInteger LAST_SHORT_EXPONENT = BigInteger.valueOf(100);
  private static final CharMatcher ZEROS = CharMatcher.is('0');

  /** Has no limits: values were checked when written, and must not fail a table's task later. */
  private static final JsonFactory UNLIMITED =
      JsonFactory.builder()
          .disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES)
          .streamReadConstraints(
              StreamReadConstraints.builder()
                  .maxNestingDepth(Integer.MAX_VALUE)
                  .maxNumberLength(Integer.MAX_VALUE)
                  .maxStringLength(Integer.MAX_VALUE)
                  .maxNameLength(Integer.MAX_VALUE)
                  .build())
          .build();

  private final JsonParser in;
  private byte[] bytes = new byte[32];
  private int size;

  JsonContent(JsonText json) {
    try {
      in = UNLIMITED.createParser(json.text());
    } catch (IOException impossible) {
      throw new UncheckedIOException(impossible);
    }
  }

  /** Whether there is a byte at this position. */
  boolean has(int position) {
    try {
      while (size <= position && in.nextToken() != null) {
        addToken(in.currentToken());
      }
    } catch (IOException impossible) {
      throw new UncheckedIOException(impossible);
    }
    return position < size;
  }

  /** The byte at a position for which {@link #has} returned true. */
  byte byteAt(int position) {
    return bytes[position];
  }

  /** The first {@code most} bytes, or all if there are fewer. */
  byte[] start(int most) {
    int length = has(most) ? most : size;
    return Arrays.copyOf(bytes, length);
  }

  @Override
  public void close() {
    try {
      in.close();
    } catch (IOException impossible) {
      throw new UncheckedIOException(impossible);
    }
  }

  private void addToken(JsonToken token) throws IOException {
    switch (token) {
      case END_ARRAY, END_OBJECT -> add(END);
      case VALUE_NULL -> add(NULL);
      case VALUE_FALSE -> add(FALSE);
      case VALUE_TRUE -> add(TRUE);
      case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> addNumber(in.getText());
      case START_ARRAY -> add(ARRAY);
      case START_OBJECT -> add(OBJECT);
      default -> addString(in.getText());
    }
  }

  private void addString(String text) {
    add(STRING);
    for (byte next : text.getBytes(UTF_8)) {
      if (next == TERMINATOR || next == ESCAPE) {
        add(ESCAPE);
        add(next + 1);
      } else {
        add(next);
      }
    }
    add(TERMINATOR);
  }

  /** Works on the text, because JSON allows exponents that no BigDecimal holds. */
  private void addNumber(String text) {
    boolean negative = text.charAt(0) == '-';
    int power = Math.max(text.indexOf('e'), text.indexOf('E'));
    String mantissa = text.substring(negative ? 1 : 0, power < 0 ? text.length() : power);
    String digits = ZEROS.trimLeadingFrom(mantissa.replace(".", ""));
    if (digits.isEmpty()) {
      add(ZERO);
      return;
    }
    int point = mantissa.indexOf('.');
    int decimals = point < 0 ? 0 : mantissa.length() - point - 1;
    BigInteger exponent = BigInteger.valueOf((long) digits.length() - decimals);
    add(negative ? NEGATIVE : POSITIVE);
    int start = size;
    addExponent(power < 0 ? exponent : exponent.add(new BigInteger(text.substring(power + 1))));
    addAll(ZEROS.trimTrailingFrom(digits).getBytes(UTF_8));
    add(TERMINATOR);
    if (negative) {
      invertFrom(start);
    }
  }

  private void addExponent(BigInteger exponent) {
    if (exponent.abs().compareTo(LAST_SHORT_EXPONENT) <= 0) {
      add(EXPONENT_BIAS + exponent.intValue());
      return;
    }
    int start = size;
    byte[] magnitude = exponent.abs().toByteArray();
    add(LONG_EXPONENT);
    addAll(Ints.toByteArray(magnitude.length));
    addAll(magnitude);
    if (exponent.signum() < 0) {
      invertFrom(start);
    }
  }

  private void invertFrom(int start) {
    for (int at = start; at < size; at++) {
      bytes[at] = (byte) ~bytes[at];
    }
  }

  private void addAll(byte[] more) {
    for (byte next : more) {
      add(next);
    }
  }

  private void add(int next) {
    bytes = Bytes.ensureCapacity(bytes, size + 1, size);
    bytes[size++] = (byte) next;
  }
}
