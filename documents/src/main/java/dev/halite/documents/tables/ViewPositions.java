package dev.halite.documents.tables;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.halite.config.values.Binary;
import dev.halite.documents.model.Collation;
import dev.halite.serdes.bytes.ByteWriter;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The place of an entry in a view: its key as {@link Collation} writes it, the document's id in
 * UTF-8, 00, and three bytes that count the document's entries. The second entry of document {@code
 * a}, with the key null, is at {@code 03 61 00 000001}.
 */
public final class ViewPositions {
  private static final int NUMBER_BYTES = 3;

  private ViewPositions() {}

  public static Binary of(JsonNode key, String id, int number) {
    return new Binary(start(key, id).writeByte(0).writeFixed(number, NUMBER_BYTES).toArray());
  }

  /** Just before the entries of a key or, given an id, of that document under it. */
  public static Binary before(JsonNode key, @Nullable String id) {
    return new Binary(start(key, id).toArray());
  }

  /** Just after the entries of a key or, given an id, of that document under it. */
  public static Binary after(JsonNode key, @Nullable String id) {
    ByteWriter out = start(key, id);
    return new Binary((id == null ? out : out.writeByte(0)).writeByte(Collation.HIGHEST).toArray());
  }

  private static ByteWriter start(JsonNode key, @Nullable String id) {
    return new ByteWriter()
        .writeRaw(Collation.bytesOf(key))
        .writeRaw(Objects.toString(id, "").getBytes(UTF_8));
  }
}
