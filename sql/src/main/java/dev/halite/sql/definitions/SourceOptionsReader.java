package dev.halite.sql.definitions;

import static java.util.Objects.requireNonNullElse;

import dev.halite.config.sources.EpochUnits;
import dev.halite.config.sources.SourceOptions;
import dev.halite.config.sources.SourceOptions.Envelope;
import dev.halite.config.sources.SourceOptions.Format;
import dev.halite.config.sources.SourceOptions.OnError;
import dev.halite.config.sources.SourceOptions.OnUnknownField;
import dev.halite.config.sources.SourceOptions.StartFrom;
import dev.halite.config.sources.SourceOptions.WriteMode;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;

/** Reads the options of a source. */
final class SourceOptionsReader {
  static final String KAFKA_TOPIC = "KAFKA_TOPIC";
  static final String VALUE_FORMAT = "VALUE_FORMAT";
  static final String KEY_FORMAT = "KEY_FORMAT";
  static final String VALUE_PATH = "VALUE_PATH";
  static final String ENVELOPE = "ENVELOPE";
  static final String VERSION_FIELD = "VERSION_FIELD";
  static final String ON_ERROR = "ON_ERROR";
  static final String ON_UNKNOWN_FIELD = "ON_UNKNOWN_FIELD";
  static final String WRITE_MODE = "WRITE_MODE";
  static final String START_FROM = "START_FROM";
  static final String TIMESTAMP_FIELD = "TIMESTAMP_FIELD";
  static final String EPOCH_UNIT = "EPOCH_UNIT";
  static final List<String> NAMES =
      List.of(
          KAFKA_TOPIC,
          VALUE_FORMAT,
          KEY_FORMAT,
          VALUE_PATH,
          ENVELOPE,
          VERSION_FIELD,
          ON_ERROR,
          ON_UNKNOWN_FIELD,
          WRITE_MODE,
          START_FROM,
          TIMESTAMP_FIELD,
          EPOCH_UNIT);
  private static final List<Format> VALUE_FORMATS =
      List.of(Format.JSON, Format.AVRO, Format.REGISTRY, Format.STRING);

  private static final Pattern PATH = Pattern.compile("(?s)[^.\\s](.*[^.\\s])?");

  private SourceOptionsReader() {}

  static SourceOptions defaults(String topic, Format valueFormat) {
    return new SourceOptions(
        topic,
        valueFormat,
        valueFormat == Format.AVRO ? Format.AVRO : Format.STRING,
        Envelope.AUTO,
        null,
        OnError.AUTO,
        OnUnknownField.IGNORE,
        WriteMode.MERGE,
        StartFrom.EARLIEST,
        null,
        EpochUnits.NONE,
        null,
        null,
        false);
  }

  /** The options of a new source. */
  static SourceOptions read(Options options) {
    String topic =
        options
            .topic(KAFKA_TOPIC)
            .orElseThrow(
                () ->
                    options.refusal(
                        KAFKA_TOPIC, "A source needs its topic. Add KAFKA_TOPIC = 'name'."));
    return apply(
        defaults(topic, options.choice(VALUE_FORMAT, VALUE_FORMATS).orElse(Format.JSON)), options);
  }

  /** Applies the options that are given. The others keep their values. */
  static SourceOptions apply(SourceOptions old, Options options) {
    Function<String, Optional<String>> path =
        name ->
            options.read(
                name,
                text -> Optional.of(text).filter(PATH.asMatchPredicate()),
                "a path in the event, such as 'source.lsn'");
    return new SourceOptions(
        options.topic(KAFKA_TOPIC).orElse(old.topic()),
        options.choice(VALUE_FORMAT, VALUE_FORMATS).orElse(old.valueFormat()),
        options.choice(KEY_FORMAT, List.of(Format.values())).orElse(old.keyFormat()),
        options.choice(ENVELOPE, List.of(Envelope.values())).orElse(old.envelope()),
        options.removable(VERSION_FIELD, old.versionField(), path),
        options.choice(ON_ERROR, List.of(OnError.values())).orElse(old.onError()),
        options
            .choice(ON_UNKNOWN_FIELD, List.of(OnUnknownField.values()))
            .orElse(old.onUnknownField()),
        options.choice(WRITE_MODE, List.of(WriteMode.values())).orElse(old.writeMode()),
        options.choice(START_FROM, List.of(StartFrom.values())).orElse(old.startFrom()),
        options.removable(TIMESTAMP_FIELD, old.timestampField(), path),
        requireNonNullElse(
            options.removable(
                EPOCH_UNIT,
                old.epochUnits(),
                name -> options.read(name, EpochUnitsText::parse, EpochUnitsText.EXPECTED)),
            EpochUnits.NONE),
        options.removable(VALUE_PATH, old.valuePath(), path),
        old.mapping(),
        old.ownPool());
  }
}
