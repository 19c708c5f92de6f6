package dev.halite.config.catalog;

import dev.halite.config.sources.Source;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The pools that sources have left while keeping their positions. A source's new reader needs this
 * to find the old one, and to wait for it.
 *
 * @param bySource for each source that has moved, its departures, the earliest first
 */
public record SourceMoves(Map<Long, List<Departure>> bySource) {
  static final SourceMoves NONE = new SourceMoves(Map.of());

  /**
   * Where a source is read.
   *
   * @param pool the id of its table's pool or, in a pool of its own, the source's id
   * @param shards 0 in a pool of its own
   */
  public record Place(long pool, int shards) {
    public static Place of(Table table, Source source) {
      return table
          .tenancyOf(table.id())
          .filter(tenancy -> !source.options().ownPool())
          .map(tenancy -> new Place(tenancy.pool(), tenancy.shards()))
          .orElseGet(() -> new Place(source.id(), 0));
    }

    public boolean isShared() {
      return shards > 0;
    }
  }

  /** A place, and the first version of the catalog that has a source elsewhere. */
  public record Departure(Place from, long version) {}

  public List<Departure> of(long sourceId) {
    return bySource.getOrDefault(sourceId, List.of());
  }

  /** The version of the catalog that last moved a source, or 0. */
  public long lastMoveOf(long sourceId) {
    List<Departure> all = of(sourceId);
    return all.isEmpty() ? 0 : all.get(all.size() - 1).version();
  }

  /** The moves once a change has turned one list of tables into another, at a version. */
  SourceMoves after(List<Table> before, List<Table> tables, long version) {
    Map<Long, Place> places = placesIn(changed(tables, before));
    Map<Long, List<Departure>> next = new HashMap<>(bySource);
    placesIn(changed(before, tables))
        .forEach(
            (source, from) -> {
              Place to = places.get(source);
              if (to == null) {
                next.remove(source);
              } else if (!to.equals(from)) {
                Stream<Departure> earlier =
                    of(source).stream().filter(each -> !each.from().equals(from));
                next.put(
                    source,
                    Stream.concat(earlier, Stream.of(new Departure(from, version))).toList());
              }
            });
    return new SourceMoves(Map.copyOf(next));
  }

  /** Leaves out the tables at both ends that two lists share, which is nearly all of them. */
  @SuppressWarnings("ReferenceEquality") // A change keeps the other tables' instances.
  private static List<Table> changed(List<Table> tables, List<Table> others) {
    int common = Math.min(tables.size(), others.size());
    int head = 0;
    while (head < common && tables.get(head) == others.get(head)) {
      head++;
    }
    int tail = 0;
    while (head + tail < common
        && tables.get(tables.size() - 1 - tail) == others.get(others.size() - 1 - tail)) {
      tail++;
    }
    return tables.subList(head, tables.size() - tail);
  }

  private static Map<Long, Place> placesIn(List<Table> tables) {
    Map<Long, Place> places = new HashMap<>();
    for (Table table : tables) {
      table.sources().forEach(source -> places.putIfAbsent(source.id(), Place.of(table, source)));
    }
    return places;
  }
}
