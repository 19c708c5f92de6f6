package dev.halite.serdes.events;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.base.Utf8;
import dev.halite.config.catalog.Table;
import dev.halite.config.columns.Field;
import dev.halite.config.errors.ErrorCode;
import dev.halite.config.errors.HaliteException;
import dev.halite.config.events.KeySpellings;
import dev.halite.config.events.LogicalValue;
import dev.halite.config.events.ObjectFields;
import dev.halite.config.events.TreeJson;
import dev.halite.config.sources.Source;
import dev.halite.config.sources.SourceOptions.Format;
import dev.halite.config.sources.TopicTraits;
import dev.halite.config.sources.TopicTraits.KeyForm;
import dev.halite.config.values.Binary;
import dev.halite.config.values.Type;
import dev.halite.config.values.ValueText;
import dev.halite.plan.mutations.SourceRowId;
import dev.halite.serdes.events.PayloadReader.Part;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.OffsetDateTime;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Reads the keys of a source's records. Producers write keys in many forms, so an ambiguous key is
 * read in the form learned from the topic's other records. For one thread.
 */
final class RecordKeys {
  private static final String MONGO_KEY = "id";
  private static final String MONGO_ID = "_id";
  private static final int LONGEST_IDENTITY = 64 << 10;
  private static final Pattern WITH_OFFSET =
      Pattern.compile("\\d{4}-\\d\\d-\\d\\dT[\\d:.]+(Z|[+-]\\d\\d:\\d\\d)");

  private final Format format;
  private final TopicTraits traits;
  private final PayloadReader declaredJson;
  private final PayloadReader registered;
  private final boolean detectsSchemas;
  private final ConnectWrapper json = new ConnectWrapper();
  private final ConnectWrapper headers = new ConnectWrapper();
  private final Type firstKeyType;
  private final int keyColumns;
  private final boolean hasMongoId;
  private final RowMapper mapper;

  RecordKeys(Table table, Source source, PayloadReader registered, RowMapper mapper) {
    this.format = source.options().keyFormat();
    this.traits = source.traits();
    this.mapper = mapper;
    this.registered = registered;
    declaredJson = TextPayloads.json(name -> table.findColumn(name).isPresent(), false);
    detectsSchemas =
        source.options().detectsKeySchemas()
            && traits.keyForm() != KeyForm.BINARY
            && traits.keyForm() != KeyForm.TEXT;
    List<Field> key = table.key().fields();
    boolean documents = table.options().documents() != null;
    firstKeyType = table.isKeyless() ? Type.VARCHAR : table.typeOf(key.get(0));
    keyColumns = documents ? 1 : key.size();
    hasMongoId =
        table.findColumn(MONGO_ID).isPresent()
            && key.stream().map(table::nameOf).noneMatch(MONGO_KEY::equalsIgnoreCase);
  }

  /** The tree of a plain record's key, or null if it has none. */
  @Nullable Object read(Event event) {
    byte[] key = event.key();
    if (key == null || format == Format.NONE) {
      return null;
    } else if (hasSchema(event)) {
      return orOnlyValue(registered.readChecked(event, Part.KEY));
    } else if (isDeclaredJson(key)) {
      return orOnlyValue(declaredJson.readChecked(event, Part.KEY));
    }
    PayloadReader.requireSize(key.length);
    Long integer = KeySpellings.integerOf(key);
    if ((firstKeyType.kind() == Type.Kind.VARBINARY && !isStructuredKeyOfBytes(key))
        || (traits.keyForm() == KeyForm.TEXT && isTextKey())) {
      return literalOf(key);
    }
    requireNoSchemaId(event, key);
    if (integer != null && (traits.keyForm() == KeyForm.BINARY || !KeyText.isPrintable(key))) {
      return integer;
    }
    Object tree = KeyText.looksStructured(key) ? orOnlyValue(KeyText.structureOf(key, json)) : null;
    return tree == null || (isTextKey() && !namesKeyColumn(tree)) ? literalOf(key) : tree;
  }

  /**
   * The key's literal text, if release 0.1 may have stored a row under that text and the topic's
   * key form is still unknown. Otherwise null.
   */
  @Nullable String doubtfulLiteralOf(Event event) {
    byte[] key = event.key();
    boolean doubtful =
        key != null
            && format == Format.STRING
            && traits.unmarkedRows()
            && traits.keyForm() == KeyForm.UNKNOWN
            && isTextKey()
            && Utf8.isWellFormed(key)
            && !hasSchema(event);
    return doubtful ? new String(key, UTF_8) : null;
  }

