package dev.halite.serdes.inference;

import static java.util.Objects.requireNonNull;

import dev.halite.config.catalog.Table;
import dev.halite.config.errors.ErrorCode;
import dev.halite.config.errors.HaliteException;
import dev.halite.config.events.EventPath;
import dev.halite.config.events.ObjectFields;
import dev.halite.config.events.TreeJson;
import dev.halite.config.sources.SourceOptions;
import dev.halite.config.sources.SourceOptions.Envelope;
import dev.halite.config.sources.SourceOptions.OnUnknownField;
import dev.halite.config.sources.SourceOptions.WriteMode;
import dev.halite.config.values.JsonText;
import dev.halite.config.values.Type;
import dev.halite.plan.backend.InferredTable;
import dev.halite.serdes.events.PayloadReader;
import dev.halite.serdes.events.SampleReader;
import dev.halite.serdes.inference.TopicSample.Cleanup;
import dev.halite.serdes.inference.TopicSample.SampledRecord;
import dev.halite.serdes.registry.RegistryClient;
import java.time.Clock;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Infers one table. The newest schemas give the columns that they know, and the sample gives the
 * rest.
 */
public final class TableInference {
  private static final int EXAMPLES = 10;
  private static final int LARGEST_EXAMPLE_BYTES = 256 << 10;
  private static final String MONGO_KEY = "_id";

  private final TopicSample sample;
  private final List<String> declaredKey;
  private final SampledFormat format;
  private final SourceOptions options;
  private final boolean changeEvents;
  private final SampledColumns columns;
  private final SampledKeys keys;
  private final List<InferredTable.Example> examples = new ArrayList<>();
  private boolean hasSeveralRowsInARecord;

  /** The registry, and the reader of the topic's records that have a schema in it. */
  public record Schemas(RegistryClient registry, PayloadReader registered) {}

  private TableInference(
      TopicSample sample, List<String> declaredKey, SampledFormat format, SourceOptions options) {
    this.sample = sample;
    this.declaredKey = declaredKey;
    this.format = format;
    this.options = options;
    changeEvents =
        options.envelope() == Envelope.DEBEZIUM || options.envelope() == Envelope.FLATTENED;
    columns = new SampledColumns(changeEvents);
    keys = new SampledKeys(changeEvents);
  }

  /** As {@link Sources#infer}, from a sample that has been taken. */
  public static InferredTable infer(
      Table draft,
      List<String> declaredKey,
      SourceOptions given,
      TopicSample sample,
      Schemas schemas,
      Clock clock) {
    SampledFormat format =
        new SampledFormat(
            sample,
            new SampleReader(draft, given, schemas.registered(), clock),
            schemas.registered());
    SourceOptions options = format.appliedTo(given);
    Optional<SubjectColumns> subjects =
        format.mayHaveSchemas()
            ? subjectsOf(options, schemas.registry(), sample)
            : Optional.empty();
    if (options.envelope() == Envelope.AUTO && subjects.isPresent() && format.isEmpty()) {
      options =
          options.reading(options.valueFormat(), subjects.get().envelope(), options.writeMode());
    }
    TableInference inference = new TableInference(sample, declaredKey, format, options);
    subjects.ifPresent(
        found -> {
          inference.columns.declare(found.row());
          inference.keys.declare(found.key());
        });
    SampleReader reader = new SampleReader(draft, options, schemas.registered(), clock);
    sample.records().forEach(record -> inference.add(record, reader));
    return inference.result();
  }

  /**
   * A subject that does not tell the columns is no fault if there are records, which name their own
   * schemas.
   */
  private static Optional<SubjectColumns> subjectsOf(
      SourceOptions options, RegistryClient registry, TopicSample sample) {
    try {
      return registry.isConfigured() ? SubjectColumns.find(options, registry) : Optional.empty();
    } catch (HaliteException problem) {
      if (problem.code() == ErrorCode.UNAVAILABLE || sample.records().isEmpty()) {
        throw problem;
      }
      return Optional.empty();
    }
  }

  /** Skips a record that cannot be read, which the source will reject. */
  private void add(SampledRecord record, SampleReader reader) {
    try {
      List<ObjectFields> rows = reader.value(record.event()).rows();
      rows.forEach(this::add);
      hasSeveralRowsInARecord |= rows.size() > 1;
      Object key = reader.key(record.event());
      keys.add(key, reader.hasTypedKey(record.event()), rows.isEmpty() ? null : rows.get(0));
      addExamples(record, key, rows);
    } catch (HaliteException unreadable) {
      if (unreadable.code() == ErrorCode.UNAVAILABLE) {
        throw unreadable;
      }
    }
  }

  private void add(ObjectFields row) {
    columns.add(row);
    for (String name : declaredKey) {
      Object nested = name.contains(".") ? EventPath.find(row, name) : null;
      if (nested != null) {
        columns.add(name, nested, null);
      }
    }
  }

  private void addExamples(SampledRecord record, @Nullable Object key, List<ObjectFields> rows) {
    byte[] value = record.event().value();
    for (int i = 0;
        i < rows.size()
            && examples.size() < EXAMPLES
            && requireNonNull(value).length <= LARGEST_EXAMPLE_BYTES;
        i++) {
      examples.add(
          new InferredTable.Example(
              record.partition(),
              record.offset(),
              key == null ? null : new JsonText(TreeJson.print(key)),
              new JsonText(TreeJson.print(rows.get(i)))));
    }
  }

