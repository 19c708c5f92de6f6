package dev.halite.serdes.events;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import com.google.common.collect.Maps;
import dev.halite.config.catalog.Table;
import dev.halite.config.catalog.TableOptions;
import dev.halite.config.columns.Column;
import dev.halite.config.columns.Family;
import dev.halite.config.columns.Field;
import dev.halite.config.keys.KeyLayout;
import dev.halite.config.sources.EpochUnits;
import dev.halite.config.sources.Source;
import dev.halite.config.sources.SourceOptions;
import dev.halite.config.sources.SourceOptions.Envelope;
import dev.halite.config.sources.SourceOptions.Format;
import dev.halite.config.sources.SourceOptions.OnError;
import dev.halite.config.sources.SourceOptions.OnUnknownField;
import dev.halite.config.sources.SourceOptions.WriteMode;
import dev.halite.config.sources.TopicTraits;
import dev.halite.config.values.Type;
import dev.halite.config.values.ValueText;
import dev.halite.plan.mutations.ArrivalOrder;
import dev.halite.plan.mutations.Mutation;
import dev.halite.plan.mutations.Origin;
import dev.halite.plan.mutations.SourceMutation;
import dev.halite.serdes.inference.TableInference;
import dev.halite.serdes.inference.TopicSample;
import dev.halite.serdes.registry.FakeRegistry;
import dev.halite.serdes.schemas.RegistryPayloads;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** A table with a source, whose decoded records are shown as text. JSON uses single quotes. */
public final class Feed {
  public static final long NOW = 1_700_000_000_000L;
  public static final Clock CLOCK = Clock.fixed(Instant.ofEpochMilli(NOW), ZoneOffset.UTC);
  private static final Pattern DECIMAL = Pattern.compile("DECIMAL\\((\\d+),(\\d+)\\)");

  public Table table;
  public Format valueFormat = Format.JSON;
  public Format keyFormat = Format.STRING;
  public Envelope envelope = Envelope.AUTO;
  public OnError onError = OnError.AUTO;
  public OnUnknownField onUnknownField = OnUnknownField.IGNORE;
  public WriteMode writeMode = WriteMode.MERGE;
  public String versionField;
  public String timestampField;
  public PayloadReader avro = (event, part) -> null;
  public String valuePath;
  public EpochUnits epochUnits = EpochUnits.NONE;
  public TopicTraits traits = TopicTraits.UNKNOWN;
  public final Map<String, String> headers = new HashMap<>();

  /** Takes columns such as {@code "id INT, price DECIMAL(8,2)"}, of which the first are the key. */
  public Feed(int keyColumns, String declarations) {
    List<Column> columns = new ArrayList<>();
    for (String declaration : Splitter.on(", ").split(declarations)) {
      int space = declaration.lastIndexOf(' ');
      Type type = typeOf(declaration.substring(space + 1));
      columns.add(new Column(columns.size() + 1, declaration.substring(0, space), type));
    }
    List<KeyLayout.Part> parts =
        columns.stream().limit(keyColumns).map(c -> new KeyLayout.Part(c.field(), false)).toList();
    table = Table.of(1, "default", "t", columns, new KeyLayout(null, parts), 1);
  }

  private static Type typeOf(String name) {
    Matcher decimal = DECIMAL.matcher(name);
    return decimal.matches()
        ? Type.decimal(Integer.parseInt(decimal.group(1)), Integer.parseInt(decimal.group(2)))
        : Type.of(Type.Kind.valueOf(name));
  }

  /** Reads keys and values in one format, with any schemas from the registry. */
  public Feed withFormat(Format format, FakeRegistry registry) {
    keyFormat = format;
    valueFormat = format;
    return withRegistry(registry);
  }

  public Feed withRegistry(FakeRegistry registry) {
    avro = new RegistryPayloads(registry.client(), "topic", CLOCK);
    return this;
  }

  public Feed withFamily(String name, Type type) {
    Family family = new Family(table.lastFieldId() + 1, name, type, null, null);
    table = table.withFields(table.columns(), List.of(family));
    return this;
  }