  /** Infers the form of the topic's keys from a record's key and the key of its row. */
  KeyForm formOf(Event event, List<Object> rowKey) {
    byte[] key = event.key();
    if (key == null
        || traits.keyForm() != KeyForm.UNKNOWN
        || format.usesRegistry()
        || format == Format.NONE) {
      return traits.keyForm();
    }
    Object expected = rowKey.get(keyColumns == 1 ? rowKey.size() - 1 : 0);
    Long integer = KeySpellings.integerOf(key);
    if (integer != null && integer.equals(expected)) {
      return KeyForm.BINARY;
    } else if ((!KeyText.looksStructured(key) && (integer == null || KeyText.isPrintable(key)))
        || hasSchema(event)) {
      return KeyForm.UNKNOWN;
    } else if (expected instanceof String text && Arrays.equals(key, text.getBytes(UTF_8))) {
      return KeyForm.TEXT;
    }
    Object tree = KeyText.looksStructured(key) ? KeyText.structureOf(key, json) : integer;
    Object only =
        tree instanceof ObjectFields struct && struct.size() == 1 ? struct.value(0) : tree;
    if (only == null || only instanceof ObjectFields || !textOf(only).equals(textOf(expected))) {
      return KeyForm.UNRELATED;
    }
    return KeyText.looksStructured(key) ? KeyForm.STRUCTURED : KeyForm.BINARY;
  }

  /**
   * The tree of a key whatever the table's key is, as for a change event; null if there is none.
   */
  @Nullable Object readAsWritten(Event event, boolean mongo) {
    byte[] key = event.key();
    if (key == null || KeyText.isWrappedNull(key) || format == Format.NONE) {
      return null;
    } else if (hasSchema(event)) {
      return withMongoId(registered.readChecked(event, Part.KEY), mongo);
    } else if (isDeclaredJson(key)) {
      return withMongoId(declaredJson.readChecked(event, Part.KEY), mongo);
    }
    PayloadReader.requireSize(key.length);
    Object tree = KeyText.looksStructured(key) ? KeyText.structureOf(key, json) : null;
    if (tree != null) {
      return withMongoId(tree, mongo);
    } else if (KeyText.isPrintable(key)) {
      return new String(key, UTF_8);
    }
    requireNoSchemaId(event, key);
    Long integer = KeySpellings.integerOf(key);
    return integer != null ? integer : new Binary(key);
  }

  /** The key in a header of Debezium's, or null if it cannot be read. */
  @Nullable Object readHeader(byte[] header) {
    return KeyText.looksStructured(header) ? KeyText.structureOf(header, headers) : null;
  }

  /** A change event's key as one text, which is the same with and without schemas. */
  static SourceRowId identityOf(Object tree) {
    String text =
        tree instanceof ObjectFields struct
            ? SourceRowId.textOf(
                inOrderOfNames(struct).stream()
                    .<Object>map(position -> textOf(struct.value(position)))
                    .toList())
            : textOf(tree);
    TreeValues.requireValidText(text);
    if (text.length() > LONGEST_IDENTITY) {
      throw ErrorCode.LIMIT_EXCEEDED.error(
          "The record's key has %d characters, and that of a change event may have %d. Give the"
              + " database's table a shorter key.",
          text.length(), LONGEST_IDENTITY);
    }
    return SourceRowId.ofRecordKey(text);
  }

  /** The positions of a key's fields, sorted by name as in {@link #identityOf}. */
  static List<Integer> inOrderOfNames(ObjectFields key) {
    return key.size() == 1
        ? List.of(0)
        : IntStream.range(0, key.size())
            .boxed()
            .sorted(Comparator.comparing(key::name, String.CASE_INSENSITIVE_ORDER))
            .toList();
  }

  /** A node of a key as text, the same with and without schemas. */
  static String textOf(@Nullable Object node) {
    Object value = node instanceof LogicalValue logical ? logical.valueFor(Type.BIGINT) : node;
    if (value instanceof String text) {
      return text.length() > 10 && text.charAt(10) == 'T' && WITH_OFFSET.matcher(text).matches()
          ? instantOrText(text)
          : text;
    } else if (value instanceof BigDecimal number) {
      return ValueText.of(number.stripTrailingZeros());
    }
    return value == null
        ? "NULL"
        : value instanceof ObjectFields || value instanceof List
            ? TreeJson.print(value)
            : ValueText.of(value);
  }

