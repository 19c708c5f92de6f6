package dev.halite.stores.local;

import static dev.halite.stores.Deadlines.ample;

import dev.halite.config.catalog.Table;
import dev.halite.config.columns.Field;
import dev.halite.config.indexes.Index;
import dev.halite.config.indexes.IndexLayout;
import dev.halite.config.limits.Deadline;
import dev.halite.plan.mutations.Mutation;
import dev.halite.plan.mutations.MutationBatch;
import dev.halite.plan.mutations.Origin;
import dev.halite.plan.mutations.SourceMutation;
import dev.halite.plan.mutations.WriteOutcome;
import dev.halite.plan.rules.TableRules;
import dev.halite.serdes.mutations.MutationBatcher;
import dev.halite.serdes.mutations.MutationCodec;
import dev.halite.serdes.mutations.RecordLimits;
import dev.halite.stores.moves.MoveNotes;
import dev.halite.stores.partition.IndexStore;
import dev.halite.stores.partition.PartitionStore;
import dev.halite.stores.partition.TableStore;
import dev.halite.stores.rocks.StoreLocation;
import dev.halite.stores.rocks.StoreResources;
import dev.halite.stores.rows.RowStore;
import dev.halite.stores.search.SearchStore;
import dev.halite.stores.sorted.SortedIndexStore;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The stores of a table and its indexes, driven as their tasks would be, but on one thread. */
final class LocalTable implements TableStore.Effects {
  private static final long FAMILY_MAX_BYTES = 4 << 20;

  private final Path folder;
  private final StoreResources resources;
  private final Clock clock;
  private final List<LoggedStore<TableStore>> rows;
  private final Map<Long, List<LoggedStore<IndexStore>>> indexes = new HashMap<>();
  private final List<Queue<byte[]>> unread = new ArrayList<>();
  private final MutationBatcher batcher;
  private final LongFunction<LocalTable> others;
  private Table table;
  private final List<MoveNotes> moves = new ArrayList<>();
  private final Map<Integer, Queue<Runnable>> inTransit = new HashMap<>();
  private long mutationOffset;

  /** The partition whose store is at work. */
  private int working;

  /** The records of sources that the table has refused, in order. */
  final List<Refused> refused = new ArrayList<>();

  /** The key and the columns, or null, of each record for the change topic. */
  final List<List<Object>> published = new ArrayList<>();

  /** While set, {@link #settle} leaves the logs of indexes unread. */
  boolean indexesLag;

  record Refused(Origin origin, String reason, boolean held) {}

  LocalTable(
      Table table,
      Path folder,
      StoreResources resources,
      Clock clock,
      LongFunction<LocalTable> others) {
    this.others = others;
    this.table = table;
    this.folder = folder;
    this.resources = resources;
    this.clock = clock;
    this.rows = open(table.id(), table.partitions(), (path, partition) -> openRows(path));
    for (LoggedStore<TableStore> partition : rows) {
      unread.add(new ArrayDeque<>());
      moves.add(new MoveNotes(moves.size(), partition::committedOffset, this::entry));
    }
    batcher =
        new MutationBatcher(
            table,
            (partition, body) -> unread.get(partition).add(MutationCodec.encode(0, null, body)));
  }

  private TableStore openRows(Path path) {
    return RowStore.open(
        StoreLocation.of(path),
        resources,
        clock,
        new RecordLimits(RecordLimits.MOST_RECORD_BYTES, FAMILY_MAX_BYTES),
        TableRules.Provider.NONE);
  }

  private IndexStore openIndex(Path path, Table table, Index index) {
    return index.layout() instanceof IndexLayout.Search
        ? SearchStore.open(StoreLocation.of(path), resources, clock, table, index)
        : SortedIndexStore.open(StoreLocation.of(path), resources, table, index);
  }

  private <S extends PartitionStore> List<LoggedStore<S>> open(
      long id, int partitions, BiFunction<Path, Integer, S> opener) {
    return IntStream.range(0, partitions)
        .mapToObj(
            partition ->
                new LoggedStore<S>(
                    folder.resolve(id + "-" + partition), path -> opener.apply(path, partition)))
        .toList();
  }

  /** Works by a new definition, and fills its new indexes. */
  void adopt(Table table) {
    this.table = table;
    List<Index> wanted = table.storedIndexes().stream().filter(Index::hasTopic).toList();
    for (Index index : wanted) {
      indexes.computeIfAbsent(
          index.id(),
          id ->
              open(
                  id,
                  index.layout().partitions(),
                  (path, partition) -> openIndex(path, table, index)));
    }
    rows.forEach(partition -> partition.store().adopt(table));
    settle();
    for (long id : List.copyOf(indexes.keySet())) {
      if (wanted.stream().noneMatch(index -> index.id() == id)) {
        indexes.remove(id).forEach(LoggedStore::delete);
      }
    }
  }

