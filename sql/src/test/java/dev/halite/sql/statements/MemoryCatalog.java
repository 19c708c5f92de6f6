package dev.halite.sql.statements;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.halite.config.catalog.Catalog;
import dev.halite.config.catalog.CatalogChange;
import dev.halite.config.catalog.LayoutChange;
import dev.halite.config.catalog.Table;
import dev.halite.config.errors.ErrorCode;
import dev.halite.config.indexes.Index;
import dev.halite.config.limits.Deadline;
import dev.halite.config.sources.BlockingRecord;
import dev.halite.config.sources.Lineage;
import dev.halite.config.sources.Source;
import dev.halite.config.sources.SourceOptions;
import dev.halite.config.values.Binary;
import dev.halite.config.values.Type;
import dev.halite.plan.backend.Definitions;
import dev.halite.plan.backend.InferredTable;
import dev.halite.plan.backend.Sources;
import dev.halite.plan.expressions.Expression;
import dev.halite.plan.mappings.Mapping;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Definitions in memory, and topics that have one partition. An index is built when waited for. */
public final class MemoryCatalog implements Definitions, Sources {
  public static final long END_OFFSET = 77;

  public final List<Reject> rejects = new ArrayList<>();

  /** Applied between the first decision of the next change and its second. */
  public CatalogChange rival;

  public Status status = new Status("RUNNING", 1, 2, 3, 4, null);

  private Catalog catalog = Catalog.EMPTY;

  @Override
  public Catalog current() {
    return catalog;
  }

  @Override
  public Catalog change(Function<Catalog, Optional<CatalogChange>> decision, Deadline deadline) {
    Optional<CatalogChange> change = decision.apply(catalog);
    if (rival != null) {
      catalog = catalog.apply(rival, 0);
      rival = null;
      change = decision.apply(catalog);
    }
    change.ifPresent(decided -> catalog = catalog.apply(decided, 0));
    return catalog;
  }

  @Override
  public void awaitBuilt(Table table, Index index, Deadline deadline) {
    List<Index> built =
        table.indexes().stream()
            .map(
                each ->
                    each.equals(index)
                        ? each.in(each.goal())
                        : index.equals(each.twin()) ? each.swapped() : each)
            .toList();
    catalog = catalog.apply(new CatalogChange.PutTable(table.withIndexes(built)), 0);
  }

  @Override
  public double buildProgress(Table table, Index index, Deadline deadline) {
    return 0.25;
  }

  @Override
  public void awaitChanged(Table table, LayoutChange change, Deadline deadline) {
    catalog = catalog.apply(new CatalogChange.SwapTables(change.originId()), 0);
  }

  @Override
  public double changeProgress(Table table, Deadline deadline) {
    return 0.25;
  }

  @Override
  public Binary encode(Expression expression) {
    return new Binary(expression.toString().getBytes(UTF_8));
  }

  @Override
  public int poolPartitions() {
    return 8;
  }

  @Override
  public int liveNodes() {
    return 3;
  }

  @Override
  public Map<Long, Status> statuses(List<Table> tables, Deadline deadline) {
    return tables.stream()
        .flatMap(table -> table.sources().stream())
        .collect(Collectors.toMap(Source::id, source -> status));
  }

  @Override
  public boolean isHeld(Source source, String obstacle, Deadline deadline) {
    return true;
  }

  @Override
  public Publishing publishing(Table table, Deadline deadline) {
    return new Publishing(0, null);
  }

  /** A paused source's record is that of the reject with the same offset. */
  @Override
  public Optional<RecordBytes> fetch(Source source, BlockingRecord blocker, Deadline deadline) {
    return rejects.stream()
        .filter(reject -> reject.offset() == blocker.offset())
        .findFirst()
        .map(reject -> new RecordBytes(reject.key(), reject.payload()));
  }

  @Override
  public List<Reject> rejects(Table table, int limit, Deadline deadline) {
    return rejects.stream().limit(limit).toList();
  }

  /** The record at each offset was written in that second. */
  @Override
  public Map<Integer, Long> offsetsAt(String topic, Long epochMillis, Deadline deadline) {
    return Map.of(0, epochMillis == null ? END_OFFSET : epochMillis / 1000);
  }

  @Override
  public List<TopicSummary> topics(Predicate<String> visible, Deadline deadline) {
    return Stream.of("ours", "theirs.in")
        .filter(visible)
        .map(name -> new TopicSummary(name, 1, END_OFFSET))
        .toList();
  }

  @Override
  public InferredTable infer(
      Table draft, List<String> declaredKey, SourceOptions options, Deadline deadline) {
    return new InferredTable(
        new TreeMap<>(Map.of("id", Type.BIGINT, "total", Type.decimal(8, 2))),
        List.of(),
        options,
        false,
        List.of());
  }

  @Override
  public Binary encode(Mapping mapping) {
    return new Binary(mapping.toString().getBytes(UTF_8));
  }

  @Override
  public void check(Table table) {
    if ("halite-catalog".equals(table.options().changeTopic())) {
      throw ErrorCode.INVALID_DEFINITION.error("That topic is the cluster's own.");
    }
  }

  @Override
  public void awaitHandled(Table table, Deadline deadline) {}

  @Override
  public void release(Table table, Source source, Release how, Deadline deadline) {}

  @Override
  public void replayRejects(Table table, Source source, Deadline deadline) {}

  @Override
  public void discardRejects(Table table, Source source, Deadline deadline) {}

  @Override
  public Lineage nextRun(Source source, Deadline deadline) {
    return new Lineage(source.lineage().id(), source.lineage().run() + 1, 0, 0);
  }

  @Override
  public Map<Integer, Long> stoppedAt(Source source, Deadline deadline) {
    return Map.of(0, 3L, 1, 4L);
  }

  @Override
  public Map<Integer, OffsetRange> offsetRanges(String topic, Deadline deadline) {
    return Map.of(0, new OffsetRange(0, 1000), 1, new OffsetRange(2, 600));
  }
}
