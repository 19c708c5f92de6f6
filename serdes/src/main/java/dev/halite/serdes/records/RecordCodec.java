package dev.halite.serdes.records;

import com.fasterxml.jackson.annotation.JsonAutoDetect.Visibility;
import com.fasterxml.jackson.annotation.PropertyAccessor;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamWriteConstraints;
import com.fasterxml.jackson.core.TSFBuilder;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.dataformat.smile.SmileFactory;
import com.fasterxml.jackson.dataformat.smile.SmileGenerator;
import dev.halite.serdes.bytes.ByteReader;
import dev.halite.serdes.bytes.Format;
import java.io.IOException;
import java.io.UncheckedIOException;

/**
 * A record, or a member of a sealed interface, as a version byte and JSON, which for a message is
 * binary. A component typed {@code Object} holds a SQL value.
 *
 * <p>Every stored type declares its names, with {@code JsonTypeName} on each member of a sealed
 * interface and {@code JsonProperty} on each component and enum constant, so that Java's names are
 * free to change. A component that older bytes lack is read as null, 0 or false.
 *
 * <p>As a field, {@code new Field.Declared(7)} is {@code 01} and {@code
 * {"is":"Declared","columnId":7}}.
 */
public record RecordCodec<T>(Format format, Class<T> type) {
  /** Passes between nodes, or to a client and back, and is never stored. */
  private static final Format MESSAGE = new Format("message", 3);

  private static final ObjectMapper JSON = mapperOf(JsonFactory.builder());
  private static final ObjectMapper SMILE =
      mapperOf(
          SmileFactory.builder()
              .disable(SmileGenerator.Feature.ENCODE_BINARY_AS_7BIT)
              // An error's message may quote a text that was cut within a surrogate pair.
              .enable(SmileGenerator.Feature.LENIENT_UTF_ENCODING));

  /** A stored format. Its version rises with any change to a type that {@code type} can hold. */
  public static <T> RecordCodec<T> stored(String name, int version, Class<T> type) {
    return new RecordCodec<>(new Format(name, version), type);
  }

  /**
   * A codec for messages. They are not stored, so they need no declared names, and are in Smile,
   * Jackson's binary JSON.
   */
  public static <T> RecordCodec<T> message(Class<T> type) {
    return new RecordCodec<>(MESSAGE, type);
  }

  public byte[] encode(T value) {
    try {
      return format
          .newWriter()
          .writeRaw(mapper().writerFor(type).writeValueAsBytes(value))
          .toArray();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public T decode(byte[] bytes) {
    ByteReader in = format.open(bytes);
    try {
      return mapper().readValue(bytes, in.position(), in.remaining(), type);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private ObjectMapper mapper() {
    return format.equals(MESSAGE) ? SMILE : JSON;
  }

  /** Nothing is limited: only Halite writes records, from statements that were checked already. */
  private static ObjectMapper mapperOf(TSFBuilder<?, ?> factory) {
    return new ObjectMapper(
            factory
                .streamReadConstraints(
                    StreamReadConstraints.builder()
                        .maxNestingDepth(Integer.MAX_VALUE)
                        .maxStringLength(Integer.MAX_VALUE)
                        .maxNameLength(Integer.MAX_VALUE)
                        .build())
                .streamWriteConstraints(
                    StreamWriteConstraints.builder().maxNestingDepth(Integer.MAX_VALUE).build())
                .build())
        .setAnnotationIntrospector(new RecordIntrospector())
        .setVisibility(PropertyAccessor.IS_GETTER, Visibility.NONE)
        .disable(SerializationFeature.FAIL_ON_EMPTY_BEANS);
  }
}
