package dev.halite.sql.paging;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.ByteArrayDataOutput;
import com.google.common.io.ByteStreams;
import dev.halite.config.catalog.Table;
import dev.halite.config.errors.ErrorCode;
import dev.halite.config.errors.HaliteException;
import dev.halite.config.indexes.Index;
import dev.halite.config.values.Binary;
import dev.halite.config.values.JsonText;
import dev.halite.config.values.Type;
import dev.halite.config.values.ValueHash;
import dev.halite.plan.expressions.Expression;
import dev.halite.plan.expressions.SortKey;
import dev.halite.plan.partition.ConsistentCut;
import dev.halite.plan.text.TextColumn;
import dev.halite.sql.requests.StatementRequest;
import dev.halite.sql.select.Select;
import java.math.BigDecimal;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/**
 * Where a page ended. Its text is unpadded URL-safe base64 of:
 *
 * <pre>
 * version (1 byte) | now, query, tableId, indexId, shape, returned (8 bytes each)
 * | for each sort key: length (4 bytes, -1 for NULL), the value as UTF-8 text
 * | for each epoch of the cut: -2, the table's partition (4 bytes each), the epoch (8 bytes)
 * | if rows were read ahead: -3 (4 bytes), their token (8 bytes)
 * | CRC-32C (4 bytes)
 * </pre>
 *
 * <p>With the numbers 1 to 6 and the position {@code ("7", NULL)}, that is {@code 01
 * 0000000000000001 ... 0000000000000006 0000000137 ffffffff} and the checksum.
 *
 * @param now what NOW() was on the first page
 * @param query a hash of the statement, its parameters and its database
 * @param tableId the table, or a hash of all tables if the query has more steps than one table can
 *     take
 * @param indexId the access path, or {@link #TABLE}
 * @param shape a hash of the sort keys, which a change to the table can alter
 * @param returned the rows of all pages so far
 * @param position the sort keys of the last row, or as many of them as tell it from the next
 * @param cut the snapshot of the index that was read, so that an updated row keeps its page
 * @param readAhead the token of the rows that a node may keep for later pages, or 0
 */
