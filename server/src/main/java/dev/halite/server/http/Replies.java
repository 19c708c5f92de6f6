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
import java.nio.ByteBuffer;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.server.Response;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Builds and sends replies. A reply is complete before its first byte is sent, so a failure never
 * appears as a truncated 200.
 */
public final class Replies {
  private static final Logger LOG = LoggerFactory.getLogger(Replies.class);
  private static final JsonFactory JSON = new JsonFactory();

  /** Replies up to this size claim no memory, so a finished write's reply is never refused. */
  private static final int UNCLAIMED_BYTES = 64 << 10;

  public interface Fields {
    void writeTo(JsonGenerator out) throws IOException;
  }

  private Replies() {}

  public static byte[] object(Fields fields) {
    return object(MemoryAccount.unlimited(), fields);
  }

  /** Builds a reply whose size a user controls, and claims its memory as it grows. */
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
      // The generator is not closed after a refused claim: closing writes, and would fail too.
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

  /** Returns once the reply is sent, or its client has gone. */
  public static void json(Response response, byte[] body) {
    response.getHeaders().put(HttpHeader.CONTENT_TYPE, ContentType.JSON);
    try {
      Content.Sink.write(response, true, ByteBuffer.wrap(body));
    } catch (IOException clientHasGone) {
      LOG.debug("The reply could not be sent", clientHasGone);
    }
  }

  /** Sends the head and the body in one write, bypassing Javalin's copying. */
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
