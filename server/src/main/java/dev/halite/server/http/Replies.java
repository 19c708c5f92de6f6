package dev.halite.server.http;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.util.ByteArrayBuilder;
import dev.halite.config.limits.MemoryAccount;
import io.javalin.http.ContentType;
import io.javalin.http.Context;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;

/** Replies are made whole before their first byte is sent, so a failure is never half a 200. */
public final class Replies {
  private static final JsonFactory JSON = new JsonFactory();

  /** A write's reply is shorter, so it is never refused once the write is done. */
  private static final int UNCLAIMED_BYTES = 64 << 10;

  /** Writes the fields of a JSON object. */
  public interface Fields {
    void writeTo(JsonGenerator out) throws IOException;
  }

  private Replies() {}

  public static byte[] object(Fields fields) {
    return object(MemoryAccount.unlimited(), fields);
  }

  /** For a reply whose size a user decides. Its memory is claimed as it grows. */
  public static byte[] object(MemoryAccount memory, Fields fields) {
    ByteArrayBuilder bytes = new ByteArrayBuilder();
    OutputStream claiming =
        new OutputStream() {
          @Override
          public void write(int next) {
            write(new byte[] {(byte) next}, 0, 1);
          }

          @Override
          public void write(byte[] more, int offset, int length) {
            // Joining the pieces holds every byte twice.
            if (bytes.size() >= UNCLAIMED_BYTES) {
              memory.claim(2L * length);
            }
            bytes.write(more, offset, length);
          }
        };
    try {
      // It is not closed after a refusal, since closing writes, and would be refused too.
      JsonGenerator out = JSON.createGenerator(claiming);
      out.writeStartObject();
      fields.writeTo(out);
      out.writeEndObject();
      out.close();
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
    return bytes.toByteArray();
  }

  public static void json(Context context, byte[] body) {
    send(context, ContentType.JSON, body);
  }

  /** Sends the head and the body in one write, past Javalin's copying. */
  public static void send(Context context, String contentType, byte[] body) {
    context.contentType(contentType);
    context.res().setContentLength(body.length);
    try {
      context.res().getOutputStream().write(body);
    } catch (IOException clientHasGone) {
      context.skipRemainingHandlers();
    }
  }
}