  private static String instantOrText(String text) {
    try {
      return OffsetDateTime.parse(text).toInstant().toString();
    } catch (DateTimeException onlyText) {
      return text;
    }
  }

  private boolean hasSchema(Event event) {
    return format.usesRegistry()
        || (detectsSchemas && registered.recognises(event, Part.KEY) && !hasCopiedHeader(event));
  }

  /**
   * A stream processor that writes JSON under plain keys may have copied the schema's header from
   * its input.
   */
  private boolean hasCopiedHeader(Event event) {
    byte[] key = requireNonNull(event.key());
    byte[] value = event.value();
    boolean looksPlain =
        KeyText.isPrintable(key)
            || (KeySpellings.integerOf(key) != null
                && event.headers().get(PayloadReader.KEY_SCHEMA_HEADER) != null);
    if (!looksPlain || (value != null && !TextPayloads.looksLikeJson(value))) {
      return false;
    }
    try {
      registered.readChecked(event, Part.KEY);
      return false;
    } catch (HaliteException problem) {
      if (problem.code() != ErrorCode.INVALID_VALUE) {
        throw problem;
      }
      return true;
    }
  }

  /**
   * Refuses a key that a schema may have written, before it is taken for an integer or for text.
   */
  private void requireNoSchemaId(Event event, byte[] key) {
    if (!detectsSchemas
        || firstKeyType.kind() == Type.Kind.VARBINARY
        || !PayloadReader.startsWithSchemaId(key)) {
      return;
    }
    boolean mayBeInteger = KeySpellings.integerOf(key) != null;
    if ((!mayBeInteger && registered.recognises(event, Part.VALUE))
        || registered.suspectsKey(event)) {
      throw ErrorCode.INVALID_VALUE.error(
          "The key: It starts like a schema's id, but the registry has no subject for this topic's"
              + " keys. Set KEY_FORMAT = 'registry'.%s",
          mayBeInteger
              ? " If the keys are integers, set VALUE_FORMAT = 'avro' and KEY_FORMAT = 'string'."
              : "");
    }
  }

  /** Under KEY_FORMAT 'json', a key that does not start like JSON is read as an untyped key. */
  private boolean isDeclaredJson(byte[] key) {
    return format == Format.JSON && (key.length == 0 || "{[\" \n".indexOf(key[0]) >= 0);
  }

  /**
   * Any bytes can be a VARBINARY key, so a key is parsed only if the topic's other records had such
   * keys.
   */
  private boolean isStructuredKeyOfBytes(byte[] key) {
    return traits.keyForm() == KeyForm.STRUCTURED && KeyText.looksStructured(key);
  }

  private boolean isTextKey() {
    return firstKeyType.kind() == Type.Kind.VARCHAR;
  }

  private boolean namesKeyColumn(Object tree) {
    return !(tree instanceof ObjectFields struct) || mapper.namesKeyColumn(struct);
  }

  /**
   * Unwraps a struct of one field, whatever its name, if the table has one key column and the
   * topic's keys are known to be structured.
   */
  private @Nullable Object orOnlyValue(@Nullable Object tree) {
    boolean isOnly =
        traits.keyForm() == KeyForm.STRUCTURED
            && keyColumns == 1
            && tree instanceof ObjectFields struct
            && struct.size() == 1;
    return isOnly ? ((ObjectFields) requireNonNull(tree)).value(0) : tree;
  }

  private Object literalOf(byte[] key) {
    if (firstKeyType.kind() == Type.Kind.VARBINARY) {
      return new Binary(key);
    } else if (!Utf8.isWellFormed(key)) {
      throw ErrorCode.INVALID_VALUE.error("The key: It is not UTF-8 text. Check KEY_FORMAT.");
    }
    return new String(key, UTF_8);
  }

  /** MongoDB's connector keys a document by the JSON text of its _id, in a field named id. */
  private @Nullable Object withMongoId(@Nullable Object tree, boolean mongo) {
    if (!(tree instanceof ObjectFields key
        && key.size() == 1
        && key.get(MONGO_KEY) instanceof String text)) {
      return tree;
    }
    boolean encoded =
        text.startsWith("{\"$")
            || text.startsWith("{ \"$")
            || ((mongo || hasMongoId) && (text.startsWith("\"") || text.startsWith("{")));
    if (!encoded && !hasMongoId) {
      return tree;
    }
    ObjectFields decoded = new ObjectFields();
    decoded.add(hasMongoId ? MONGO_ID : MONGO_KEY, encoded ? MongoJson.parse(text) : text);
    return decoded;
  }
}
