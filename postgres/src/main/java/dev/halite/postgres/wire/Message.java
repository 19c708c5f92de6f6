package dev.halite.postgres.wire;

import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** A client's message, read from front to back. It is valid until the next one is taken. */
public final class Message {
  /** The type of the messages that open a connection, which have no type byte. */
  public static final char UNTYPED = 0;

  private final char type;
  private final ByteBuffer body;

  Message(char type, ByteBuffer body) {
    this.type = type;
    this.body = body;
  }

  public char type() {
    return type;
  }

  public int remaining() {
    return body.remaining();
  }

  public int int8() {
    return need(Byte.BYTES).get();
  }

  /** A count or a format, from 0 to 65,535. */
  public int uint16() {
    return Short.toUnsignedInt(need(Short.BYTES).getShort());
  }

  public int int32() {
    return need(Integer.BYTES).getInt();
  }

  /** Text that ends with a zero byte. */
  public String text() {
    int start = body.position();
    int end = start;
    while (end < body.limit() && body.get(end) != 0) {
      end++;
    }
    need(end - start + 1).position(end + 1);
    return Utf8Text.of(body.array(), body.arrayOffset() + start, end - start);
  }

  /** A value after its length, where -1 stands for NULL. */
  public byte @Nullable [] value() {
    int length = int32();
    if (length == -1) {
      return null;
    }
    need(length);
    byte[] bytes = new byte[length];
    body.get(bytes);
    return bytes;
  }

  /** The bytes that have not been read. */
  public ByteBuffer rest() {
    return body;
  }

  public void requireEnd() {
    if (body.hasRemaining()) {
      throw new ProtocolViolation("A message is longer than its fields. Check the driver.");
    }
  }

  private ByteBuffer need(int bytes) {
    if (bytes < 0 || bytes > body.remaining()) {
      throw new ProtocolViolation("A message is shorter than its fields. Check the driver.");
    }
    return body;
  }
}
