package dev.halite.config.settings;

import static dev.halite.config.settings.SettingParser.BYTES;
import static dev.halite.config.settings.SettingParser.FLAG;
import static dev.halite.config.settings.SettingParser.LEVEL;
import static dev.halite.config.settings.SettingParser.MILLISECONDS;
import static dev.halite.config.settings.SettingParser.TEXT;
import static dev.halite.config.settings.SettingParser.URL;
import static dev.halite.config.settings.SettingParser.count;

import dev.halite.config.errors.ErrorCode;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A known setting. The constants are the whole table, in the order of the manual. */
public final class Setting<T> {
  private static final List<Setting<?>> ALL = new ArrayList<>();

  public static final Setting<String> HTTP_HOST =
      define(
          "http.host",
          TEXT,
          "127.0.0.1",
          "The address to listen on. Any but loopback needs `auth.tokens.file` or"
              + " `auth.disabled`.");
  public static final Setting<URI> ADVERTISED_URL =
      define(
          "advertised.url",
          URL,
          null,
          "Where other nodes reach this one. Without it, the address and port that it listens on.");
  public static final Setting<String> HTTP_ALLOWED_HOSTS =
      define(
          "http.allowed.hosts",
          TEXT,
          null,
          "More host names, separated by commas, by which a node without tokens may be called.");
  public static final Setting<String> TLS_KEYSTORE =
      define(
          "http.tls.keystore",
          TEXT,
          null,
          "A PKCS #12 file with the node's key and certificate. With it, the node speaks only"
              + " HTTPS.");
  public static final Setting<String> TLS_KEYSTORE_PASSWORD =
      define("http.tls.keystore.password", TEXT, null, "The password of that file.");
  public static final Setting<String> TLS_CA_FILE =
      define(
          "http.tls.ca.file",
          TEXT,
          null,
          "PEM certificates that other nodes are checked against. Without it, the JVM's own.");
  public static final Setting<String> TOKENS_FILE =
      define(
          "auth.tokens.file",
          TEXT,
          null,
          "The tokens that clients must present, with their roles and databases.");
  public static final Setting<Boolean> AUTH_DISABLED =
      define(
          "auth.disabled",
          FLAG,
          "false",
          "Lets a node without tokens listen on an address other than loopback.");
  public static final Setting<String> CLUSTER_SECRET =
      define("cluster.secret", TEXT, null, "Guards calls between nodes; the same on all of them.");

  public static final Setting<String> REGISTRY_URL =
      define(
          "registry.url", TEXT, null, "The schema registry, for Avro, Protobuf and JSON Schema.");
  public static final Setting<String> REGISTRY_AUTH_BASIC =
      define("registry.auth.basic", TEXT, null, "`user:password` for the registry.");
  public static final Setting<String> REGISTRY_AUTH_BEARER =
      define("registry.auth.bearer", TEXT, null, "A bearer token for the registry.");

  public static final Setting<Integer> REPLICATION_FACTOR =
      define(
          "replication.factor",
          count(1),
          null,
          "Copies of each topic that Halite creates. Without it, 3, or every broker of a smaller"
              + " cluster.");
  public static final Setting<Integer> STANDBY_REPLICAS =
      define("standby.replicas", count(0), "1", "Warm copies of each partition on other nodes.");
  public static final Setting<Duration> COMMIT_INTERVAL =
      define(
          "commit.interval.ms",
          MILLISECONDS,
          "100",
          "How often a pipeline commits; at most every 400 ms while it has a backlog. Shorter makes"
              + " writes visible sooner; longer raises throughput.");
  public static final Setting<Duration> SESSION_TIMEOUT =
      define(
          "session.timeout.ms",
          MILLISECONDS,
          "6000",
          "How long a node may be silent before its partitions move.");
  public static final Setting<Integer> STREAM_THREADS =
      define(
          "stream.threads",
          count(1),
          null,
          "Threads for each pipeline, up to its partitions. Without it, one for each core.");
  public static final Setting<Integer> POOL_PARTITIONS =
      define(
          "pool.partitions",
          count(0),
          "8",
          "Partitions of a new shared pool. A table or index with more gets a pool of its own.");

