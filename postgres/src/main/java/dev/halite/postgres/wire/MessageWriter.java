package dev.halite.postgres.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/** Gathers messages for a client, and sends them when asked or when they fill its buffer. */
public final class MessageWriter {
  private static final int IDLE_BYTES = 2 << 10;
  private static final int FLUSH_BYTES = 64 << 10;

  private final ObjIntConsumer<byte[]> channel;
  private ByteBuffer buffer = ByteBuffer.allocate(IDLE_BYTES);
  private int complete;

  /** {@code channel} sends so many of the first bytes, as {@link ClientChannel#write} does. */
  public MessageWriter(ObjIntConsumer<byte[]> channel) {
    this.channel = channel;
  }

  /** Starts a message. One that was started and not ended, because of an error, is dropped. */
  public MessageWriter begin(char type) {
    buffer.position(complete);
    return int8(type).int32(0);
  }

  public void end() {
    buffer.putInt(complete + 1, buffer.position() - complete - 1);
    complete = buffer.position();
    if (complete >= FLUSH_BYTES) {
      send();
    }
  }

  /** A message without a body. */
  public void empty(char type) {
    begin(type).end();
  }

  public MessageWriter int8(int value) {
    room(Byte.BYTES).put((byte) value);
    return this;
  }

  public MessageWriter int16(int value) {
    room(Short.BYTES).putShort((short) value);
    return this;
  }

  public MessageWriter int32(int value) {
    room(Integer.BYTES).putInt(value);
    return this;
  }

  public MessageWriter bytes(byte[] bytes) {
    return bytes(bytes, 0, bytes.length);
  }

  public MessageWriter bytes(byte[] bytes, int from, int to) {
    room(to - from).put(bytes, from, to - from);
    return this;
  }

  /** Text that ends with a zero byte, and so cannot hold one. */
  public MessageWriter text(String text) {
    return bytes(text.replace('\0', '\uFFFD').getBytes(UTF_8)).int8(0);
  }

  /** A value after its length, where -1 stands for NULL. */
  public MessageWriter value(byte @Nullable [] bytes) {
    return bytes == null ? int32(-1) : int32(bytes.length).bytes(bytes);
  }

  /** Sends the single byte that answers a request for encryption. */
  public void answer(char letter) {
    channel.accept(new byte[] {(byte) letter}, 1);
  }

  public void flush() {
    send();
    if (buffer.capacity() > IDLE_BYTES) {
      buffer = ByteBuffer.allocate(IDLE_BYTES);
    }
  }

  private void send() {
    int length = complete;
    complete = 0;
    if (length > 0) {
      channel.accept(buffer.array(), length);
    }
  }

  private ByteBuffer room(int bytes) {
    if (buffer.remaining() < bytes) {
      buffer =
          ByteBuffer.allocate(Math.max(2 * buffer.capacity(), buffer.position() + bytes))
              .put(buffer.flip());
    }
    return buffer;
  }
}
