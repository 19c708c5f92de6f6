package dev.halite.serdes.inference;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Utf8;
import com.google.common.collect.EnumMultiset;
import com.google.common.collect.Multiset;
import dev.halite.config.errors.ErrorCode;
import dev.halite.config.errors.HaliteException;
import dev.halite.config.sources.SourceOptions;
import dev.halite.config.sources.SourceOptions.Envelope;
import dev.halite.config.sources.SourceOptions.Format;
import dev.halite.serdes.events.PayloadReader;
import dev.halite.serdes.events.SampleReader;
import dev.halite.serdes.events.SampleReader.Kind;
import dev.halite.serdes.inference.TopicSample.SampledRecord;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Decides the format and the envelope of a topic by what most of its sampled values are. */
final class SampledFormat {
  /** The start of JSON that was meant to be rows, however broken it is. */
  private static final Pattern MEANT_AS_JSON = Pattern.compile("\\s*(\\{|\\[\\s*[{\\[]|$)");

  private final Multiset<Kind> kinds = EnumMultiset.create(Kind.class);
  private int texts;
  private boolean hasSchemas;
  private @Nullable String firstFault;

  /** Throws UNAVAILABLE if a record's schema cannot be fetched. */
  SampledFormat(TopicSample sample, SampleReader reader, PayloadReader registered) {
    for (SampledRecord record : sample.records()) {
      hasSchemas |= registered.recognises(record.event(), PayloadReader.Part.VALUE);
      try {
        kinds.add(reader.value(record.event()).kind());
      } catch (HaliteException fault) {
        if (fault.code() == ErrorCode.UNAVAILABLE) {
          throw fault;
        }
        texts +=
            fault.code() == ErrorCode.INVALID_VALUE && isPlainText(record.event().value()) ? 1 : 0;
        firstFault =
            requireNonNullElse(
                firstFault,
                "At offset %d of partition %d: %s"
                    .formatted(record.offset(), record.partition(), fault.getMessage()));
      }
    }
  }

  /** Whether the subjects of the topic describe its records, as far as the sample shows. */
  boolean mayHaveSchemas() {
    return hasSchemas || isEmpty();
  }

  /** Whether the sample has no values at all. */
  boolean isEmpty() {
    return readable() == 0 && firstFault == null;
  }

  boolean isMongo() {
    return kinds.count(Kind.MONGO) > kinds.count(Kind.ENVELOPE);
  }

  /** Why the first unreadable record cannot be read. */
  Optional<String> firstFault() {
    return Optional.ofNullable(firstFault);
  }

  /** The options with the format and the envelope that were found, in place of their defaults. */
  SourceOptions appliedTo(SourceOptions given) {
    if (texts > readable()
        && given.valueFormat() == Format.JSON
        && given.valuePath() == null
        && given.envelope() == Envelope.AUTO) {
      return given.reading(Format.STRING, given.envelope(), given.writeMode());
    }
    int plain = kinds.count(Kind.PLAIN);
    int changes = readable() - plain;
    if (given.envelope() != Envelope.AUTO || changes == 0) {
      return given;
    }
    Envelope envelope =
        changes < plain
            ? Envelope.NONE
            : 2 * kinds.count(Kind.FLATTENED) > changes ? Envelope.FLATTENED : Envelope.DEBEZIUM;
    return given.reading(given.valueFormat(), envelope, given.writeMode());
  }

  private int readable() {
    return kinds.size() - kinds.count(Kind.TOMBSTONE);
  }

  private static boolean isPlainText(byte @Nullable [] value) {
    return value != null
        && value.length > 0
        && !PayloadReader.startsWithSchemaId(value)
        && Utf8.isWellFormed(value)
        && !MEANT_AS_JSON.matcher(new String(value, UTF_8)).lookingAt();
  }
}
