package dev.halite.stores.scans;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import dev.halite.config.catalog.Table;
import dev.halite.config.columns.Field;
import dev.halite.config.indexes.Index;
import dev.halite.config.limits.Deadline;
import dev.halite.plan.expressions.Expression;
import dev.halite.plan.expressions.Inputs;
import dev.halite.plan.expressions.ValueReader;
import dev.halite.plan.partition.Access;
import dev.halite.plan.partition.Collector;
import dev.halite.plan.partition.KeyScan;
import dev.halite.plan.partition.PartitionQuery;
import dev.halite.plan.partition.PartitionResult;
import dev.halite.plan.predicates.Condition;
import dev.halite.plan.predicates.Filters;
import dev.halite.stores.cells.Row;
import dev.halite.stores.cells.RowView;
import dev.halite.stores.layout.DeferredRows;
import dev.halite.stores.layout.Keyspace;
import dev.halite.stores.layout.StoredRows;
import dev.halite.stores.layout.Tallies;
import dev.halite.stores.partition.DeadlineWatch;
import dev.halite.stores.sorted.EntryScan;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Runs one query on a table's partition. */
public final class TableQuery {
  private static final int KEYS_A_LOOKUP = 128;

  private final TableSnapshot snapshot;
  private final PartitionQuery query;
  private final Deadline deadline;
  private final RowView view;
  private final StoredRows rows;

  /** The row that compiled expressions read. An index scan fetches it when it is first needed. */
  private @Nullable Row current;

  public TableQuery(TableSnapshot snapshot, PartitionQuery query, Deadline deadline) {
    this.snapshot = snapshot;
    this.query = query;
    this.deadline = deadline;
    view = snapshot.viewAt(query.now(), query.asOf());
    rows = snapshot.rows();
  }

  public PartitionResult run() {
    Access access = query.access();
    if (access instanceof Access.TableScan table) {
      return scanTable(table.scan());
    } else if (access instanceof Access.KeyLookup lookup) {
      return lookUp(lookup.keys(), view::exists);
    } else if (access instanceof Access.TombstoneLookup lookup) {
      return lookUp(lookup.keys(), row -> true);
    } else if (access instanceof Access.Tallies wanted) {
      byte[] key =
          Keyspace.tally(
              Objects.requireNonNullElse(wanted.indexId(), Tallies.ROWS), wanted.partitionKey());
      List<@Nullable Object> tally = Tallies.decode(snapshot.records().get(key)).toRow();
      return new PartitionResult(
          wanted.indexId() == null
              ? List.of(tally)
              : List.of(
                  tally,
                  DeferredRows.in(snapshot.records(), wanted.indexId(), wanted.partitionKey())
                      .toRow()),
          List.of(),
          0);
    } else if (access instanceof Access.SortedScan sorted) {
      return scanIndex(sorted);
    } else if (access instanceof Access.CellScan cells) {
      return scanCells(cells.scan());
    }
    throw new IllegalArgumentException("A table's partition holds no search index.");
  }

  private PartitionResult scanTable(KeyScan scan) {
    Sink sink = sinkOf(this::rowReaderOf);
    if (sink.collector().countsOnly()
        && query.filter().equals(Condition.ALL)
        && query.asOf() == null
        && scan.equals(KeyScan.EVERYTHING)) {
      sink.collector().collectCount(new RowCounter(snapshot, query.now(), deadline).rows());
      return sink.result(0);
    }
    return sink.result(snapshot.visitRows(scan, false, deadline, row -> offer(row, sink)));
  }

  private boolean offer(Row row, Sink sink) {
    current = row;
    return !view.exists(row) || sink.offer();
  }

  private PartitionResult lookUp(List<List<Object>> keys, Predicate<Row> wanted) {
    Sink sink = sinkOf(this::rowReaderOf);
    DeadlineWatch watch = new DeadlineWatch(deadline);
    long found = 0;
    for (List<List<Object>> some : Lists.partition(keys, KEYS_A_LOOKUP)) {
      List<byte[]> rowKeys =
          List.copyOf(Lists.transform(some, snapshot.schema().keyCodec()::encode));
      Iterator<byte @Nullable []> heads =
          snapshot.records().multiGet(List.copyOf(Lists.transform(rowKeys, Keyspace::head)));
      for (byte[] rowKey : rowKeys) {
        watch.beforeRow();
        byte[] head = heads.next();
        if (head != null) {
          found++;
          current = rows.of(() -> rowKey, null, head);
          if (wanted.test(current) && !sink.offer()) {
            return sink.result(found);
          }
        }
      }
    }
    return sink.result(found);
  }

  private PartitionResult scanIndex(Access.SortedScan access) {
    if (query.asOf() != null) {
      throw new IllegalArgumentException("A sorted index gives only its current entries.");
    }
    Table table = snapshot.schema().table();
    Index index = table.findIndex(access.indexId()).orElseThrow();
    // Until every row is in the current era, an entry's expiries may follow an earlier era's rules.
    boolean trusted = snapshot.history().isSettled();
    EntryScan scan =
        new EntryScan(
            table, index, Keyspace.index(index.id()), trusted ? query.now() : Long.MIN_VALUE);
    Sink sink =
        sinkOf(
            field -> {
              ValueReader held = trusted ? scan.readerOf(field) : null;
              if (held != null) {
                return held;
              }
              RowView.FieldReader reader = view.readerOf(field);
              return () -> reader.read(rowOf(scan));
            });
    return sink.result(
        scan.visit(
            snapshot.records(),
            access.scan(),
            deadline,
            () -> {
              current = null;
              return trusted ? sink.offer() : offer(rowOf(scan), sink);
            }));
  }

  private Row rowOf(EntryScan scan) {
    if (current == null) {
      current = rows.read(scan.rowKey());
    }
    return current;
  }

  private PartitionResult scanCells(KeyScan scan) {
    CellVersions versions = new CellVersions(view, query.filter());
    Sink sink =
        sinkOf(
            field ->
                field instanceof Field.OfCell cell
                    ? versions.readerOf(cell.part())
                    : rowReaderOf(field));
    DeadlineWatch watch = new DeadlineWatch(deadline);
    BooleanSupplier offerVersion =
        () -> {
          watch.beforeRow();
          return sink.offer();
        };
    return sink.result(
        snapshot.visitRows(
            scan,
            true,
            deadline,
            row -> {
              current = row;
              return !view.exists(row) || versions.visit(row, offerVersion);
            }));
  }

  private ValueReader rowReaderOf(Field field) {
    RowView.FieldReader reader = view.readerOf(field);
    return () -> reader.read(requireNonNull(current));
  }

  private Sink sinkOf(Function<Field, ValueReader> readers) {
    Inputs inputs = input -> readers.apply(((Expression.Reference) input).field());
    Collector collector = Collector.of(query, inputs, deadline);
    return new Sink(Filters.compile(query.filter(), inputs, collector.budget()), collector);
  }

  private record Sink(BooleanSupplier filter, Collector collector) {
    /** Collects the current row if it meets the filter, and says whether the scan goes on. */
    boolean offer() {
      return !filter.getAsBoolean() || collector.collect();
    }

    PartitionResult result(long rowsRead) {
      return collector.result(rowsRead);
    }
  }
}
