package dev.halite.server.limits;

import com.google.common.primitives.Bytes;
import dev.halite.config.errors.ErrorCode;
import io.javalin.http.Context;
import io.javalin.http.Header;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.GZIPInputStream;

/** Reads a whole body before any of it is used, so an oversized or truncated one has no effect. */
public final class RequestBodies {
  private static final int CHUNK_BYTES = 1 << 16;
  private static final long LONGEST_ARRAY = Integer.MAX_VALUE - 2 * CHUNK_BYTES;

  private final long maxBytes;

  public RequestBodies(long maxBytes) {
    this.maxBytes = Math.min(maxBytes, LONGEST_ARRAY);
  }

  /** Returns the body, decompressed. Memory is claimed as bytes arrive, not by Content-Length. */
  public byte[] read(Context context, AdmissionControl.Ticket ticket) {
    requireFit(context.req().getContentLengthLong());
    try (InputStream in = open(context)) {
      List<byte[]> chunks = new ArrayList<>();
      long length = 0;
      byte[] chunk;
      do {
        chunk = in.readNBytes(CHUNK_BYTES);
        length += chunk.length;
        requireFit(length);
        // Joining the chunks holds every byte twice.
        ticket.reserve(2L * chunk.length);
        chunks.add(chunk);
      } while (chunk.length == CHUNK_BYTES);
      return chunks.size() == 1 ? chunk : Bytes.concat(chunks.toArray(byte[][]::new));
    } catch (IOException failure) {
      throw ErrorCode.BAD_REQUEST.error(
          "The body could not be read to its end (%s). Nothing was done.", failure.getMessage());
    }
  }

  private static InputStream open(Context context) throws IOException {
    String encoding = context.header(Header.CONTENT_ENCODING);
    if (encoding == null || encoding.equalsIgnoreCase("identity")) {
      return context.bodyInputStream();
    }
    if (encoding.equalsIgnoreCase("gzip")) {
      return new GZIPInputStream(context.bodyInputStream());
    }
    throw ErrorCode.BAD_REQUEST.error(
        "Content-Encoding %s is not supported. Use gzip, or none.", encoding);
  }

  private void requireFit(long length) {
    if (length > maxBytes) {
      throw ErrorCode.LIMIT_EXCEEDED.error(
          "The body is longer than the %d bytes of http.body.max.bytes. Nothing was done; send it"
              + " in parts.",
          maxBytes);
    }
  }
}
