package dev.halite.serdes.avro;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.halite.config.errors.ErrorCode;
import dev.halite.config.events.TreeJson;
import dev.halite.serdes.events.TreeBudget;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.DecoderFactory;

/**
 * One payload being read. A few bytes of Avro can claim gigabytes of text or of empty items, so
 * every length, count and level is checked before anything is allocated for it.
 */
final class AvroInput {
  /** An allowance for values that take no input bytes, such as nulls, but still cost memory. */
  private static final int FREE_NODES = 100_000;

  private final BinaryDecoder decoder;
  private final byte[] bytes;
  private final TreeBudget budget = new TreeBudget();
  private long nodesLeft;

  AvroInput(byte[] bytes, int offset) {
    this.decoder = DecoderFactory.get().binaryDecoder(bytes, offset, bytes.length - offset, null);
    this.bytes = bytes;
    this.nodesLeft = FREE_NODES + 2L * bytes.length;
  }

  BinaryDecoder decoder() {
    return decoder;
  }

  int remaining() throws IOException {
    return decoder.inputStream().available();
  }

  byte[] readFixed(long length) throws IOException {
    require(length);
    byte[] read = new byte[(int) length];
    decoder.readFixed(read);
    return read;
  }

  String readText() throws IOException {
    long length = decoder.readLong();
    int start = require(length);
    decoder.skipFixed((int) length);
    try {
      return UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes, start, (int) length)).toString();
    } catch (CharacterCodingException e) {
      throw new IOException("a string is not UTF-8", e);
    }
  }

  /** Returns the position of the next byte. Throws unless {@code length} bytes are left. */
  private int require(long length) throws IOException {
    int remaining = remaining();
    if (length < 0 || length > remaining) {
      throw new EOFException();
    }
    return bytes.length - remaining;
  }

  /** Accounts for the children of a record, or for a block of an array or a map. */
  long spend(long nodes) {
    if (nodes > nodesLeft) {
      throw ErrorCode.LIMIT_EXCEEDED.error(
          "It claims far more values than its %d bytes can hold.", bytes.length);
    }
    nodesLeft -= nodes;
    budget.claim(TreeJson.VALUE_BYTES * nodes);
    return nodes;
  }

  /** Accounts for the memory that the schema adds to a value: names, symbols and digits. */
  void claim(long bytes) {
    budget.claim(bytes);
  }

  void descend() {
    budget.claim(TreeJson.CONTAINER_BYTES);
    budget.descend();
  }

  void ascend() {
    budget.ascend();
  }
}
