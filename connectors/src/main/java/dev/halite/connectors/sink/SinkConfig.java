package dev.halite.connectors.sink;

import dev.halite.config.sources.EpochUnits;
import dev.halite.connectors.client.Ack;
import dev.halite.connectors.client.HaliteClient;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.kafka.common.config.AbstractConfig;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.config.ConfigDef.Importance;
import org.apache.kafka.common.config.ConfigDef.Range;
import org.apache.kafka.common.config.ConfigDef.ValidString;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.common.config.types.Password;
import org.jspecify.annotations.Nullable;

final class SinkConfig extends AbstractConfig {
  /** The response to a field for which its table has no column. */
  enum OnUnknownField {
    IGNORE,
    ADD,
    REJECT
  }

  /** Whether values are change events. */
  enum Envelope {
    /** Detected from each record's fields. */
    AUTO,
    DEBEZIUM,
    FLATTENED,
    NONE
  }

  private static final String URL = "halite.url";
  private static final String ISOLATION = "consumer.override.isolation.level";
  private static final String DATABASE = "halite.database";
  private static final String TOKEN = "halite.token";
  private static final String CA_FILE = "halite.ca.file";
  private static final String TABLE_NAME_FORMAT = "table.name.format";
  private static final String TOPIC_TABLE_MAP = "topic.table.map";
  private static final String AUTO_CREATE = "auto.create";
  private static final String KEY_COLUMNS = "key.columns";
  private static final String ON_UNKNOWN_FIELD = "on.unknown.field";
  private static final String DELETE_ENABLED = "delete.enabled";
  private static final String ENVELOPE = "envelope";
  private static final String EPOCH_UNIT = "epoch.unit";
  private static final String ACK = "ack";
  private static final String BATCH_SIZE = "batch.size";
  private static final String LINGER = "linger.ms";
  private static final String RETRY_BACKOFF = "retry.backoff.ms";

  private final Map<String, String> tablesByTopic;

  SinkConfig(Map<String, String> settings) {
    super(definition(), settings, false);
    tablesByTopic = parseTopicMap(getList(TOPIC_TABLE_MAP));
  }

  /** The connector's own settings must ask for read_committed, as it cannot see the worker's. */
  private static void requireCommitted(String name, @Nullable Object level) {
    if (!"read_committed".equals(level)) {
      throw new ConfigException(
          "The sink would write the records of aborted transactions to its tables. Set %s=read_committed."
              .formatted(name));
    }
  }

  static ConfigDef definition() {
    return new ConfigDef()
        .define(
            URL,
            ConfigDef.Type.STRING,
            ConfigDef.NO_DEFAULT_VALUE,
            passes(url -> HaliteClient.builder(URI.create((String) url)), "an http or https URL"),
            Importance.HIGH,
            "Any node of the cluster, or a load balancer in front of them.")
        .define(
            ISOLATION,
            ConfigDef.Type.STRING,
            ConfigDef.NO_DEFAULT_VALUE,
            ConfigDef.LambdaValidator.with(SinkConfig::requireCommitted, () -> "read_committed"),
            Importance.HIGH,
            "Must be read_committed, so that records of aborted transactions never become rows.")
        .define(
            DATABASE,
            ConfigDef.Type.STRING,
            "default",
            new ConfigDef.NonEmptyString(),
            Importance.MEDIUM,
            "The database of the tables.")
        .define(
            TOKEN,
            ConfigDef.Type.PASSWORD,
            null,
            Importance.MEDIUM,
            "A bearer token that may write, and change tables if the sink is to.")
        .define(
            CA_FILE,
            ConfigDef.Type.STRING,
            null,
            Importance.LOW,
            "A PEM file, on every worker, of the certificates to trust for https.")
        .define(
            TABLE_NAME_FORMAT,
            ConfigDef.Type.STRING,
            "${topic}",
            new ConfigDef.NonEmptyString(),
            Importance.MEDIUM,
            "The table of a topic. ${topic} stands for its name, with _ for each dot and hyphen.")
        .define(
            TOPIC_TABLE_MAP,
            ConfigDef.Type.LIST,
            "",
            passes(pairs -> parseTopicMap((List<?>) pairs), "topic:table, ..."),
            Importance.MEDIUM,
            "Pairs of topic:table, which override " + TABLE_NAME_FORMAT + ".")
        .define(
            AUTO_CREATE,
            ConfigDef.Type.BOOLEAN,
            false,
            Importance.MEDIUM,
            "Creates a missing table from its first records.")
        .define(
            KEY_COLUMNS,
            ConfigDef.Type.LIST,
            "",
            Importance.MEDIUM,
            "The primary key of a created table. By default, the fields of the record's key; if"
                + " the records have no keys, the table has none.")
        .define(
            ON_UNKNOWN_FIELD,
            ConfigDef.Type.STRING,
            null,
            ValidString.in("ignore", "add", "reject", null),
            Importance.MEDIUM,
            "For a field without a column: ignore it, add a column, or reject the record. By"
                + " default add with "
                + AUTO_CREATE
                + ", else ignore.")
        .define(
            DELETE_ENABLED,
            ConfigDef.Type.BOOLEAN,
            true,
            Importance.MEDIUM,
            "Whether a null value or a change event's delete removes its row, or is skipped.")
        .define(
            ENVELOPE,
            ConfigDef.Type.STRING,
            "auto",
            ValidString.in("auto", "debezium", "flattened", "none"),
            Importance.MEDIUM,
            "Whether values are Debezium's change events, in their envelope or flattened. With"
                + " auto, an envelope is known by its fields, and a flattened event by __deleted.")
        .define(
            EPOCH_UNIT,
            ConfigDef.Type.LIST,
            "",
            passes(units -> EpochUnits.parse((List<?>) units), "unit, column:unit, ..."),
            Importance.MEDIUM,
            "What a number without a schema counts in a column of times: s, ms, us or ns, for all"
                + " columns or as column:unit. By default the number's size decides.")
        .define(
            ACK,
            ConfigDef.Type.STRING,
            "durable",
            ValidString.in("durable", "visible"),
            Importance.LOW,
            "Offsets are committed once Halite's Kafka has the rows (durable), or once reads see"
                + " them (visible).")
        .define(
            BATCH_SIZE,
            ConfigDef.Type.INT,
            10_000,
            Range.between(1, 100_000),
            Importance.LOW,
            "The most records in one request.")
        .define(
            LINGER,
            ConfigDef.Type.LONG,
            50,
            Range.between(0, 60_000),
            Importance.LOW,
            "How long a record may wait for its batch to fill.")
        .define(
            RETRY_BACKOFF,
            ConfigDef.Type.LONG,
            1_000,
            Range.between(1, 60_000),
            Importance.LOW,
            "The pause between attempts while Halite is unavailable.");
  }

