package dev.halite.config.events;

import java.nio.ByteBuffer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The spellings of a record's key that are neither its text nor JSON. */
public final class KeySpellings {
  /** The prefix of every text that {@link #isStruct} accepts. */
  public static final String STRUCT_START = "Struct{";

  private static final Pattern NEXT_FIELD = Pattern.compile(",(?=\\w{1,128}=)");

  private KeySpellings() {}

  /** Whether a text looks like {@code Struct{id=8}}, as Connect's StringConverter writes. */
  public static boolean isStruct(String text) {
    return text.startsWith(STRUCT_START) && text.endsWith("}");
  }

  /** Parses a text that {@link #isStruct} accepts. Returns null if it is not a struct after all. */
  public static @Nullable ObjectFields structOf(String text) {
    ObjectFields fields = new ObjectFields();
    for (String field :
        NEXT_FIELD.split(text.substring(STRUCT_START.length(), text.length() - 1), -1)) {
      int equals = field.indexOf('=');
      if (equals < 1) {
        return null;
      }
      fields.add(field.substring(0, equals), field.substring(equals + 1));
    }
    return fields;
  }

  /** Decodes a key of Kafka's integer or long serializer; null unless it has 4 or 8 bytes. */
  public static @Nullable Long integerOf(byte[] key) {
    if (key.length == Integer.BYTES) {
      return (long) ByteBuffer.wrap(key).getInt();
    }
    return key.length == Long.BYTES ? ByteBuffer.wrap(key).getLong() : null;
  }
}
