package dev.halite.serdes.events;

import com.google.common.collect.Lists;
import dev.halite.config.catalog.Table;
import dev.halite.config.columns.Field;
import dev.halite.plan.mutations.ArrivalOrder;
import dev.halite.plan.mutations.Mutation;
import dev.halite.plan.mutations.Origin;
import dev.halite.plan.mutations.SourceMutation;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Collects the puts of one record's rows. Rows with the same key, timestamp and version become one
 * put, in which the later row wins. They share an origin, so the table could not order them when
 * the record is replayed or overtaken.
 */
final class RecordPuts {
  /** The rows that make one put. */
  private record Group(@Nullable Object version, List<Mutation.Put> puts) {}

  private final @Nullable Field versionColumn;
  private final List<Group> groups = new ArrayList<>();
  private final Map<List<Object>, Group> lastByKey = new HashMap<>();

  RecordPuts(Table table) {
    versionColumn = table.options().versionColumn();
  }

  void add(Mutation.Put put) {
    Object version = versionOf(put);
    Group group = lastByKey.get(put.key());
    if (group == null
        || !group.puts().get(0).stamp().equals(put.stamp())
        || !Objects.equals(group.version(), version)) {
      group = new Group(version, new ArrayList<>(1));
      groups.add(group);
      lastByKey.put(put.key(), group);
    } else if (put.mode() == Mutation.Mode.REPLACE) {
      group.puts().clear();
    }
    group.puts().add(put);
  }

  List<Mutation> toWrites(Origin origin, ArrivalOrder arrival) {
    return groups.stream()
        .<Mutation>map(group -> new SourceMutation.RowWrite(origin, arrival, merge(group.puts())))
        .toList();
  }

  private @Nullable Object versionOf(Mutation.Put put) {
    Object version = null;
    for (Mutation.Cell cell : put.cells()) {
      version = cell.field().equals(versionColumn) ? cell.value() : version;
    }
    return version;
  }

  private static Mutation.Put merge(List<Mutation.Put> puts) {
    if (puts.size() == 1) {
      return puts.get(0);
    }
    List<Mutation.Cell> cells = new ArrayList<>();
    Set<Field> written = new HashSet<>();
    for (Mutation.Put put : Lists.reverse(puts)) {
      for (Mutation.Cell cell : Lists.reverse(put.cells())) {
        boolean cleared =
            cell.field() instanceof Field.Qualified qualified
                && written.contains(new Field.WholeFamily(qualified.familyId()));
        if (!cleared && written.add(cell.field())) {
          cells.add(cell);
        }
      }
    }
    Collections.reverse(cells);
    return puts.get(0).withCells(cells);
  }
}
