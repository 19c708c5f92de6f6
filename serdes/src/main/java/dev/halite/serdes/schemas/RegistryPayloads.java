package dev.halite.serdes.schemas;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.collect.MapMaker;
import dev.halite.config.errors.ErrorCode;
import dev.halite.config.errors.HaliteException;
import dev.halite.serdes.events.Event;
import dev.halite.serdes.events.PayloadReader;
import dev.halite.serdes.registry.BackgroundLookups;
import dev.halite.serdes.registry.Lookups;
import dev.halite.serdes.registry.RegistryClient;
import dev.halite.serdes.registry.SchemaBundle;
import dev.halite.serdes.registry.SchemaText;
import dev.halite.serdes.registry.WriterSchema;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Reads one topic's records in Confluent's wire format, and caches the schemas that it meets.
 * Thread-safe.
 *
 * <pre>
 * schema id  = 00, the id in 4 bytes | 01, a GUID in 16 bytes
 * payload    = schema id, [message indexes], data
 *            | data, with what would precede it in the header __key_schema_id or __value_schema_id
 * data       = Avro binary | Protobuf, which alone has message indexes | JSON
 * </pre>
 *
 * <p>The Avro string "hi" under schema 7 is {@code 00 00000007 046869}.
 */
public final class RegistryPayloads implements PayloadReader {
  /** The longest schema id. */
  public static final int GUID_BYTES = 17;

  private static final int ID_BYTES = 5;
  private static final int MOST_SCHEMAS = 1000;
  private static final long MOST_CACHED_CHARACTERS = 16 << 20;

  /** {@code id} is an Integer or a UUID. Key and value may be in different schema contexts. */
  private record SchemaId(Part part, Object id) {}

  private final RegistryClient registry;
  private final String topic;
  private final ReplicaLag lag;
  private final KeySubject keySubject;

  /** A plain map, cleared when full, since every record reads it. */
  private final Map<SchemaId, WriterSchema> readers = new ConcurrentHashMap<>();

  private final AtomicLong cachedCharacters = new AtomicLong();

  /** What the topic's values have been, by which a record without a value is judged. */
  private volatile boolean sawPlainValue;

  private volatile boolean sawRegisteredValue;

  /** Caches failed lookups, so that a topic of bad records does not call the registry for each. */
  private final Cache<SchemaId, HaliteException> refusals =
      CacheBuilder.newBuilder()
          .maximumSize(MOST_SCHEMAS)
          .expireAfterWrite(Duration.ofMillis(500))
          .build();

  public RegistryPayloads(RegistryClient registry, String topic, InstantSource clock) {
    this.registry = registry;
    this.topic = topic;
    this.lag = new ReplicaLag(clock);
    this.keySubject = new KeySubject(registry, subjectOf(topic, Part.KEY), clock);
  }

  /** A factory that shares one reader for each topic, for as long as any caller keeps it. */
  public static Function<String, RegistryPayloads> byTopic(
      RegistryClient registry, InstantSource clock) {
    Map<String, RegistryPayloads> byTopic = new MapMaker().weakValues().makeMap();
    return topic ->
        byTopic.computeIfAbsent(topic, name -> new RegistryPayloads(registry, name, clock));
  }

  /**
   * This reader for a thread that must not wait. Where the registry has to be asked, it throws
   * {@link BackgroundLookups.Pending}, and the caller tries again.
   */
  public PayloadReader withoutWaiting(BackgroundLookups lookups) {
    return new PayloadReader() {
      @Override
      public @Nullable Object read(Event event, Part part) {
        return RegistryPayloads.this.read(event, part, lookups);
      }

      @Override
      public boolean recognises(Event event, Part part) {
        return RegistryPayloads.this.recognises(event, part, lookups);
      }

      @Override
      public boolean suspectsKey(Event event) {
        return RegistryPayloads.this.suspectsKey(event, lookups);
      }
    };
  }

  public static String schemaHeaderOf(Part part) {
    return part == Part.KEY ? KEY_SCHEMA_HEADER : "__value_schema_id";
  }

  private static String subjectOf(String topic, Part part) {
    return topic + (part == Part.KEY ? "-key" : "-value");
  }

  /**
   * No JSON starts like a schema id, but a key may: {@code 00 00000001 000807} is both a Protobuf
   * message and a 64-bit integer. So such a key counts only if the topic has a subject for its
   * keys. No key counts beside plain values, so that plain JSON does not depend on the registry.
   */
  @Override
  public boolean recognises(Event event, Part part) {
    return recognises(event, part, Lookups.DIRECT);
  }

  private boolean recognises(Event event, Part part, Lookups lookups) {
    byte[] bytes = part.of(event);
    if (bytes == null || !registry.isConfigured()) {
      return false;
    }
    boolean hasHeader = event.headers().get(schemaHeaderOf(part)) != null;
    boolean hasId = hasHeader || PayloadReader.startsWithSchemaId(bytes);
    if (part == Part.KEY) {
      return hasId && !hasPlainValues(event) && (hasHeader || keySubject.exists(lookups));
    } else if (!hasId && !sawPlainValue) {
      sawPlainValue = true;
    }
    return hasId;
  }