  private InferredTable result() {
    Map<String, Type> fields = columns.columns(declaredKey);
    if (changeEvents) {
      // A table with this column would keep deleted rows, and mark them.
      fields.remove("__deleted");
    }
    if (fields.isEmpty() && !columns.namesAreData()) {
      throw nothingToInferFrom();
    }
    Map<String, Type> all = new LinkedHashMap<>();
    List<String> key = declaredKey.isEmpty() ? inferKey(fields, all) : List.of();
    List<String> wanted = declaredKey.isEmpty() ? key : declaredKey;
    keys.fields()
        .forEach(
            (name, type) -> {
              if (wanted.stream().anyMatch(name::equalsIgnoreCase)
                  && fields.keySet().stream().noneMatch(name::equalsIgnoreCase)) {
                all.put(name, type);
              }
            });
    if (declaredKey.size() == 1
        && declaredKey.get(0).equalsIgnoreCase(SampledKeys.OWN_COLUMN)
        && !keys.isEmpty()) {
      keys.typeOfOwnColumn().ifPresent(type -> all.putIfAbsent(SampledKeys.OWN_COLUMN, type));
    }
    all.putAll(fields);
    // An event's own field of this name shares the column with those that are collected.
    all.replaceAll(
        (name, type) -> name.equalsIgnoreCase(OnUnknownField.REST_COLUMN) ? Type.JSON : type);
    SourceOptions chosen = options;
    if (columns.namesAreData() && options.onUnknownField().keepsFields()) {
      chosen = chosen.with(OnUnknownField.COLLECT);
      all.put(OnUnknownField.REST_COLUMN, Type.JSON);
    }
    if (!key.isEmpty() && !changeEvents) {
      // Compaction keeps only a key's last record, so a merge would depend on when it ran.
      chosen = chosen.reading(chosen.valueFormat(), chosen.envelope(), WriteMode.REPLACE);
    } else if (wanted.isEmpty()
        && chosen.envelope() == Envelope.AUTO
        && chosen.valueFormat() != SourceOptions.Format.STRING) {
      // Otherwise one later event that resembles a change event would pause the source.
      chosen = chosen.reading(chosen.valueFormat(), Envelope.NONE, chosen.writeMode());
    }
    return new InferredTable(all, key, chosen, changeEvents, List.copyOf(examples));
  }

  /**
   * The columns of the key; none for a topic of plain events. Adds a column that only the key fills
   * to {@code added}.
   */
  private List<String> inferKey(Map<String, Type> fields, Map<String, Type> added) {
    if (format.isMongo()) {
      return List.of(MONGO_KEY);
    } else if (changeEvents) {
      List<String> key = keys.columnsAmong(fields);
      if (key.isEmpty() || keys.isIncomplete()) {
        throw unknownKey(
            "holds change events, but their record keys do not name the key of their rows",
            ", or set ENVELOPE = 'none' to keep each event as a row");
      }
      return key;
    } else if (sample.cleanup() == Cleanup.UNKNOWN && !keys.isEmpty() && !keys.isIncomplete()) {
      throw unknownKey(
          "may be compacted, and this node may not read its settings",
          ", list all columns, or grant DescribeConfigs on the topic");
    } else if (sample.cleanup() != Cleanup.COMPACT
        || options.keyFormat() == SourceOptions.Format.NONE) {
      return List.of();
    } else if (hasSeveralRowsInARecord) {
      throw unknownKey(
          "is compacted, but a record's key cannot tell its several rows apart",
          ", or set KEY_FORMAT = 'none' to keep every row");
    }
    List<String> key = keys.columnsAmong(fields);
    if (key.isEmpty()) {
      added.put(
          SampledKeys.OWN_COLUMN,
          keys.typeOfOwnColumn()
              .orElseThrow(
                  () ->
                      unknownKey(
                          "is compacted, but the fields of its keys differ between records, or from"
                              + " those of the values",
                          ", or set KEY_FORMAT = 'none' to keep every row")));
      return List.of(SampledKeys.OWN_COLUMN);
    }
    return key;
  }

  private HaliteException unknownKey(String cause, String otherRemedy) {
    return ErrorCode.INVALID_DEFINITION.error(
        "Topic %s %s. Name the key, as in CREATE TABLE t (PRIMARY KEY (id)) WITH (...)%s.",
        options.topic(), cause, otherRemedy);
  }

  private HaliteException nothingToInferFrom() {
    String topic = options.topic();
    if (sample.records().isEmpty()) {
      return ErrorCode.INVALID_DEFINITION.error(
          "Topic %s %s, and no subject %s-value is registered, so there is nothing to infer columns"
              + " from. Produce a record, register the schema, or declare the columns.",
          topic, sample.cleanup() == Cleanup.NO_TOPIC ? "does not exist" : "is empty", topic);
    }
    return ErrorCode.INVALID_DEFINITION.error(
        "No record sampled from topic %s has a field with a value, so there is nothing to infer"
            + " columns from. %s",
        topic, format.firstFault().orElse("Produce such a record, or declare the columns."));
  }
}
