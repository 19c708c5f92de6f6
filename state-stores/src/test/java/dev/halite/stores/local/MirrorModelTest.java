package dev.halite.stores.local;

import static dev.halite.stores.local.LocalSource.key;
import static org.assertj.core.api.Assertions.assertThat;

import dev.halite.serdes.events.Event;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * A few rows change keys all the time, while the topic's partitions and the table's run at any pace
 * against each other. Every mirror must end as the database does.
 */
class MirrorModelTest {
  private static final Instant START = Instant.parse("2024-06-10T00:00:00Z");
  private static final int PARTITIONS = 3;
  private static final int IDS = 8;
  private static final String UNCHANGED = "__debezium_unavailable_value";
  private static final List<String> KEYS = List.of("id", "shop, id", "code");

  /** A row of the database. Its code is unique. */
  private record Item(long id, long shop, long code, String large) {
    /**
     * The filter of the mapped mirrors. It changes only with the large value, so an entering row
     * brings that.
     */
    boolean isShown() {
      return large.charAt(large.length() - 1) % 3 != 0;
    }
  }

  private final Map<Long, Item> database = new TreeMap<>();
  private final List<Map.Entry<Integer, Event>> log = new ArrayList<>();
  private Random random;
  private boolean flattened;
  private boolean placed;
  private long lsn;

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4, 5, 6})
  void everyMirrorEndsAsTheDatabase(int seed) {
    random = new Random(seed);
    flattened = seed % 3 != 1;
    placed = seed % 3 != 0;
    try (LocalNode node = new LocalNode(START.plus(Duration.ofDays(1)))) {
      List<LocalSource> mirrors = new ArrayList<>();
      for (String primaryKey : KEYS) {
        node.sql(
            "CREATE TABLE m%d (id INT, shop INT, code INT, large VARCHAR, PRIMARY KEY (%s)) PARTITIONS %d WITH (KAFKA_TOPIC = 't', ENVELOPE = '%s')"
                .formatted(
                    mirrors.size(), primaryKey, PARTITIONS, flattened ? "flattened" : "debezium"));
        mirrors.add(node.source("m" + mirrors.size()));
      }
      for (String primaryKey : List.of("number", "negated")) {
        node.sql(
            "CREATE TABLE m%d (number INT, negated INT, shop INT, code INT, large VARCHAR, PRIMARY KEY (%s)) PARTITIONS %d"
                .formatted(mirrors.size(), primaryKey, PARTITIONS));
        node.sql(
            "CREATE SOURCE s ON m%d WITH (KAFKA_TOPIC = 't', ENVELOPE = '%s') AS SELECT id AS number, -id AS negated, shop, code, LOWER(large) AS large WHERE shown"
                .formatted(mirrors.size(), flattened ? "flattened" : "debezium"));
        mirrors.add(node.source("m" + mirrors.size()));
      }
      for (int round = 0; round < Integer.getInteger("rounds", 50); round++) {
        log.clear();
        IntStream.range(0, 60).forEach(unused -> change());
        if (placed
            && random.nextInt(4)
                == 0) { // A connector that starts again sends its last changes once more.
          int from = startOfChange(random.nextInt(log.size()));
          List.copyOf(log.subList(from, log.size()))
              .forEach(sent -> send(sent.getKey(), sent.getValue()));
        }
        for (LocalSource mirror : mirrors) {
          LocalLayoutChange change = round % 10 == 5 ? startChange(node, mirror, round / 10) : null;
          deliver(mirror);
          if (change != null) {
            change.finish();
            assertThat(mirror.table().change().message()).isNull();
          }
          boolean mapped = mirror.table().findColumn("number").isPresent();
          String about = "round " + round + " of " + mirror.table().name();
          assertThat(mirror.waiting()).as(about).isEmpty();
          assertThat(mirror.stores().refused).as(about).isEmpty();
          assertThat(
                  node.rows(
                      "SELECT %s, shop, code, large FROM %s ORDER BY 1"
                          .formatted(mapped ? "number" : "id", mirror.table().name())))
              .as(about)
              .isEqualTo(
                  database.values().stream()
                      .filter(item -> !mapped || item.isShown())
                      .map(
                          item ->
                              List.<Object>of(item.id(), item.shop(), item.code(), item.large()))
                      .toList());
        }
        if (round % 20 == 19) {
          node.rebuild();
        }
      }
    }
  }

  /**
   * Starts a change of layout that the next events meet half done. Some keep the key, and some do
   * not.
   */
  private LocalLayoutChange startChange(LocalNode node, LocalSource mirror, int number) {
    String name = mirror.table().name();
    String id = mirror.table().findColumn("number").isPresent() ? "number" : "id";
    List<String> alterations =
        List.of(
            "ALTER COLUMN shop TYPE BIGINT USING shop",
            "SET PRIMARY KEY (hash8(code), code, " + id + ")",
            "SET PRIMARY KEY (" + id + ", code DESC)",
            "SET PRIMARY KEY (" + id + ")",
            "SET PRIMARY KEY (code)");
    node.sql("ALTER TABLE " + name + " " + alterations.get(number % alterations.size()) + " ASYNC");
    LocalLayoutChange change = LocalLayoutChange.of(node, name);
    change.step(change.origin(), random.nextInt(100));
    return change;
  }

  private int startOfChange(int position) {
    int start = position;
    while (log.get(start).getValue().value() == null
        || log.get(start).getValue().headers().get("__debezium.oldkey") != null) {
      start--;
    }
    return start;
  }

  /** Each partition has a pace of its own, so that some fall far behind. */
  private void deliver(LocalSource mirror) {
    List<Queue<Event>> topic =
        Stream.<Queue<Event>>generate(ArrayDeque::new).limit(PARTITIONS).toList();
    log.forEach(sent -> topic.get(sent.getKey()).add(sent.getValue()));
    int[] paces = random.ints(2 * PARTITIONS, 1, 11).toArray();
    while (topic.stream().anyMatch(partition -> !partition.isEmpty())) {
      int turn = random.nextInt(paces.length);
      int partition = turn % PARTITIONS;
      if (random.nextInt(100) >= paces[turn] * paces[turn]) {
        continue;
      }
      if (turn < PARTITIONS && !topic.get(partition).isEmpty()) {
        mirror.read(partition, topic.get(partition).remove());
      } else if (turn >= PARTITIONS && mirror.stores().step(partition) && random.nextInt(20) == 0) {
        mirror.stores().commit(partition);
      }
    }
    mirror.stores().settle();
  }

  private void change() {
    long id = 1L + random.nextInt(IDS);
    long otherId = 1L + random.nextInt(IDS);
    Item old = database.get(id);
    int choice = random.nextInt(40);
    lsn++;
    if (choice == 0 && !flattened) {
      database.clear();
      send(random.nextInt(PARTITIONS), LocalSource.record(0, null, envelope("t", "null", "null")));
    } else if (old == null) {
      put("c", new Item(id, random.nextInt(3), freeCode(), "large " + lsn), true);
    } else if (choice < 5) {
      delete(id);
    } else if (choice < 18 && !database.containsKey(otherId)) {
      delete(id, "__debezium.newkey", key(otherId));
      put(
          "c",
          new Item(otherId, old.shop(), old.code(), old.large()),
          random.nextInt(4) == 0,
          "__debezium.oldkey",
          key(id));
    } else if (choice < 22) {
      put("u", new Item(id, old.shop(), old.code(), "large " + lsn), true);
    } else {
      put(
          "u",
          new Item(
              id, random.nextInt(3), random.nextBoolean() ? freeCode() : old.code(), old.large()),
          false);
    }
  }

  private long freeCode() {
    return random
        .longs(1, IDS + 3)
        .filter(code -> database.values().stream().noneMatch(item -> item.code() == code))
        .findFirst()
        .orElseThrow();
  }

  private void put(String operation, Item item, boolean whole, String... header) {
    database.put(item.id(), item);
    String row =
        "{'id': %d, 'shop': %d, 'code': %d, 'shown': %b, 'large': '%s'}"
            .formatted(
                item.id(),
                item.shop(),
                item.code(),
                item.isShown(),
                whole ? item.large() : UNCHANGED);
    send(item.id(), flattened ? withPlace(row) : envelope(operation, "null", row), header);
  }

  private void delete(long id, String... header) {
    database.remove(id);
    String filler = "{'id': " + id + ", 'shop': 0, 'code': 0, 'large': null";
    send(
        id,
        flattened
            ? withPlace(filler + ", '__deleted': 'true'}")
            : envelope("d", filler + "}", "null"),
        header);
    send(id, null, header);
  }

  private String withPlace(String row) {
    return placed ? "{'__lsn': " + lsn + ", " + row.substring(1) : row;
  }

  private String envelope(String operation, String before, String after) {
    return "{'op': '%s', 'before': %s, 'after': %s, 'source': {'lsn': %d}}"
        .formatted(operation, before, after, lsn);
  }

  private void send(long id, String value, String... header) {
    send((int) (id % PARTITIONS), LocalSource.record(0, key(id), value, header));
  }

  /** Many records share a millisecond. */
  private void send(int partition, Event event) {
    log.add(
        Map.entry(
            partition,
            new Event(
                event.key(), event.value(), event.headers(), START.toEpochMilli() + lsn / 10, 0)));
  }
}
