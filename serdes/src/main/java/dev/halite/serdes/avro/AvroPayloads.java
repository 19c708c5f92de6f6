package dev.halite.serdes.avro;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import dev.halite.config.errors.ErrorCode;
import dev.halite.config.errors.HaliteException;
import dev.halite.serdes.events.Event;
import dev.halite.serdes.events.PayloadReader;
import dev.halite.serdes.registry.RegistryClient;
import dev.halite.serdes.registry.SchemaText;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Reads Confluent's wire format, and caches the schemas that it meets. Thread-safe.
 *
 * <pre>
 * schema id  = 00, the id in 4 bytes | 01, a GUID in 16 bytes
 * payload    = schema id, Avro binary
 *            | Avro binary, with the schema id in the header __key_schema_id or __value_schema_id
 * </pre>
 *
 * <p>The string "hi" under schema 7 is {@code 00 00000007 046869}.
 */
public final class AvroPayloads implements PayloadReader {
  /** The longest schema id. */
  public static final int GUID_BYTES = 17;

  private static final int ID_BYTES = 5;
  private static final int MOST_SCHEMAS = 1000;

  private final RegistryClient registry;

  /**
   * By schema id. Every record looks here, so it is a plain map that is emptied when it is full.
   */
  private final Map<Object, TreeReader> readers = new ConcurrentHashMap<>();

  /** Spares the registry a call for each record of a topic that is all bad. */
  private final Cache<Object, HaliteException> refusals =
      CacheBuilder.newBuilder()
          .maximumSize(MOST_SCHEMAS)
          .expireAfterWrite(Duration.ofSeconds(1))
          .build();

  public AvroPayloads(RegistryClient registry) {
    this.registry = registry;
  }

  public static String schemaHeaderOf(Part part) {
    return part == Part.KEY ? "__key_schema_id" : "__value_schema_id";
  }

  @Override
  public @Nullable Object read(Event event, Part part) {
    byte[] bytes = part.of(event);
    if (bytes == null) {
      return null;
    }
    byte[] header = event.headers().apply(schemaHeaderOf(part));
    Object id = schemaIdIn(header != null ? header : bytes, part);
    int start = header != null ? 0 : id instanceof UUID ? GUID_BYTES : ID_BYTES;
    Object tree = readerOf(id).read(bytes, start);
    if (tree == null && part == Part.VALUE) {
      throw ErrorCode.INVALID_VALUE.error(
          "It is an Avro null. To delete a row, send a record without a value.");
    }
    return tree;
  }

  /** An Integer or a UUID. */
  private static Object schemaIdIn(byte[] bytes, Part part) {
    ByteBuffer in = ByteBuffer.wrap(bytes);
    if (bytes.length >= ID_BYTES && bytes[0] == 0) {
      return in.getInt(1);
    } else if (bytes.length >= GUID_BYTES && bytes[0] == 1) {
      return new UUID(in.getLong(1), in.getLong(1 + Long.BYTES));
    } else if (bytes.length == 0 || bytes[0] == 0 || bytes[0] == 1) {
      throw ErrorCode.INVALID_VALUE.error("It is empty, or cut off before its Avro data.");
    }
    throw ErrorCode.INVALID_VALUE.error(
        "It starts with the unknown magic byte %d, and Avro from a registry starts with 0. Check"
            + " %s_FORMAT.",
        bytes[0] & 0xFF, part);
  }

  private TreeReader readerOf(Object id) {
    TreeReader reader = readers.get(id);
    if (reader == null) {
      reader = fetch(id);
      if (readers.size() >= MOST_SCHEMAS) {
        readers.clear();
      }
      readers.put(id, reader);
    }
    return reader;
  }

  private TreeReader fetch(Object id) {
    HaliteException refusal = refusals.getIfPresent(id);
    if (refusal != null) {
      throw refusal;
    }
    try {
      Optional<SchemaText> found =
          id instanceof UUID guid ? registry.byGuid(guid) : registry.byId((Integer) id);
      SchemaText schema =
          found.orElseThrow(
              () ->
                  ErrorCode.INVALID_VALUE.error(
                      "The registry has no schema %s. Check that the producer uses the same"
                          + " registry.",
                      id));
      return new TreeReader(AvroSchemas.parse(schema, registry::referenced));
    } catch (HaliteException problem) {
      if (problem.code() != ErrorCode.UNAVAILABLE) {
        refusals.put(id, problem);
      }
      throw problem;
    }
  }
}