  private boolean hasPlainValues(Event event) {
    return event.value() == null
        ? sawPlainValue && !sawRegisteredValue
        : !recognises(event, Part.VALUE);
  }

  @Override
  public boolean suspectsKey(Event event) {
    return suspectsKey(event, Lookups.DIRECT);
  }

  private boolean suspectsKey(Event event, Lookups lookups) {
    byte[] key = event.key();
    if (key == null
        || !registry.isConfigured()
        || !PayloadReader.startsWithSchemaId(key)
        || hasPlainValues(event)) {
      return false;
    }
    SchemaId id = new SchemaId(Part.KEY, takeSchemaId(ByteBuffer.wrap(key), Part.KEY));
    try {
      if (!readers.containsKey(id)) {
        readers.put(id, fetch(id, lookups));
      }
      return true;
    } catch (HaliteException problem) {
      if (problem.code() == ErrorCode.UNAVAILABLE) {
        throw problem;
      }
      return problem.code() != ErrorCode.NOT_FOUND;
    }
  }

  @Override
  public @Nullable Object read(Event event, Part part) {
    return read(event, part, Lookups.DIRECT);
  }

  private @Nullable Object read(Event event, Part part, Lookups lookups) {
    byte[] bytes = part.of(event);
    if (bytes == null) {
      return null;
    }
    byte[] header = event.headers().get(schemaHeaderOf(part));
    ByteBuffer payload = ByteBuffer.wrap(bytes);
    ByteBuffer frame = header != null ? ByteBuffer.wrap(header) : payload;
    WriterSchema reader = readerOf(new SchemaId(part, takeSchemaId(frame, part)), event, lookups);
    if (part == Part.KEY) {
      return reader.read(frame, payload);
    }
    Object tree = reader.readValue(frame, payload);
    if (!sawRegisteredValue) {
      sawRegisteredValue = true;
    }
    if (tree == null) {
      throw ErrorCode.INVALID_VALUE.error(
          "It is a null. To delete a row, send a record without a value.");
    }
    return tree;
  }

  /** Returns the schema id as an Integer or a UUID. */
  private static Object takeSchemaId(ByteBuffer frame, Part part) {
    int length = frame.remaining();
    int magic = length == 0 ? 0 : frame.get() & 0xFF;
    if (magic == 0 && length >= ID_BYTES) {
      return frame.getInt();
    } else if (magic == 1 && length >= GUID_BYTES) {
      return new UUID(frame.getLong(), frame.getLong());
    } else if (magic <= 1) {
      throw ErrorCode.INVALID_VALUE.error("It is empty, or cut off within its schema's id.");
    }
    throw ErrorCode.INVALID_VALUE.error(
        "It starts with the unknown magic byte %d, and a record with a registered schema starts"
            + " with 0. Check %s_FORMAT.",
        magic, part);
  }

  private WriterSchema readerOf(SchemaId id, Event event, Lookups lookups) {
    WriterSchema reader = readers.get(id);
    if (reader == null) {
      try {
        reader = fetch(id, lookups);
      } catch (HaliteException problem) {
        throw problem.code() == ErrorCode.NOT_FOUND ? missing(id, event, problem) : problem;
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

  private WriterSchema fetch(SchemaId id, Lookups lookups) {
    HaliteException refusal = refusals.getIfPresent(id);
    if (refusal != null) {
      throw refusal;
    }
    return lookups.get(List.of(topic, id), () -> lookUp(id));
  }

  private WriterSchema lookUp(SchemaId id) {
    try {
      Optional<SchemaText> found =
          id.id() instanceof UUID guid
              ? registry.byGuid(guid)
              : registry.byId((Integer) id.id(), subjectOf(topic, id.part()));
      SchemaText schema =
          found.orElseThrow(
              () ->
                  ErrorCode.NOT_FOUND.error(
                      "The registry has no schema %s. Check that the producer uses the same"
                          + " registry.",
                      id.id()));
      SchemaBundle bundle = SchemaBundle.of(schema, registry::referenced);
      WriterSchema compiled = WriterSchemas.compile(bundle);
      makeRoomFor(bundle);
      return compiled;
    } catch (HaliteException problem) {
      if (problem.code() != ErrorCode.UNAVAILABLE) {
        refusals.put(id, problem);
      }
      throw problem;
    }
  }

  private void makeRoomFor(SchemaBundle bundle) {
    if (cachedCharacters.addAndGet(bundle.characters()) > MOST_CACHED_CHARACTERS
        || readers.size() >= MOST_SCHEMAS) {
      readers.clear();
      cachedCharacters.set(bundle.characters());
    }
  }
}
