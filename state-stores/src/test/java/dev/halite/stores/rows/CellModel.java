package dev.halite.stores.rows;

import dev.halite.config.catalog.Table;
import dev.halite.config.catalog.TableOptions;
import dev.halite.config.columns.Family;
import dev.halite.config.columns.Field;
import dev.halite.plan.mutations.Mutation;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The rules for cells, stated plainly: one row, in maps, from which whatever expires is removed at
 * once. A cell is named {@code /family/name/}, so that a tombstone's scope is a prefix.
 */
final class CellModel {
  private static final String KEY_ALONE = "/0/key/";

  private final Map<String, TreeMap<Long, Object>> cells = new HashMap<>();
  private final Map<String, Mask> masks = new HashMap<>();
  private Long deletedRevision;

  private record Mask(long through, long madeAt) {}

  CellModel copy() {
    CellModel copy = new CellModel();
    cells.forEach((name, versions) -> copy.cells.put(name, new TreeMap<>(versions)));
    copy.masks.putAll(masks);
    copy.deletedRevision = deletedRevision;
    return copy;
  }

  boolean existsAsOf(long time) {
    return cells.values().stream().anyMatch(versions -> versions.floorKey(time) != null);
  }

  boolean exists() {
    return !cells.isEmpty();
  }

  NavigableMap<Long, Object> versions(Field field) {
    return cells.getOrDefault(nameOf(field), new TreeMap<>());
  }

  Object value(Field field, long asOf) {
    Map.Entry<Long, Object> version = versions(field).floorEntry(asOf);
    return version == null ? null : version.getValue();
  }

  Object value(Field field) {
    return value(field, Long.MAX_VALUE);
  }

  /** Says whether the row counts as affected. */
  boolean write(
      Table table,
      List<Mutation.Cell> written,
      Mutation.Mode mode,
      Mutation.Stamp stamp,
      long now) {
    Map<String, Object> values = new HashMap<>();
    written.forEach(cell -> values.put(nameOf(cell.field()), cell.value()));
    if ((mode == Mutation.Mode.IF_ABSENT && exists())
        || isStale((Long) values.get(nameOf(Fixtures.REVISION)))) {
      return false;
    }
    if (mode == Mutation.Mode.REPLACE) {
      erase("/", stamp, -1, now, name -> values.get(name) != null);
    }
    for (Mutation.Cell cell : written) {
      if (cell.value() == null) {
        erase(nameOf(cell.field()), stamp, -1, now, name -> false);
      } else {
        put(table, nameOf(cell.field()), cell.value(), stamp);
      }
    }
    if (written.stream().allMatch(cell -> cell.value() == null)) {
      put(table, KEY_ALONE, true, stamp);
    }
    expire(table, now);
    return true;
  }

  boolean delete(Table table, Mutation.Delete delete, long now) {
    boolean existed = exists();
    if (isStale((Long) delete.version())) {
      return false;
    }
    if (delete.targets().isEmpty()) {
      deletedRevision = delete.version() != null ? (Long) delete.version() : revision();
      erase("/", delete.stamp(), 0, now, name -> false);
    }
    delete.targets().forEach(field -> erase(nameOf(field), delete.stamp(), 0, now, name -> false));
    expire(table, now);
    return existed;
  }

  void expire(Table table, long now) {
    TableOptions options = table.options();
    cells.forEach(
        (name, versions) -> {
          Long ttl = familyOf(table, name).map(Family::ttlMillis).orElse(null);
          ttl = ttl == null && options.ttlColumn() == null ? options.ttlMillis() : ttl;
          if (ttl != null) {
            versions.headMap(now - ttl, true).clear();
          }
          while (versions.size() > versionsKept(table, name)) {
            versions.pollFirstEntry();
          }
        });
    cells.values().removeIf(Map::isEmpty);
    if (options.ttlColumn() != null
        && value(options.ttlColumn()) instanceof Long time
        && time + options.ttlMillis() <= now) {
      cells.clear();
    }
    masks.values().removeIf(mask -> mask.madeAt() + options.tombstoneTtlMillis() <= now);
    deletedRevision = masks.containsKey("/") ? deletedRevision : null;
  }

  private Long revision() {
    return Stream.of((Long) value(Fixtures.REVISION), deletedRevision)
        .filter(Objects::nonNull)
        .max(Long::compare)
        .orElse(null);
  }

  private boolean isStale(Long offered) {
    return offered != null && revision() != null && offered < revision();
  }

  private void put(Table table, String name, Object value, Mutation.Stamp stamp) {
    long floor =
        masks.entrySet().stream()
            .filter(mask -> name.startsWith(mask.getKey()))
            .mapToLong(mask -> mask.getValue().through())
            .max()
            .orElse(0);
    TreeMap<Long, Object> versions = cells.computeIfAbsent(name, same -> new TreeMap<>());
    long time = stamp.millis();
    if (!stamp.explicit()) {
      long newest = versions.isEmpty() ? 0 : versions.lastKey();
      time = Math.max(Math.max(time, floor + 1), newest + (versionsKept(table, name) > 1 ? 1 : 0));
    }
    if (time > floor) {
      versions.put(time, value);
    }
  }

  private void erase(
      String scope, Mutation.Stamp stamp, int maskOffset, long now, Predicate<String> spared) {
    List<String> names = cells.keySet().stream().filter(name -> name.startsWith(scope)).toList();
    long newest =
        names.stream()
            .flatMap(name -> cells.get(name).keySet().stream())
            .max(Long::compare)
            .orElse(0L);
    long time = stamp.explicit() ? stamp.millis() : Math.max(stamp.millis(), newest);
    names.stream()
        .filter(spared.negate())
        .forEach(name -> cells.get(name).headMap(time, true).clear());
    long through = time + maskOffset;
    masks
        .entrySet()
        .removeIf(mask -> mask.getKey().startsWith(scope) && mask.getValue().through() <= through);
    masks.merge(scope, new Mask(through, now), (old, added) -> new Mask(old.through(), now));
  }

  private static int versionsKept(Table table, String name) {
    return familyOf(table, name).map(Family::versions).orElse(table.options().versions());
  }

  private static Optional<Family> familyOf(Table table, String name) {
    return table.families().stream()
        .filter(family -> name.startsWith("/" + family.id() + "/"))
        .findAny();
  }

  private static String nameOf(Field field) {
    if (field instanceof Field.Qualified qualified) {
      return "/" + qualified.familyId() + "/" + qualified.qualifier() + "/";
    }
    return field instanceof Field.WholeFamily whole
        ? "/" + whole.familyId() + "/"
        : "/0/" + ((Field.Declared) field).columnId() + "/";
  }
}
