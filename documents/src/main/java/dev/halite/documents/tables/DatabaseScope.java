package dev.halite.documents.tables;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Lists;
import dev.halite.config.catalog.Table;
import dev.halite.config.columns.Field;
import dev.halite.config.errors.ErrorCode;
import dev.halite.config.indexes.Index;
import dev.halite.config.keys.Placement;
import dev.halite.config.limits.Deadline;
import dev.halite.config.values.JsonText;
import dev.halite.documents.model.Document;
import dev.halite.documents.model.DocumentException;
import dev.halite.documents.model.Ids;
import dev.halite.documents.model.Json;
import dev.halite.plan.backend.Backend;
import dev.halite.plan.backend.ConsistentReader;
import dev.halite.plan.expressions.Expression;
import dev.halite.plan.partition.Access;
import dev.halite.plan.partition.Output;
import dev.halite.plan.partition.PartitionQuery;
import dev.halite.plan.partition.PartitionResult;
import dev.halite.plan.predicates.Condition;
import dev.halite.plan.rules.Deferrals;
import dev.halite.plan.rules.Tally;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongConsumer;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One request's reads of a database, within one partition key or across all of them. For one
 * thread.
 */
public final class DatabaseScope {
  private static final int KEYS_A_LOOKUP = 1000;

  private final Backend backend;
  private final Database database;
  private final @Nullable String partition;
  private final Limits limits;
  private final DeferralWait deferrals;
  private final Map<Long, Tally> indexTallies = new HashMap<>();
  private final Map<Long, ConsistentReader> readers = new HashMap<>();
  private long replyBytes;

  /**
   * The limits of one request.
   *
   * @param maxBytes the limit for the reply, and for each result of a partition
   * @param reserve claims memory from the node, or throws
   */
  public record Limits(Deadline deadline, int maxRows, long maxBytes, LongConsumer reserve) {}

  public DatabaseScope(
      Backend backend,
      DeferralWait deferrals,
      Database database,
      @Nullable String partition,
      Limits limits) {
    this.backend = backend;
    this.deferrals = deferrals;
    this.database = database;
    this.partition = partition;
    this.limits = limits;
  }

  public Database database() {
    return database;
  }

  /** Null if the scope is global. */
  public @Nullable String partition() {
    return partition;
  }

  public Deadline deadline() {
    return limits.deadline();
  }

  public int maxRows() {
    return limits.maxRows();
  }

  /** Returns the limit, or throws if it is above {@link #maxRows}. */
  public int checkedLimit(int limit) {
    if (limit > maxRows()) {
      throw DocumentException.badQuery("Limit is too large, must not exceed " + maxRows());
    }
    return limit;
  }

  /** Claims memory for JSON text, and returns the text as a node of the reply. */
  public JsonNode forReply(String json) {
    claimForReply(json.length());
    return Json.raw(json);
  }

  /** Claims memory for more characters of the reply, which is built whole. */
  public void claimForReply(int characters) {
    // The text, the tree around it and the bytes that are sent.
    long bytes = 3L * characters + 64;
    replyBytes += bytes;
    if (replyBytes > limits.maxBytes()) {
      throw ErrorCode.LIMIT_EXCEEDED.error(
          "The reply would take more than the %d bytes of query.max.bytes. Read it in pages, with"
              + " limit.",
          limits.maxBytes());
    }
    limits.reserve().accept(bytes);
  }

  /** Returns an index once it is backfilled and no document in scope is deferred. */
  public Index awaitIndex(String name) {
    Index index = database.index(name);
    if (index.state() == Index.State.BUILDING) {
      backend.definitions().awaitBuilt(database.table(), index, deadline());
    }
    deferrals.await(this, index, () -> readDeferrals(index));
    return index;
  }

  /** The documents in scope with these ids, deleted ones included. */
  public Map<String, Document> lookUp(Collection<String> ids) {
    return lookUp(ids, /* withBodies= */ true);
  }

  /** As {@link #lookUp(Collection)} but with empty bodies, so that large ones take no memory. */
  public Map<String, Document> lookUpRevisions(Collection<String> ids) {
    return lookUp(ids, /* withBodies= */ false);
  }