public record PageCursor(
    long now,
    long query,
    long tableId,
    long indexId,
    long shape,
    long returned,
    List<@Nullable String> position,
    ConsistentCut cut,
    long readAhead) {
  public static final long TABLE = -1;

  private static final int VERSION = 1;
  private static final int NULL = -1;
  private static final int EPOCH = -2;
  private static final int READ_AHEAD = -3;

  public static long hashOf(StatementRequest request) {
    List<@Nullable Object> parts = new ArrayList<>(request.params());
    parts.replaceAll(part -> part instanceof Expression.Literal typed ? typed.value() : part);
    parts.add(request.sql());
    parts.add(request.database());
    return ValueHash.of(parts);
  }

  public static long shapeOf(List<SortKey> order) {
    return ValueHash.of(
        order.stream()
            .map(key -> nameOfOrder(key.expression().type()) + (key.descending() ? "-" : "+"))
            .toList());
  }

  /** Names JSON's order anew, to refuse cursors of release 0.1, which sorted JSON by its text. */
  private static String nameOfOrder(Type type) {
    return type.equals(Type.JSON) ? "JSON by value" : type.kind().name();
  }

  public static List<@Nullable String> textsOf(List<@Nullable Object> values) {
    List<@Nullable String> texts = new ArrayList<>(values.size());
    for (Object value : values) {
      texts.add(value == null ? null : value.toString());
    }
    return texts;
  }

  public static PageCursor decode(String text) {
    try {
      byte[] bytes = Base64.getUrlDecoder().decode(text);
      ByteBuffer in = ByteBuffer.wrap(bytes, 0, bytes.length - Integer.BYTES);
      if (ByteBuffer.wrap(bytes).getInt(in.limit()) != checksum(bytes, in.limit())) {
        throw damaged();
      }
      int version = Byte.toUnsignedInt(in.get());
      if (version != VERSION) {
        throw ErrorCode.BAD_REQUEST.error(
            "The cursor has format version %d, and this node reads version %d. Send it to an"
                + " upgraded node, or run the query again without it.",
            version, VERSION);
      }
      return new PageCursor(
          in.getLong(),
          in.getLong(),
          in.getLong(),
          in.getLong(),
          in.getLong(),
          in.getLong(),
          readTexts(in),
          readCut(in),
          in.hasRemaining() && in.getInt() == READ_AHEAD ? in.getLong() : 0);
    } catch (IllegalArgumentException | IndexOutOfBoundsException | BufferUnderflowException e) {
      throw damaged();
    }
  }

  public String encode() {
    ByteArrayDataOutput out = ByteStreams.newDataOutput();
    out.writeByte(VERSION);
    LongStream.of(now, query, tableId, indexId, shape, returned).forEach(out::writeLong);
    for (String value : position) {
      byte[] bytes = value == null ? new byte[0] : value.getBytes(UTF_8);
      out.writeInt(value == null ? NULL : bytes.length);
      out.write(bytes);
    }
    cut.epochs()
        .forEach(
            (partition, epoch) -> {
              out.writeInt(EPOCH);
              out.writeInt(partition);
              out.writeLong(epoch);
            });
    if (readAhead != 0) {
      out.writeInt(READ_AHEAD);
      out.writeLong(readAhead);
    }
    byte[] body = out.toByteArray();
    out.writeInt(checksum(body, body.length));
    return Base64.getUrlEncoder().withoutPadding().encodeToString(out.toByteArray());
  }

  /** Whether a MATCH means the same in the old copy of a replaced index as in the present one. */
  private static boolean searchesAlike(Index old, Index present) {
    return TextColumn.allOf(present).containsAll(TextColumn.allOf(old));
  }

  /** Throws if the query differs, or if its tables are no longer those of the first page. */
  public void checkFor(StatementRequest request, long tables, String nameOfTables) {
    if (query != hashOf(request) || returned < 0) {
      throw ErrorCode.BAD_REQUEST.error(
          "The cursor belongs to another query. Send it with the sql, params and database that"
              + " returned it.");
    } else if (tableId != tables) {
      throw expired(
          nameOfTables + " has been dropped and created again, or has changed its layout");
    }
  }

  /** Returns the first page's path. Throws if the query differs, or if that path is gone. */
  public Select.Forced pathIn(Table table, StatementRequest request) {
    checkFor(request, table.id(), "table " + table.name());
    if (indexId == TABLE) {
      return Select.Forced.TABLE;
    }
    return table
        .findIndex(indexId)
        .filter(
            index ->
                index.state() == Index.State.ACTIVE
                    && searchesAlike(index, table.index(index.name())))
        .map(Select.Forced::new)
        .orElseThrow(
            () -> expired("the index that it reads has been dropped, rebuilt or deactivated"));
  }

  /** The position as values of the first sort keys. */
  public List<@Nullable Object> positionIn(List<SortKey> order) {
    if (shape != shapeOf(order) || position.size() > order.size()) {
      throw expired("the table has been altered in a way that changes the order of its rows");
    }
    List<@Nullable Object> values = new ArrayList<>(order.size());
    try {
      for (String text : position) {
        values.add(text == null ? null : parse(text, order.get(values.size()).expression().type()));
      }
    } catch (IllegalArgumentException | DateTimeException e) {
      throw damaged();
    }
    return values;
  }

  /** As {@link #positionIn}, for a query whose cursors hold all sort keys. */
  public List<@Nullable Object> wholePositionIn(List<SortKey> order) {
    List<@Nullable Object> values = positionIn(order);
    if (values.size() < order.size()) {
      throw damaged();
    }
    return values;
  }

  private static Object parse(String text, Type type) {
    return switch (type.kind()) {
      case BOOLEAN -> Boolean.valueOf(text);
      case TINYINT, SMALLINT, INT, BIGINT -> Long.valueOf(text);
      case FLOAT, DOUBLE -> Double.valueOf(text);
      case DECIMAL -> new BigDecimal(text);
      case VARCHAR, UNKNOWN -> text;
      case VARBINARY -> new Binary(Base64.getDecoder().decode(text));
      case DATE -> LocalDate.parse(text);
      case TIME -> LocalTime.parse(text);
      case INTERVAL -> Duration.parse(text);
      case TIMESTAMP -> Instant.parse(text);
      case JSON -> new JsonText(text);
    };
  }

  private static List<@Nullable String> readTexts(ByteBuffer in) {
    List<@Nullable String> texts = new ArrayList<>();
    while (in.hasRemaining() && in.getInt(in.position()) > EPOCH) {
      int length = in.getInt();
      texts.add(length == NULL ? null : UTF_8.decode(in.slice(in.position(), length)).toString());
      in.position(in.position() + Math.max(0, length));
    }
    return texts;
  }

  private static ConsistentCut readCut(ByteBuffer in) {
    Map<Integer, Long> epochs = new HashMap<>();
    while (in.hasRemaining() && in.getInt(in.position()) == EPOCH) {
      in.getInt();
      epochs.put(in.getInt(), in.getLong());
    }
    return new ConsistentCut(epochs);
  }

  private static int checksum(byte[] bytes, int length) {
    CRC32C checksum = new CRC32C();
    checksum.update(bytes, 0, length);
    return (int) checksum.getValue();
  }

  private static HaliteException damaged() {
    return ErrorCode.BAD_REQUEST.error(
        "The cursor is damaged, or is not one of Halite's. Send it exactly as it was returned.");
  }

  private static HaliteException expired(String cause) {
    return ErrorCode.CURSOR_EXPIRED.error(
        "The cursor cannot go on, because %s. Run the query again without it.", cause);
  }
}
