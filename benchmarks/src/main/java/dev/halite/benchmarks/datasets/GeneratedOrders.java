package dev.halite.benchmarks.datasets;

import dev.halite.benchmarks.datasets.DatasetSchema.Column;
import dev.halite.benchmarks.datasets.DatasetSchema.Kind;
import dev.halite.benchmarks.harness.InputTopic;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.StringJoiner;
import java.util.stream.IntStream;

/**
 * Orders whose times rise evenly through 90 days. Each event is computed from its number alone, so
 * any amount takes no memory. Stores and the words of notes follow Zipf's law. Every fifth event
 * changes an order that is picked evenly from all earlier orders.
 */
public record GeneratedOrders(long rows) implements Dataset {
  public static final Instant END = Instant.parse("2025-01-01T00:00:00Z");
  public static final Duration SPAN = Duration.ofDays(90);
  public static final int PRICE_LIMIT = 50_000;

  private static final Duration LATEST = Duration.ofDays(7);
  private static final int STORES = 1000;
  private static final int PER_CUSTOMER = 10;
  private static final int GOODS = 5000;
  private static final int UPDATE_EVERY = 5;
  private static final int VOCABULARY = 10_000;
  private static final String CONSONANTS = "bdfgklmnprstvz";
  private static final String VOWELS = "aeiou";
  private static final List<String> WORDS =
      IntStream.range(0, VOCABULARY).mapToObj(GeneratedOrders::word).toList();
  private static final List<String> LATER_STATUSES =
      List.of("paid", "shipped", "delivered", "returned");

  private static final Column STORE = new Column("storeId", Kind.KEYWORD, true);
  private static final Column PRICE = new Column("price", Kind.INTEGER, true);
  private static final Column TIME = new Column("orderTime", Kind.TIME, true);
  private static final Column NOTE = new Column("note", Kind.TEXT, true);
  private static final List<Column> COLUMNS =
      List.of(
          DatasetSchema.KEY,
          new Column("customerId", Kind.INTEGER, false),
          STORE,
          new Column("goodsId", Kind.KEYWORD, true),
          PRICE,
          new Column("quantity", Kind.INTEGER, true),
          new Column("status", Kind.KEYWORD, true),
          TIME,
          new Column("revision", Kind.INTEGER, false),
          NOTE);

  @Override
  public DatasetSchema schema() {
    return new DatasetSchema(COLUMNS, STORE, PRICE, TIME, NOTE);
  }

  @Override
  public long events() {
    return rows + rows / (UPDATE_EVERY - 1);
  }

  /**
   * An order with a UUID for its id. A tenth of the orders arrive up to a week late, and a tenth
   * have a long note.
   */
  @Override
  public InputTopic.Event event(long position) {
    Order order = order(position + 1);
    SplittableRandom fixed = new SplittableRandom(order.id()).split();
    Map<String, Object> changed = new HashMap<>(Map.of("id", DatasetSchema.keyOf(order.id())));
    if (fixed.nextInt(10) == 0) {
      changed.put("orderTime", order.orderTime() - fixed.nextLong(LATEST.toMillis()));
    }
    if (fixed.nextInt(10) == 0) {
      changed.put("note", note(fixed.nextInt(50, 150), fixed));
    }
    return order.eventWith(changed);
  }

  /** The event of this number, counting from 1. */
  public Order order(long number) {
    SplittableRandom change = new SplittableRandom(-number);
    boolean isUpdate = isUpdate(number);
    long id = isUpdate ? change.nextLong(ordersIn(number)) : ordersIn(number) - 1;
    SplittableRandom fixed = new SplittableRandom(id);
    return new Order(
        id / PER_CUSTOMER,
        id,
        "store-" + zipf(STORES, fixed),
        "goods-" + fixed.nextInt(GOODS),
        change.nextInt(PRICE_LIMIT),
        change.nextInt(1, 20),
        isUpdate ? LATER_STATUSES.get(change.nextInt(LATER_STATUSES.size())) : "placed",
        END.minus(SPAN).toEpochMilli()
            + (long) ((double) id / ordersIn(events()) * SPAN.toMillis()),
        number,
        note(fixed.nextInt(3, 10), fixed));
  }

  static boolean isUpdate(long number) {
    return number % UPDATE_EVERY == 0;
  }

  private static long ordersIn(long events) {
    return events - events / UPDATE_EVERY;
  }

  private static String note(int length, SplittableRandom random) {
    StringJoiner note = new StringJoiner(" ");
    for (int words = length; words > 0; words--) {
      note.add(WORDS.get(zipf(VOCABULARY, random)));
    }
    return note.toString();
  }

  /** A rank from 1 up to the bound, with a probability about proportional to 1 / rank. */
  static int zipf(int bound, SplittableRandom random) {
    return (int) Math.pow(bound, random.nextDouble());
  }

  /** Spells the rank in syllables, so that common words are short. */
  private static String word(int rank) {
    int syllables = CONSONANTS.length() * VOWELS.length();
    StringBuilder word = new StringBuilder();
    for (int rest = rank + syllables; rest > 0; rest /= syllables) {
      word.append(CONSONANTS.charAt(rest % syllables / VOWELS.length()));
      word.append(VOWELS.charAt(rest % VOWELS.length()));
    }
    return word.toString();
  }
}
