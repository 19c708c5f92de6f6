package dev.halite.postgres.settings;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.collect.Sets;
import dev.halite.config.errors.HaliteException;
import dev.halite.config.errors.SqlState;
import dev.halite.config.errors.Suggestions;
import dev.halite.postgres.types.TextFormat;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The settings of a connection. Each takes only the values that Halite honours. */
public enum RuntimeParameter {
  APPLICATION_NAME(
      "application_name",
      "",
      "The client's name for itself.",
      value -> Ascii.truncate(value, 63, "")),
  BYTEA_OUTPUT("bytea_output", "hex", "How bytes are printed.", oneOf("hex")),
  CLIENT_ENCODING(
      "client_encoding",
      "UTF8",
      "The encoding of text.",
      value ->
          oneOf("UTF8", "SQL_ASCII")
              .apply(value.replaceAll("(?i)^'?(utf[-_]?8|unicode)'?$", "UTF8"))),
  CLIENT_MIN_MESSAGES(
      "client_min_messages",
      "notice",
      "With error, no warnings are sent.",
      oneOf("debug", "log", "info", "notice", "warning", "error")),
  DATE_STYLE(
      "DateStyle",
      "ISO, MDY",
      "How dates are printed.",
      value ->
          value.matches("(?i)iso(, ?(mdy|dmy|ymd))?") ? "ISO, MDY" : oneOf("ISO").apply(value)),
  DEFAULT_TABLE_ACCESS_METHOD(
      "default_table_access_method",
      "heap",
      "What pg_am calls the store of a table.",
      oneOf("heap")),
  DEFAULT_TRANSACTION_ISOLATION(
      "default_transaction_isolation",
      "read committed",
      "The isolation of each transaction.",
      RuntimeParameter::isolation),
  DEFAULT_TRANSACTION_READ_ONLY(
      "default_transaction_read_only",
      "off",
      "Whether each transaction refuses writes.",
      RuntimeParameter::onOrOff),
  EXTRA_FLOAT_DIGITS(
      "extra_float_digits",
      "1",
      "Floats have the fewest digits that name them.",
      oneOf("1", "2", "3")),
  ACK(
      "halite.ack",
      "visible",
      "Whether a write replies when reads see it, or when Kafka has it.",
      oneOf("visible", "durable")),
  ALLOW_STALE(
      "halite.allow_stale",
      "off",
      "Whether a standby or restoring copy may answer.",
      RuntimeParameter::onOrOff),
  FRESH(
      "halite.fresh",
      "off",
      "Whether a statement first waits for its tables' sources.",
      RuntimeParameter::onOrOff),
  IDLE_IN_TRANSACTION_SESSION_TIMEOUT(
      "idle_in_transaction_session_timeout",
      "0",
      "How long a transaction may be idle before its connection is closed.",
      TimeLimitText::normalize),
  IN_HOT_STANDBY("in_hot_standby", "off", "Every node takes writes.", null),
  INTEGER_DATETIMES("integer_datetimes", "on", "Binary times are integers.", null),
  INTERVAL_STYLE("IntervalStyle", "postgres", "How intervals are printed.", oneOf("postgres")),
  IS_SUPERUSER("is_superuser", "off", "The token gives the rights.", null),
  JIT("jit", "off", "No query is compiled.", value -> oneOf("off").apply(onOrOff(value))),
  LOCK_TIMEOUT(
      "lock_timeout",
      "0",
      "No statement waits for a lock, so any limit holds.",
      TimeLimitText::normalize),
  MAX_IDENTIFIER_LENGTH("max_identifier_length", "128", "The longest name.", null),
  MAX_INDEX_KEYS("max_index_keys", "32", "How many columns of a key drivers look at.", null),
  SEARCH_PATH(
      "search_path",
      "\"$user\", public",
      "The schemas in which names are looked up.",
      RuntimeParameter::searchPath),
  SERVER_ENCODING("server_encoding", "UTF8", "The encoding of stored text.", null),
  SERVER_VERSION(
      "server_version", "15.0 (Halite)", "The PostgreSQL that clients should expect.", null),
  SERVER_VERSION_NUM("server_version_num", "150000", "That version as a number.", null),
  STANDARD_CONFORMING_STRINGS(
      "standard_conforming_strings",
      "on",
      "A backslash in a string stands for itself.",
      value -> oneOf("on").apply(onOrOff(value))),
  STATEMENT_TIMEOUT(
      "statement_timeout",
      "0",
      "The time limit of a statement. With 0, each page of its rows has a minute.",
      TimeLimitText::normalize),
  TIME_ZONE(
      "TimeZone",
      "UTC",
      "The zone in which times are printed, read and cut into days.",
      ZoneNames::normalize),
  TRANSACTION_ISOLATION(
      "transaction_isolation",
      "read committed",
      "The isolation of this transaction.",
      RuntimeParameter::isolation),
  TRANSACTION_READ_ONLY(
      "transaction_read_only",
      "off",
      "Whether this transaction refuses writes.",
      RuntimeParameter::onOrOff);

