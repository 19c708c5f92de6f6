package dev.halite.config.catalog;

import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A catalog's tables, with a lookup by id that is built at its first use. Most versions of a
 * catalog are only passed through while its log is read, and never need one.
 */
final class TableList extends AbstractList<Table> {
  private final List<Table> tables;
  private volatile @Nullable Map<Long, List<Table>> users;

  TableList(List<Table> tables) {
    this.tables = List.copyOf(tables);
  }

  /** The tables that have this id among their {@link Table#idsInUse}. */
  List<Table> using(long id) {
    Map<Long, List<Table>> known = users;
    if (known == null) {
      known = new HashMap<>();
      for (Table table : tables) {
        for (long each : table.idsInUse()) {
          known.computeIfAbsent(each, unused -> new ArrayList<>()).add(table);
        }
      }
      users = known;
    }
    return Collections.unmodifiableList(known.getOrDefault(id, List.of()));
  }

  @Override
  public Table get(int position) {
    return tables.get(position);
  }

  @Override
  public int size() {
    return tables.size();
  }
}
