package dev.halite.postgres.wire;

import dev.halite.config.limits.MemoryAccount;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Cuts a connection's bytes into messages: a type byte, a length that counts itself, and a body.
 * The buffer grows only as bytes arrive, so a length alone claims no memory.
 */
public final class MessageFramer {
  private static final int IDLE_BYTES = 2 << 10;
  private static final int BUSY_BYTES = 64 << 10;

  private final ClientChannel channel;
  private final MemoryAccount memory;
  private byte[] buffer = new byte[IDLE_BYTES];
  private int start;
  private int end;
  private boolean drained;
  private boolean ended;

  public MessageFramer(ClientChannel channel, MemoryAccount memory) {
    this.channel = channel;
    this.memory = memory;
  }

  /** Returns the next message, or null until the channel announces more bytes. */
  public synchronized @Nullable Message next(boolean typed, long mostBytes) {
    int header = (typed ? 1 : 0) + Integer.BYTES;
    while (true) {
      int size = header;
      if (end - start >= header) {
        int length = ByteBuffer.wrap(buffer).getInt(start + header - Integer.BYTES);
        if (length < Integer.BYTES || length > Math.min(mostBytes, Integer.MAX_VALUE / 2)) {
          throw new ProtocolViolation(
              "A message has %d bytes, and this one may have from 4 to %d. Send less at once.",
              Integer.toUnsignedLong(length), mostBytes);
        }
        size += length - Integer.BYTES;
        if (end - start >= size) {
          Message message =
              new Message(
                  typed ? (char) (buffer[start] & 0xFF) : Message.UNTYPED,
                  ByteBuffer.wrap(buffer, start + header, size - header));
          start += size;
          return message;
        }
      }
      if (drained || ended) {
        drained = false;
        if (start == end) {
          moveTo(IDLE_BYTES);
        }
        return null;
      }
      makeRoom(size);
      fill();
    }
  }

  /** Whether a message of this type has arrived right after the current one. */
  public synchronized boolean isNext(char type) {
    return start < end && buffer[start] == type;
  }

  public synchronized boolean hasUnreadBytes() {
    return start < end;
  }

  /** Whether the client has closed the connection. */
  public synchronized boolean hasEnded() {
    return ended;
  }

  /** Looks whether the client has gone, and keeps what it has sent. Any thread may call this. */
  public synchronized boolean pollEnded() {
    if (!ended && end < buffer.length) {
      fill();
    }
    return ended;
  }

  /** A read that leaves room has taken all that there is, which saves asking again. */
  private void fill() {
    int read = channel.read(buffer, end, buffer.length - end);
    ended = read < 0;
    end += Math.max(read, 0);
    drained = end < buffer.length;
  }

  private void makeRoom(int messageBytes) {
    if (end == buffer.length) {
      boolean full = end - start == buffer.length;
      moveTo(
          Math.max(BUSY_BYTES, full ? Math.min(2 * buffer.length, messageBytes) : buffer.length));
    } else if (start == end) {
      moveTo(buffer.length);
    }
  }

  private void moveTo(int capacity) {
    byte[] target = buffer;
    if (capacity != buffer.length) {
      memory.claim((long) capacity - buffer.length);
      target = new byte[capacity];
    }
    System.arraycopy(buffer, start, target, 0, end - start);
    buffer = target;
    end -= start;
    start = 0;
  }
}