  /** Those of which a client is told at login, and whenever they change. */
  static final Set<RuntimeParameter> REPORTED =
      Sets.immutableEnumSet(
          APPLICATION_NAME,
          CLIENT_ENCODING,
          DATE_STYLE,
          DEFAULT_TRANSACTION_READ_ONLY,
          IN_HOT_STANDBY,
          INTEGER_DATETIMES,
          INTERVAL_STYLE,
          IS_SUPERUSER,
          SERVER_ENCODING,
          SERVER_VERSION,
          STANDARD_CONFORMING_STRINGS,
          TIME_ZONE);

  private static final int LONGEST_VALUE = 1024;

  final String spelling;
  final String usual;
  final String meaning;

  @SuppressWarnings("ImmutableEnumChecker") // The functions have no state.
  private final @Nullable UnaryOperator<String> normalizer;

  /** Without a normalizer, the setting cannot change. */
  RuntimeParameter(
      String spelling, String usual, String meaning, @Nullable UnaryOperator<String> normalizer) {
    this.spelling = spelling;
    this.usual = usual;
    this.meaning = meaning;
    this.normalizer = normalizer;
  }

  static RuntimeParameter named(String name) {
    return Arrays.stream(values())
        .filter(parameter -> parameter.spelling.equalsIgnoreCase(name))
        .findFirst()
        .orElseThrow(
            () ->
                SqlState.UNDEFINED_OBJECT.error(
                    "There is no setting %.100s.%s SHOW ALL lists them.",
                    name,
                    Suggestions.didYouMean(
                        name, Arrays.stream(values()).map(each -> each.spelling).toList())));
  }

  /** The value as SHOW gives it. Throws if the setting cannot have it. */
  String normalize(String value) {
    try {
      if (normalizer == null) {
        throw SqlState.CANT_CHANGE_RUNTIME_PARAM.error("It cannot be changed.");
      } else if (value.length() > LONGEST_VALUE) {
        throw SqlState.INVALID_PARAMETER_VALUE.error("Use at most %d characters.", LONGEST_VALUE);
      }
      return normalizer.apply(value.strip());
    } catch (HaliteException refused) {
      throw refused.about("Setting " + spelling);
    }
  }

  private static UnaryOperator<String> oneOf(String... choices) {
    return value ->
        Arrays.stream(choices)
            .filter(value::equalsIgnoreCase)
            .findFirst()
            .orElseThrow(
                () ->
                    SqlState.INVALID_PARAMETER_VALUE.error(
                        "Halite cannot honour '%s'. Use %s.", value, String.join(" or ", choices)));
  }

  private static String onOrOff(String value) {
    return TextFormat.parseBoolean(value)
        .map(truth -> truth ? "on" : "off")
        .orElseGet(() -> oneOf("on", "off").apply(value));
  }

  private static String isolation(String level) {
    if (level.equalsIgnoreCase("repeatable read") || level.equalsIgnoreCase("serializable")) {
      throw SqlState.FEATURE_NOT_SUPPORTED.error(
          "Halite keeps no snapshots, so it cannot be %s. Use READ COMMITTED.", level);
    }
    return oneOf("read committed", "read uncommitted").apply(level);
  }

  private static String searchPath(String path) {
    List<String> schemas =
        Splitter.on(',').trimResults(CharMatcher.anyOf(" \"")).splitToList(Ascii.toLowerCase(path));
    if (!schemas.contains("public")
        || !List.of("public", "$user", "pg_catalog").containsAll(schemas)) {
      throw SqlState.INVALID_PARAMETER_VALUE.error(
          "All tables are in the schema public. Use that, and reach another database as"
              + " database.table.");
    }
    return path;
  }
}
