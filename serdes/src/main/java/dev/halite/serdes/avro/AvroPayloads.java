package dev.halite.serdes.avro;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.collect.MapMaker;
import dev.halite.config.errors.ErrorCode;
import dev.halite.config.errors.HaliteException;
import dev.halite.serdes.events.Event;
import dev.halite.serdes.events.PayloadReader;
import dev.halite.serdes.registry.RegistryClient;
import dev.halite.serdes.registry.SchemaText;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Reads one topic's records in Confluent's wire format, and caches the schemas that it meets.
 * Thread-safe.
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

  /** {@code id} is an Integer or a UUID. Key and value may be in different schema contexts. */
  private record SchemaId(Part part, Object id) {}

  private final RegistryClient registry;
  private final String topic;
  private final ReplicaLag lag;

  /** A plain map, cleared when full, since every record reads it. */
  private final Map<SchemaId, TreeReader> readers = new ConcurrentHashMap<>();

  /** Caches failed lookups, so that a topic of bad records does not call the registry for each. */
  private final Cache<SchemaId, HaliteException> refusals =
      CacheBuilder.newBuilder()
          .maximumSize(MOST_SCHEMAS)
          .expireAfterWrite(Duration.ofMillis(500))
          .build();

  public AvroPayloads(RegistryClient registry, String topic, InstantSource clock) {
    this.registry = registry;
    this.topic = topic;
    this.lag = new ReplicaLag(clock);
  }

  /** A factory that shares one reader for each topic, for as long as any caller keeps it. */
  public static Function<String, PayloadReader> byTopic(
      RegistryClient registry, InstantSource clock) {
    Map<String, PayloadReader> byTopic = new MapMaker().weakValues().makeMap();
    return topic -> byTopic.computeIfAbsent(topic, name -> new AvroPayloads(registry, name, clock));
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
    Object tree = readerOf(new SchemaId(part, id), event).read(bytes, start);
    if (tree == null && part == Part.VALUE) {
      throw ErrorCode.INVALID_VALUE.error(
          "It is an Avro null. To delete a row, send a record without a value.");
    }
    return tree;
  }

  /** Returns the schema id as an Integer or a UUID. */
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

  private TreeReader readerOf(SchemaId id, Event event) {
    TreeReader reader = readers.get(id);
    if (reader == null) {
      try {
        reader = fetch(id);
      } catch (HaliteException problem) {
        throw problem.code() == ErrorCode.NOT_FOUND ? missing(id, event, problem) : problem;
      }
      if (readers.size() >= MOST_SCHEMAS) {
        readers.clear();
      }
      readers.put(id, reader);
    }
    return reader;
  }

  private HaliteException missing(SchemaId id, Event event, HaliteException cause) {
    if (lag.shouldWait(id, event.timestamp())) {
      return ErrorCode.UNAVAILABLE.error(
          "The registry does not have all of schema %s yet. It is asked again for up to %d s, since"
              + " a replica may be behind.",
          id.id(), ReplicaLag.GRACE.toSeconds());
    }
    return ErrorCode.INVALID_VALUE.error("%s", cause.getMessage());
  }

  private TreeReader fetch(SchemaId id) {
    HaliteException refusal = refusals.getIfPresent(id);
    if (refusal != null) {
      throw refusal;
    }
    try {
      Optional<SchemaText> found =
          id.id() instanceof UUID guid
              ? registry.byGuid(guid)
              : registry.byId(
                  (Integer) id.id(), topic + (id.part() == Part.KEY ? "-key" : "-value"));
      SchemaText schema =
          found.orElseThrow(
              () ->
                  ErrorCode.NOT_FOUND.error(
                      "The registry has no schema %s. Check that the producer uses the same"
                          + " registry.",
                      id.id()));
      return new TreeReader(AvroSchemas.parse(schema, registry::referenced));
    } catch (HaliteException problem) {
      if (problem.code() != ErrorCode.UNAVAILABLE) {
        refusals.put(id, problem);
      }
      throw problem;
    }
  }
}