  public static final Setting<Long> MEMORY_MAX_BYTES =
      define(
          "memory.max.bytes",
          BYTES,
          null,
          "One budget for RocksDB, caches and tails, whatever the number of tables. Without it, a"
              + " quarter of the memory of the machine or container, and at most half of what the"
              + " heap leaves.");
  public static final Setting<Long> FAMILY_MAX_BYTES =
      define(
          "family.max.bytes",
          // An index entry may be twice this size, and must fit in one Kafka record.
          SettingParser.megabytesAtMost(12),
          "4MB",
          "The most that one family of one row holds, versions included.");
  public static final Setting<Long> REJECTS_MAX_BYTES =
      define(
          "rejects.max.bytes",
          SettingParser.BYTES,
          "1GB",
          "The most that one source's rejects may hold, beyond which it pauses.");
  public static final Setting<Integer> WRITE_BACKLOG_MAX =
      define(
          "write.backlog.max",
          count(1),
          "100000",
          "Mutation records waiting in one partition, beyond which writes get `OVERLOADED`.");
  public static final Setting<Long> BODY_MAX_BYTES =
      define("http.body.max.bytes", BYTES, "64MB", "The largest request body.");
  public static final Setting<Long> SQL_MAX_BYTES =
      define("sql.max.bytes", BYTES, "4MB", "The longest statement, its `params` apart.");
  public static final Setting<Integer> WRITE_ROWS_MAX =
      define("write.rows.max", count(1), "1000000", "Lines in one request to the rows route.");
  public static final Setting<Integer> PAGE_ROWS_MAX =
      define("query.page.rows.max", count(1), "100000", "The largest `pageSize`.");
  public static final Setting<Long> QUERY_MAX_BYTES =
      define(
          "query.max.bytes",
          BYTES,
          "128MB",
          "The memory that one query may hold; at most an eighth of the heap.");
  public static final Setting<Integer> CONCURRENT_REQUESTS_MAX =
      define(
          "requests.concurrent.max",
          count(1),
          "128",
          "Statements and row requests that a node runs at once, beyond which they get"
              + " `OVERLOADED`.");
  public static final Setting<Integer> POSTGRES_CONNECTIONS_MAX =
      define(
          "postgres.connections.max",
          count(1),
          "2000",
          "Connections that may be logged in over PostgreSQL's protocol.");
  public static final Setting<Duration> POSTGRES_LOGIN_TIMEOUT =
      define(
          "postgres.login.timeout.ms",
          MILLISECONDS,
          "10000",
          "How long such a connection may take to log in.");
  public static final Setting<Duration> POSTGRES_STALL_TIMEOUT =
      define(
          "postgres.stall.timeout.ms",
          MILLISECONDS,
          "300000",
          "How long its client may leave a result unread, or be silent while the node holds its"
              + " rows or part of its message.");
  public static final Setting<Duration> QUERY_TIMEOUT_MAX =
      define("query.timeout.max.ms", MILLISECONDS, "3600000", "The largest `timeoutMs`.");
  public static final Setting<Duration> SLOW_QUERY =
      define("query.slow.ms", MILLISECONDS, "5000", "A statement that takes longer is logged.");

  public static final Setting<Long> DOCUMENT_MAX_BYTES =
      define(
          "documents.document.max.bytes",
          BYTES,
          "1MB",
          "The largest document of `/cloudant`. It must also fit `family.max.bytes`.");
  public static final Setting<Long> DOCUMENT_PARTITION_MAX_BYTES =
      define(
          "documents.partition.max.bytes",
          BYTES,
          "10GB",
          "The size at which the documents of one partition key may grow no more.");
  public static final Setting<Integer> DOCUMENT_PARTITION_INDEXES_MAX =
      define(
          "documents.partition.indexes.max",
          count(1),
          "10",
          "Partitioned indexes of one document database.");
  public static final Setting<Integer> DOCUMENT_PARTITION_ROWS_MAX =
      define(
          "documents.partition.rows.max",
          count(1),
          "2000",
          "The largest `limit` of a partition query, and its default for views and `_all_docs`.");
  public static final Setting<Duration> DOCUMENT_PARTITION_TIMEOUT =
      define(
          "documents.partition.timeout.ms",
          MILLISECONDS,
          "5000",
          "The time limit of a partition query.");
  public static final Setting<Duration> DOCUMENT_TIMEOUT =
      define(
          "documents.timeout.ms",
          MILLISECONDS,
          "60000",
          "The time limit of any other request to `/cloudant`.");
  public static final Setting<String> LOG_LEVEL =
      define(
          "log.level",
          LEVEL,
          "info",
          "How much Halite logs: `off`, `error`, `warn`, `info` or `debug`.");
  public static final Setting<String> LOG_LIBRARIES_LEVEL =
      define(
          "log.libraries.level",
          LEVEL,
          "error",
          "The same for Kafka's clients, the embedded broker and other libraries.");

  private final String name;
  private final SettingParser<T> parser;
  private final @Nullable String defaultText;
  private final String description;

  private Setting(
      String name, SettingParser<T> parser, @Nullable String defaultText, String description) {
    this.name = name;
    this.parser = parser;
    this.defaultText = defaultText;
    this.description = description;
  }

  private static <T> Setting<T> define(
      String name, SettingParser<T> parser, @Nullable String defaultText, String description) {
    Setting<T> setting = new Setting<>(name, parser, defaultText, description);
    ALL.add(setting);
    return setting;
  }

  public static List<Setting<?>> all() {
    return List.copyOf(ALL);
  }

  public String name() {
    return name;
  }

  public Optional<String> defaultText() {
    return Optional.ofNullable(defaultText);
  }

  /** A sentence or two of Markdown, for the manual. */
  public String description() {
    return description;
  }

  /** The error leaves the text out, since a secret may have been put in the wrong place. */
  T parse(String text) {
    return parser
        .function()
        .apply(text)
        .orElseThrow(
            () ->
                ErrorCode.INVALID_VALUE.error(
                    "The setting %s has a value that does not fit: expected %s.",
                    name, parser.expected()));
  }
}
