package dev.halite.serdes.bytes;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.Arrays;

/** A growing array of bytes, which one thread can reuse. Fixed-width numbers are big-endian. */
public final class ByteWriter {
  private byte[] bytes;
  private int size;

  public ByteWriter() {
    this(64);
  }

  public ByteWriter(int capacity) {
    bytes = new byte[capacity];
  }

  @CanIgnoreReturnValue
  public ByteWriter writeByte(int value) {
    reserve(1);
    bytes[size++] = (byte) value;
    return this;
  }

  /** The lowest {@code width} bytes of a number. */
  @CanIgnoreReturnValue
  public ByteWriter writeFixed(long value, int width) {
    reserve(width);
    for (int shift = (width - 1) * Byte.SIZE; shift >= 0; shift -= Byte.SIZE) {
      bytes[size++] = (byte) (value >>> shift);
    }
    return this;
  }

  @CanIgnoreReturnValue
  public ByteWriter writeLong(long value) {
    return writeFixed(value, Long.BYTES);
  }

  /** Seven bits a byte, the lowest first; the top bit says that more follow. */
  @CanIgnoreReturnValue
  public ByteWriter writeUnsigned(long value) {
    reserve(10);
    long rest = value;
    byte[] target = bytes;
    int end = size;
    while ((rest & ~0x7FL) != 0) {
      target[end++] = (byte) (rest | 0x80);
      rest >>>= 7;
    }
    target[end] = (byte) rest;
    size = end + 1;
    return this;
  }

  /** Zigzag, so that small negative numbers are short too. */
  @CanIgnoreReturnValue
  public ByteWriter writeSigned(long value) {
    return writeUnsigned((value << 1) ^ (value >> 63));
  }

  @CanIgnoreReturnValue
  public ByteWriter writeRaw(byte[] source) {
    return writeRaw(source, 0, source.length);
  }

  @CanIgnoreReturnValue
  public ByteWriter writeRaw(byte[] source, int offset, int length) {
    reserve(length);
    System.arraycopy(source, offset, bytes, size, length);
    size += length;
    return this;
  }

  /** The length, then the bytes. */
  @CanIgnoreReturnValue
  public ByteWriter writeBytes(byte[] source) {
    return writeUnsigned(source.length).writeRaw(source);
  }

  @CanIgnoreReturnValue
  public ByteWriter writeText(String text) {
    return writeBytes(text.getBytes(UTF_8));
  }

  /** Flips every bit from a position on, which reverses the order of a prefix-free encoding. */
  public void invertFrom(int start) {
    for (int i = start; i < size; i++) {
      bytes[i] = (byte) ~bytes[i];
    }
  }

  public int size() {
    return size;
  }

  @CanIgnoreReturnValue
  public ByteWriter clear() {
    size = 0;
    return this;
  }

  /** Discards everything after the first {@code newSize} bytes. */
  public void truncate(int newSize) {
    size = newSize;
  }

  public byte[] toArray() {
    return Arrays.copyOf(bytes, size);
  }

  private void reserve(int more) {
    if (more > bytes.length - size) {
      bytes = Arrays.copyOf(bytes, Math.max(Math.addExact(size, more), bytes.length * 2));
    }
  }
}