  void apply(int partition, MutationBatch batch) {
    working = partition;
    rows.get(partition).store().apply(mutationOffset++, batch, this);
  }

  /** Appends a mutation to the input of its partitions, which have yet to read it. */
  void send(Mutation mutation) {
    sendAll(List.of(mutation));
  }

  void sendAll(List<Mutation> mutations) {
    batcher.addAll(mutations);
    batcher.flush();
  }

  /** Has a partition read one batch of its input, and says whether there was one. */
  boolean step(int partition) {
    byte[] batch = unread.get(partition).poll();
    if (batch != null) {
      apply(partition, MutationCodec.decode(batch));
    }
    return batch != null;
  }

  /** Has a partition take the shortest step of its housekeeping, and commit. */
  void commit(int partition) {
    maintainAndCommit(partition, Deadline.after(Duration.ZERO));
  }

  private boolean maintainAndCommit(int partition, Deadline deadline) {
    working = partition;
    LoggedStore<TableStore> logged = rows.get(partition);
    boolean more = logged.store().maintain(this, deadline);
    moves.get(partition).mark();
    logged.store().drainLog(logged::append);
    logged.commit();
    return more;
  }

  /** Reads all input, commits, and does all housekeeping that is due. */
  void settle() {
    boolean more;
    do {
      more = false;
      for (int partition = 0; partition < rows.size(); partition++) {
        while (step(partition)) {
          more = true;
        }
      }
      for (int partition = 0; partition < rows.size(); partition++) {
        more |= maintainAndCommit(partition, ample()) && !table.isSealed();
      }
      for (LoggedStore<IndexStore> partition :
          indexesLag ? List.<LoggedStore<IndexStore>>of() : indexStores().toList()) {
        partition.catchUp();
        partition.commit();
        more |= partition.store().maintain(key -> partition.append(key, null), ample());
        partition.catchUp();
        partition.commit();
      }
    } while (more || unread.stream().anyMatch(input -> !input.isEmpty()));
  }

  List<TableStore> rowStores() {
    return rows.stream().map(LoggedStore::store).toList();
  }

  /** The stores that hold an index or, given null, the rows. */
  List<? extends PartitionStore> storesOf(Index index) {
    return index == null || !index.isRepartitioned()
        ? rowStores()
        : indexes.get(index.id()).stream().map(LoggedStore::store).toList();
  }

  Stream<LoggedStore<?>> allStores() {
    return Stream.concat(rows.stream(), indexStores());
  }

  Stream<LoggedStore<IndexStore>> indexStores() {
    return indexes.values().stream().flatMap(List::stream);
  }

  @Override
  public void entry(long indexId, int partition, byte[] key, byte[] value) {
    indexes.get(indexId).get(partition).append(key, value);
  }

  @Override
  public void moving(Index index, int partition, byte[] key, byte[] before) {
    moves.get(working).moving(index, partition, key, before);
  }

  @Override
  public void changed(List<Object> key, Function<Field, Object> row) {
    published.add(
        Arrays.asList(
            key,
            row == null
                ? null
                : table.columns().stream().map(column -> row.apply(column.field())).toList()));
  }

  /** Every write here asks for its outcome, which holds its refusals. */
  @Override
  public void refused(Mutation mutation, WriteOutcome.Refusal refusal) {}

  @Override
  public void forward(SourceMutation mutation) {
    send(mutation);
  }

  @Override
  public void transfer(Table origin, String requestId, Mutation mutation) {
    LocalTable target = others.apply(origin.change().targetId());
    MutationBatch.Request request =
        requestId == null ? null : MutationBatch.Request.redirecting(requestId);
    MutationBatcher sender =
        new MutationBatcher(
            target.table,
            (partition, body) -> {
              Runnable delivery =
                  () -> target.unread.get(partition).add(MutationCodec.encode(0, request, body));
              inTransit.computeIfAbsent(working, unused -> new ArrayDeque<>()).add(delivery);
            });
    sender.add(mutation);
    sender.flush();
  }

  /**
   * Delivers what one partition has sent to the shadow or the successor. Partitions keep no common
   * order.
   */
  void deliver(int partition) {
    Objects.requireNonNullElse(inTransit.remove(partition), List.<Runnable>of())
        .forEach(Runnable::run);
  }

  @Override
  public long reject(Origin origin, Mutation.Write write, String reason, boolean held) {
    refused.add(new Refused(origin, reason, held));
    return 1;
  }
}