  private Map<String, Document> lookUp(Collection<String> ids, boolean withBodies) {
    Map<String, Document> found = new HashMap<>();
    List<List<Object>> keys = new ArrayList<>(ids.size());
    for (String id : ids) {
      if (partition == null && Ids.isDesign(id)) {
        database.findDesign(id).ifPresent(design -> found.put(id, Document.of(design)));
      } else if (partition == null || partition.equals(Ids.partitionOf(id))) {
        keys.add(database.keyOf(id));
      }
    }
    List<Field> fields =
        List.of(
            Database.ID.field(),
            Database.REVISION.field(),
            Database.DELETED_REVISION,
            Database.BODY.field());
    Output output =
        rows(withBodies ? fields : fields.subList(0, 3), Integer.MAX_VALUE, Long.MAX_VALUE);
    ToIntFunction<List<Object>> router = database.table().router();
    for (List<List<Object>> some : Lists.partition(keys, KEYS_A_LOOKUP)) {
      Map<Integer, PartitionQuery> queries = new HashMap<>();
      some.stream()
          .collect(Collectors.groupingBy(router::applyAsInt))
          .forEach(
              (owner, share) ->
                  queries.put(
                      owner, query(new Access.TombstoneLookup(share), Condition.ALL, output)));
      for (PartitionResult result : ask(null, queries).values()) {
        result.rows().forEach(row -> addFound(row, found));
      }
    }
    return found;
  }

  /** The counts of an index with code or, given null, of all but the design documents. */
  public Tally tally(@Nullable Index index) {
    Tally known = index == null ? null : indexTallies.get(index.id());
    return known != null ? known : sumOf(askTallies(index));
  }

  /** Also caches the index's tally, which is in the same answer, to save the query a call. */
  private Deferrals readDeferrals(Index index) {
    Collection<PartitionResult> results = askTallies(index);
    indexTallies.put(index.id(), sumOf(results));
    return results.stream()
        .map(result -> Deferrals.of(result.rows().get(1)))
        .reduce(Deferrals.NONE, Deferrals::plus);
  }

  private Collection<PartitionResult> askTallies(@Nullable Index index) {
    Access access = new Access.Tallies(index == null ? null : index.id(), partition);
    return askAll(null, query(access, Condition.ALL, rows(List.of(), 1, Long.MAX_VALUE))).values();
  }

  private static Tally sumOf(Collection<PartitionResult> results) {
    return results.stream()
        .map(result -> Tally.of(result.rows().get(0)))
        .reduce(Tally.NONE, Tally::plus);
  }

  public PartitionQuery query(Access access, Condition filter, Output output) {
    // Nothing in a document database expires, so the query's time does not matter.
    return new PartitionQuery(access, filter, output, 0, null, List.of(), limits.maxBytes());
  }

  /** The partitions in scope: those of a search index or, given null, those of the table. */
  List<Integer> partitionsOf(@Nullable Index index) {
    Table table = database.table();
    Placement placement = index == null ? table.placement() : table.placementOf(index);
    return partition == null
        ? IntStream.range(0, placement.partitions()).boxed().toList()
        : List.of(placement.partitionOf(field -> partition));
  }

  /** Sends one query to all of {@link #partitionsOf}. */
  public Map<Integer, PartitionResult> askAll(@Nullable Index index, PartitionQuery query) {
    Map<Integer, PartitionQuery> queries = new HashMap<>();
    partitionsOf(index).forEach(owner -> queries.put(owner, query));
    return ask(index, queries);
  }

  public Map<Integer, PartitionResult> ask(
      @Nullable Index index, Map<Integer, PartitionQuery> queries) {
    Deadline step = deadline().nextStep();
    if (index == null || !index.isRepartitioned()) {
      return backend.partitions().query(database.table(), index, queries, false, step).results();
    }
    ConsistentReader reader =
        readers.computeIfAbsent(
            index.id(),
            id -> new ConsistentReader(backend.partitions(), database.table(), index, false));
    try {
      return reader.query(queries, step).results();
    } catch (ConsistentReader.CutExpiredException expired) {
      throw reader.unavailable();
    }
  }

  public Expression.Reference reference(Field field) {
    return new Expression.Reference(field, database.table().typeOf(field));
  }

  Output.Rows rows(List<Field> fields, int limit, long enoughBytes) {
    return new Output.Rows(
        fields.stream().<Expression>map(this::reference).toList(),
        List.of(),
        null,
        limit,
        0,
        enoughBytes);
  }

  private static void addFound(List<@Nullable Object> row, Map<String, Document> found) {
    String id = String.valueOf(row.get(0));
    if (row.get(1) instanceof String revision) {
      String body = row.size() > 3 && row.get(3) instanceof JsonText json ? json.text() : "{}";
      found.put(id, new Document(id, revision, body));
    } else if (row.get(2) instanceof String revision) {
      found.put(id, new Document(id, revision, null));
    }
  }
}
