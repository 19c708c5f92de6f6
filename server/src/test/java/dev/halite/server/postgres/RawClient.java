package dev.halite.server.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.io.ByteArrayDataOutput;
import com.google.common.io.ByteStreams;
import com.google.common.primitives.Bytes;
import com.google.common.primitives.Ints;
import dev.halite.testkit.Waiting;
import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.SocketException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Speaks the protocol message by message, for what no driver sends. */
final class RawClient implements AutoCloseable {
  static final int VERSION = 3 << 16;

  private final Socket socket;
  private final DataInputStream in;
  private ByteBuffer cancelKey;

  RawClient(int port) throws IOException {
    socket = new Socket(InetAddress.getLoopbackAddress(), port);
    socket.setSoTimeout((int) Waiting.PATIENCE.toMillis());
    socket.setTcpNoDelay(true);
    in = new DataInputStream(new BufferedInputStream(socket.getInputStream()));
  }

  static RawClient loggedIn(PgDatabase database) throws IOException {
    return loggedIn(database.port(), database.name);
  }

  static RawClient loggedIn(int port, String database) throws IOException {
    RawClient client = new RawClient(port);
    assertThat(client.exchange(startup(database))).endsWith("Z I");
    return client;
  }

  static byte[] startup(String database) {
    return untyped(VERSION, "user", "anyone", "database", database, "");
  }

  static byte[] query(String sql) {
    return message('Q', sql);
  }

  static byte[] parse(String name, String sql) {
    return message('P', name, sql, (short) 0);
  }

  /** All in text format. */
  static byte[] bind(String portal, String statement, String... values) {
    List<Object> fields =
        new ArrayList<>(List.of(portal, statement, (short) 0, (short) values.length));
    for (String value : values) {
      fields.addAll(List.of(value.getBytes(UTF_8).length, value.getBytes(UTF_8)));
    }
    fields.add((short) 0);
    return message('B', fields.toArray());
  }

  static byte[] execute(String portal, int rows) {
    return message('E', portal, rows);
  }

  static byte[] message(char type, Object... fields) {
    return Bytes.concat(new byte[] {(byte) type}, untyped(fields));
  }

  /** A field is text, bytes, a character, a short or an integer. */
  static byte[] untyped(Object... fields) {
    ByteArrayDataOutput body = ByteStreams.newDataOutput();
    for (Object field : fields) {
      if (field instanceof String text) {
        body.write((text + '\0').getBytes(UTF_8));
      } else if (field instanceof byte[] bytes) {
        body.write(bytes);
      } else if (field instanceof Character letter) {
        body.writeByte(letter);
      } else if (field instanceof Short number) {
        body.writeShort(number);
      } else {
        body.writeInt((Integer) field);
      }
    }
    return Bytes.concat(
        Ints.toByteArray(Integer.BYTES + body.toByteArray().length), body.toByteArray());
  }

  byte[] cancelRequest(int secretOffset) {
    return untyped(80_877_102, cancelKey.getInt(0), cancelKey.getInt(Integer.BYTES) + secretOffset);
  }

  void send(byte[]... messages) throws IOException {
    socket.getOutputStream().write(Bytes.concat(messages));
  }

  void endOutput() throws IOException {
    socket.shutdownOutput();
  }

  /**
   * Sends, and returns the replies up to the next in which the node waits for the client, or to the
   * connection's end.
   */
  List<String> exchange(byte[]... messages) throws IOException {
    if (messages.length > 0) {
      send(messages);
    }
    List<String> replies = new ArrayList<>();
    for (String reply = next(); reply != null; reply = next()) {
      replies.add(reply);
      if (reply.startsWith("Z") || reply.equals("G")) {
        break;
      }
    }
    return replies;
  }

  /** A reply's type and its main content, or null once the connection is closed. */
  String next() throws IOException {
    try {
      char type = (char) in.readUnsignedByte();
      ByteBuffer body = ByteBuffer.wrap(in.readNBytes(in.readInt() - Integer.BYTES));
      String text = new String(body.array(), UTF_8);
      if (type == 'K') {
        cancelKey = body;
      }
      return switch (type) {
        case 'C', 'Z', 'S' -> type + " " + text.replace('\0', ' ').strip();
        case 'E', 'N' -> type + " " + text.substring(text.indexOf("\0C") + 2).substring(0, 5);
        case 'D' -> "D " + text.substring(Short.BYTES + Integer.BYTES);
        case 't' ->
            "t " + IntStream.range(0, body.getShort()).map(i -> body.getInt()).boxed().toList();
        default -> String.valueOf(type);
      };
    } catch (EOFException | SocketException closed) {
      return null;
    }
  }

  @Override
  public void close() throws IOException {
    socket.close();
  }
}