  public Feed withVersionColumn(String name) {
    Field column = table.findColumn(name).orElseThrow().field();
    table =
        table.withOptions(
            new TableOptions(null, null, 1, column, 1, null, Format.JSON, null, false));
    return this;
  }

  public SourceOptions options() {
    return new SourceOptions(
        "topic",
        valueFormat,
        keyFormat,
        envelope,
        versionField,
        onError,
        onUnknownField,
        writeMode,
        SourceOptions.StartFrom.EARLIEST,
        timestampField,
        epochUnits,
        valuePath,
        null,
        false);
  }

  /**
   * The columns that the registry's subjects give a table with this one's key, on an empty topic.
   */
  public Map<String, Type> inferredColumns(FakeRegistry registry) {
    return TableInference.infer(
            table.withFields(List.of(), List.of()).withKey(new KeyLayout(null, List.of())),
            table.key().fields().stream().map(table::nameOf).toList(),
            options(),
            TopicSample.OF_MISSING_TOPIC,
            new TableInference.Schemas(registry.client(), avro),
            CLOCK)
        .columns();
  }

  /** Learns what the record shows about its topic, as a source does. */
  public DecodeResult decode(Event event) {
    Source source = new Source(1, "s", options(), Map.of(), null).with(traits);
    DecodeResult decoded =
        new EventDecoder(table, source, avro, CLOCK)
            .decode(event, new Origin(1, 1, 0, 0, event.timestamp()), ArrivalOrder.IN_ORDER);
    if (decoded instanceof DecodeResult.NeedsTraits learned) {
      assertThat(learned.traits()).isNotEqualTo(traits);
      traits = learned.traits();
      return decode(event);
    }
    if (decoded instanceof DecodeResult.NeedsLinks) {
      traits = traits.withLinks();
      return decode(event);
    }
    return decoded;
  }

  public DecodeResult decode(String key, String value) {
    return decode(
        new Event(bytes(key), bytes(value), Maps.transformValues(headers, Feed::bytes), NOW, 0));
  }

  public String read(String key, String value) {
    return show(decode(key, value));
  }

  public String read(byte[] key, byte[] value) {
    return show(decode(new Event(key, value, Map.of(), NOW, 0)));
  }

  public Mutation.Stamp stampOf(String value, long recordTime) {
    DecodeResult decoded = decode(new Event(null, bytes(value), Map.of(), recordTime, 0));
    assertThat(decoded).isInstanceOf(DecodeResult.Accepted.class);
    return ((SourceMutation.RowWrite) ((DecodeResult.Accepted) decoded).mutations().get(0))
        .write()
        .stamp();
  }

  public String show(DecodeResult decoded) {
    return decoded instanceof DecodeResult.Accepted accepted
        ? accepted.mutations().stream().map(this::show).collect(Collectors.joining("; "))
        : decoded.toString();
  }

  public String show(Mutation mutation) {
    if (mutation instanceof SourceMutation.RowWrite write) {
      return show(write.write());
    } else if (mutation instanceof SourceMutation.ChangeEvent event) {
      return show(event.write())
          + (event.identity().isTableKey() ? "" : " of " + event.identity().text())
          + (event.counterpart() == null ? "" : " paired with " + event.counterpart().text())
          + (event.formerKey() == null ? "" : " leaving " + event.formerKey());
    } else if (mutation instanceof SourceMutation other) {
      return other.getClass().getSimpleName() + " " + other.origin().logSequence();
    } else if (mutation instanceof Mutation.Delete delete) {
      return "DELETE "
          + delete.keys().get(0)
          + (delete.version() == null ? "" : " v" + delete.version());
    }
    Mutation.Put put = (Mutation.Put) mutation;
    return put.mode()
        + " "
        + put.key()
        + put.cells().stream()
            .map(
                cell ->
                    " "
                        + table.nameOf(cell.field())
                        + "="
                        + (cell.value() == null ? "NULL" : ValueText.of(cell.value())))
            .collect(Collectors.joining())
            .replace('"', '\'');
  }

  public static byte[] bytes(String text) {
    return text == null ? null : text.replace('\'', '"').getBytes(UTF_8);
  }
}