  /** The client does not retry. Connect does, and keeps the consumer in its group meanwhile. */
  HaliteClient client() {
    HaliteClient.Builder builder =
        HaliteClient.builder(URI.create(getString(URL)))
            .database(getString(DATABASE))
            .retryFor(Duration.ZERO);
    Password token = getPassword(TOKEN);
    if (token != null) {
      builder.token(token.value());
    }
    if (getString(CA_FILE) != null) {
      builder.caFile(Path.of(getString(CA_FILE)));
    }
    return builder.build();
  }

  String tableOf(String topic) {
    String mapped = tablesByTopic.get(topic);
    return mapped != null
        ? mapped
        : getString(TABLE_NAME_FORMAT)
            .replace("${topic}", topic.replace('.', '_').replace('-', '_'));
  }

  boolean autoCreate() {
    return getBoolean(AUTO_CREATE);
  }

  List<String> keyColumns() {
    return getList(KEY_COLUMNS);
  }

  OnUnknownField onUnknownField() {
    String choice = getString(ON_UNKNOWN_FIELD);
    if (choice == null) {
      return autoCreate() ? OnUnknownField.ADD : OnUnknownField.IGNORE;
    }
    return OnUnknownField.valueOf(choice.toUpperCase(Locale.ROOT));
  }

  boolean deleteEnabled() {
    return getBoolean(DELETE_ENABLED);
  }

  Envelope envelope() {
    return Envelope.valueOf(getString(ENVELOPE).toUpperCase(Locale.ROOT));
  }

  EpochUnits epochUnits() {
    return EpochUnits.parse(getList(EPOCH_UNIT));
  }

  Ack ack() {
    return Ack.valueOf(getString(ACK).toUpperCase(Locale.ROOT));
  }

  int batchSize() {
    return getInt(BATCH_SIZE);
  }

  long lingerMillis() {
    return getLong(LINGER);
  }

  long retryBackoffMillis() {
    return getLong(RETRY_BACKOFF);
  }

  private static Map<String, String> parseTopicMap(List<?> pairs) {
    Map<String, String> tables = new HashMap<>();
    for (Object pair : pairs) {
      String[] parts = pair.toString().split("\\s*:\\s*", -1);
      if (parts.length != 2
          || parts[0].isEmpty()
          || parts[1].isEmpty()
          || tables.put(parts[0], parts[1]) != null) {
        throw new IllegalArgumentException(
            "Write each topic once, as topic:table; not '" + pair + "'.");
      }
    }
    return tables;
  }

  /**
   * A validator that accepts any value that the parser accepts. Connect itself reports a required
   * setting that is missing.
   */
  private static ConfigDef.Validator passes(Consumer<Object> parser, String description) {
    return ConfigDef.LambdaValidator.with(
        (name, value) -> {
          try {
            if (value != null) {
              parser.accept(value);
            }
          } catch (IllegalArgumentException e) {
            throw new ConfigException(name, value, e.getMessage());
          }
        },
        () -> description);
  }
}
