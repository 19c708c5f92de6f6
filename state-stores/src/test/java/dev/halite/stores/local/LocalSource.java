package dev.halite.stores.local;

import static dev.halite.stores.Deadlines.ample;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.halite.config.catalog.Catalog;
import dev.halite.config.catalog.CatalogChange;
import dev.halite.config.catalog.Table;
import dev.halite.config.sources.Lineage;
import dev.halite.config.sources.Source;
import dev.halite.plan.mutations.ArrivalOrder;
import dev.halite.plan.mutations.Origin;
import dev.halite.plan.mutations.SourceMutation;
import dev.halite.serdes.events.DecodeResult;
import dev.halite.serdes.events.Event;
import dev.halite.serdes.events.EventDecoder;
import dev.halite.stores.partition.SourceReport;
import java.time.Clock;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Decodes records as a source does, and sends them to the input of its table's partitions. */
final class LocalSource {
  private final LocalTables tables;
  private final String name;
  private final Clock clock;
  private final Map<Integer, Long> offsets = new HashMap<>();
  private final Map<Origin, Event> read = new HashMap<>();

  LocalSource(LocalTables tables, String name, Clock clock) {
    this.tables = tables;
    this.name = name;
    this.clock = clock;
  }

  /**
   * A record whose JSON is written with single quotes, and whose headers are names and values in
   * turn.
   */
  static Event record(long time, String key, String value, String... headers) {
    return new Event(
        bytes(key),
        bytes(value),
        headers.length == 0 ? Map.of() : Map.of(headers[0], bytes(headers[1])),
        time,
        0);
  }

  /** The key of a record, as Debezium writes it. */
  static String key(long id) {
    return "{'id': " + id + "}";
  }

  private static byte[] bytes(String json) {
    return json == null ? null : json.replace('\'', '"').getBytes(UTF_8);
  }

  Table table() {
    return tables.current().table(Catalog.DEFAULT_DATABASE, name);
  }

  LocalTable stores() {
    return tables.of(table());
  }

  void edit(UnaryOperator<Source> change) {
    tables.change(
        catalog ->
            Optional.of(
                new CatalogChange.PutTable(
                    table().withSource(change.apply(table().sources().get(0))))),
        ample());
  }

  /** Gives a record its offset, and does not send it, as if it had been rejected. */
  Origin skip(int partition, long time, String key, String value, String... headers) {
    return nextOrigin(partition, record(time, key, value, headers));
  }

  private Origin nextOrigin(int partition, Event event) {
    Lineage lineage = table().sources().get(0).lineage();
    Origin origin =
        new Origin(
            lineage.id(),
            lineage.run(),
            partition,
            offsets.merge(partition, 1L, Long::sum) - 1,
            event.timestamp());
    read.put(
        origin,
        new Event(event.key(), event.value(), event.headers(), event.timestamp(), 2L * partition));
    return origin;
  }

  void read(int partition, Event event) {
    send(nextOrigin(partition, event), ArrivalOrder.IN_ORDER);
  }

  /** Has the table apply a record, and all that follows from it. */
  void apply(int partition, long time, String key, String value, String... headers) {
    read(partition, record(time, key, value, headers));
    stores().settle();
  }

  /** Applies one row of a skipped record, as if the table had refused the others. */
  void applyFirstRow(Origin origin) {
    applyFirstRow(table().sources().get(0), read.get(origin), origin);
  }

  private void applyFirstRow(Source source, Event event, Origin origin) {
    DecodeResult decoded =
        new EventDecoder(table(), source, (unused, part) -> null, clock)
            .decode(event, origin, ArrivalOrder.IN_ORDER);
    stores().send(((DecodeResult.Accepted) decoded).mutations().get(0));
    stores().settle();
  }

  /** Applies the first record of another source of the table. */
  void applyFrom(String other, long time, String value) {
    Source source = table().findSource(other).orElseThrow();
    applyFirstRow(
        source,
        record(time, null, value),
        new Origin(source.lineage().id(), source.lineage().run(), 0, 0, time));
  }

  /** Reads a record that has been applied once more, as after RESUME FROM. */
  void readAgain(Origin origin) {
    send(origin, ArrivalOrder.IN_ORDER);
  }

  /** What the decoder makes of a record, which is not sent. */
  DecodeResult decode(String key, String value) {
    Origin origin = skip(0, clock.millis(), key, value);
    return new EventDecoder(table(), table().sources().get(0), (unused, part) -> null, clock)
        .decode(read.get(origin), origin, ArrivalOrder.IN_ORDER);
  }

  void replay(Origin origin) {
    send(origin.inLogAt(0, 0), ArrivalOrder.REPLAYED);
    stores().settle();
  }

  /** Why the oldest records of the table's partitions wait. */
  List<String> waiting() {
    return stores().rowStores().stream()
        .flatMap(store -> store.progress().reports().values().stream())
        .flatMap(report -> Stream.ofNullable(report.waiting()))
        .map(SourceReport.Waiting::reason)
        .toList();
  }

  private void send(Origin origin, ArrivalOrder arrival) {
    DecodeResult decoded =
        new EventDecoder(table(), table().sources().get(0), (unused, part) -> null, clock)
            .decode(read.get(origin), origin, arrival);
    if (decoded instanceof DecodeResult.NeedsLinks links) {
      stores().send(new SourceMutation.LinkRows(origin, links.recordKey()));
      stores().settle();
      edit(source -> source.with(source.traits().withLinks()));
      send(origin, arrival);
      return;
    }
    if (decoded instanceof DecodeResult.NeedsTraits needs) {
      edit(source -> source.with(needs.traits()));
      send(origin, arrival);
      return;
    }
    assertThat(decoded).isInstanceOf(DecodeResult.Accepted.class);
    stores().sendAll(((DecodeResult.Accepted) decoded).mutations());
  }
}
