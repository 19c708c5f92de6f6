package dev.halite.documents.search;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.halite.config.indexes.Index;
import dev.halite.config.values.Type;
import dev.halite.documents.designs.Design;
import dev.halite.documents.designs.SearchIndex;
import dev.halite.documents.model.Bookmarks;
import dev.halite.documents.model.Document;
import dev.halite.documents.model.DocumentException;
import dev.halite.documents.model.Json;
import dev.halite.documents.model.Parameters;
import dev.halite.documents.tables.Database;
import dev.halite.documents.tables.DatabaseScope;
import dev.halite.documents.tables.EntryLayouts;
import dev.halite.plan.expressions.Aggregate;
import dev.halite.plan.expressions.Expression;
import dev.halite.plan.expressions.SortKey;
import dev.halite.plan.partition.Access;
import dev.halite.plan.partition.Output;
import dev.halite.plan.partition.PartitionQuery;
import dev.halite.plan.partition.PartitionResult;
import dev.halite.plan.partition.SizeEstimator;
import dev.halite.plan.predicates.Condition;
import dev.halite.plan.predicates.Domain;
import dev.halite.plan.predicates.Range;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.lucene.search.Query;
import org.jspecify.annotations.Nullable;

/** One request to {@code _search}. */
public final class Searcher {
  private static final int DEFAULT_LIMIT = 25;
  private static final int LARGEST_GLOBAL_LIMIT = 200;
  private static final int CANDIDATES_A_PAGE = 20_000;
  private static final long PAGE_BYTES = 8 << 20;

  private final DatabaseScope scope;
  private final Parameters given;
  private final SearchIndex definition;
  private final Query query;
  private final SearchPushdown pushdown;
  private final Expression score;
  private final HitOrder order;
  private final Facets facets;
  private final int limit;
  private final @Nullable List<JsonNode> after;
  private final Index index;

  /** The best hits so far, with the worst of them on top. */
  private final PriorityQueue<Hit> best;

  public Searcher(DatabaseScope scope, Design design, String name, Parameters given) {
    SearchIndex named = design.searches().get(name);
    String text = given.text("q", "query");
    if (named == null) {
      throw DocumentException.notFound(name + " not found.");
    } else if (design.partitioned() != (scope.partition() != null)) {
      throw DocumentException.badRequest(
          design.partitioned()
              ? "`partition` parameter is mandatory for queries to this index."
              : "`partition` not supported on this index");
    } else if (text == null) {
      throw DocumentException.badQuery("Query must include a 'q' or 'query' argument");
    } else if (given.has("group_field") || given.has("highlight_fields")) {
      throw DocumentException.unsupported("group_field and highlight_fields");
    }
    this.scope = scope;
    this.given = given;
    definition = named;
    query = LuceneSyntax.read(text, named.analyzer());
    pushdown = SearchPushdown.of(query);
    score = Relevance.of(query);
    order =
        HitOrder.of(
            given.query().containsKey("sort") ? given.json("sort") : given.body().get("sort"));
    facets = new Facets(scope, given);
    limit = scope.checkedLimit(given.count("limit", Math.min(DEFAULT_LIMIT, scope.maxRows())));
    if (scope.partition() == null && limit > LARGEST_GLOBAL_LIMIT) {
      throw DocumentException.badQuery(
          "Limit is too large, must not exceed " + LARGEST_GLOBAL_LIMIT);
    }
    byte[] position = Bookmarks.positionOf(given.text("bookmark"));
    after = position == null ? null : Json.parse(position).valueStream().toList();
    if (after != null && !order.fits(after)) {
      throw Bookmarks.invalid();
    }
    best = new PriorityQueue<>(Comparator.comparing(Hit::order, order).reversed());
    index = scope.awaitIndex(design.searchIndex(name));
  }

  public ObjectNode run() {
    long total =
        pushdown.exact() && facets.isEmpty() && order.equals(HitOrder.BY_SCORE)
            ? rankInStore()
            : checkCandidates();
    List<Hit> hits = best.stream().sorted(Comparator.comparing(Hit::order, order)).toList();
    List<JsonNode> last = hits.isEmpty() ? after : hits.get(hits.size() - 1).order();
    ObjectNode reply = Json.object().put("total_rows", total);
    reply.put(
        "bookmark",
        last == null ? Bookmarks.START : Bookmarks.of(Json.print(Json.array().addAll(last))));
    reply.set("rows", rowsOf(hits));
    facets.addTo(reply);
    long errors = scope.tally(index).absent();
    return errors == 0 ? reply : reply.put("index_errors", errors);
  }

  /** Collects the best hits as the store ranks them, and returns the number of matches. */
  private long rankInStore() {
    List<SortKey> keys =
        List.of(new SortKey(score, true), new SortKey(scope.reference(Database.ID.field()), false));
    List<@Nullable Object> resume =
        after == null ? null : Arrays.asList(after.get(0).doubleValue(), after.get(1).textValue());
    for (PartitionResult result :
        scope
            .askAll(
                index,
                queryFor(
                    new Output.Rows(
                        List.of(scope.reference(EntryLayouts.FIELDS)), keys, resume, limit)))
            .values()) {
      result.rows().forEach(row -> offer(hitOf(row.get(1), row.get(0), row.get(2))));
    }
    Output count =
        new Output.Groups(
            List.of(), List.of(new Aggregate(Aggregate.Kind.COUNT, null, false, Type.BIGINT)));
    return scope.askAll(index, queryFor(count)).values().stream()
        .flatMap(result -> result.rows().stream())
        .mapToLong(row -> (Long) requireNonNull(row.get(0)))
        .sum();
  }

  /** Tests every candidate on this node, collects the best, and returns the number of matches. */
  private long checkCandidates() {
    long total = 0;
    Output.Rows firstPage = candidatesAfter(null);
    Map<Integer, PartitionResult> pages = scope.askAll(index, queryFor(firstPage));
    while (!pages.isEmpty()) {
      Map<Integer, PartitionQuery> more = new HashMap<>();
      for (Map.Entry<Integer, PartitionResult> page : pages.entrySet()) {
        List<List<@Nullable Object>> rows = page.getValue().rows();
        total += rows.stream().filter(this::check).count();
        if (firstPage.isFilledBy(rows.size(), SizeEstimator.ofRows(rows))) {
          more.put(
              page.getKey(), queryFor(candidatesAfter(rows.get(rows.size() - 1).subList(0, 1))));
        }
      }
      pages = scope.ask(index, more);
    }
    return total;
  }

  private boolean check(List<@Nullable Object> candidate) {
    scope.deadline().check();
    Hit hit = hitOf(candidate.get(0), candidate.get(1), candidate.get(2));
    boolean matches =
        facets.admits(hit.fields())
            && (pushdown.exact() || hit.fields().matches(query, definition.analyzer()));
    if (matches) {
      facets.count(hit.fields());
      offer(hit);
    }
    return matches;
  }

  private Output.Rows candidatesAfter(@Nullable List<@Nullable Object> id) {
    List<SortKey> byId = List.of(new SortKey(scope.reference(Database.ID.field()), false));
    return new Output.Rows(
        List.of(score, scope.reference(EntryLayouts.FIELDS)),
        byId,
        id,
        CANDIDATES_A_PAGE,
        0,
        PAGE_BYTES);
  }

  private PartitionQuery queryFor(Output output) {
    String partition = scope.partition();
    Condition inScope =
        partition == null
            ? Condition.ALL
            : new Condition.Within(
                scope.reference(Database.PARTITION.field()), Domain.of(Range.point(partition)));
    return scope.query(
        Access.Search.EVERYTHING,
        new Condition.AllOf(List.of(inScope, pushdown.condition())),
        output);
  }

  private Hit hitOf(@Nullable Object id, @Nullable Object relevance, @Nullable Object fields) {
    return order.hitOf(
        String.valueOf(id),
        (Double) requireNonNull(relevance),
        IndexedFields.parse(String.valueOf(fields)));
  }

  private void offer(Hit hit) {
    if (after == null || order.compare(hit.order(), after) > 0) {
      best.add(hit);
      if (best.size() > limit) {
        best.remove();
      }
    }
  }

  private ArrayNode rowsOf(List<Hit> hits) {
    boolean withDocuments = given.flag("include_docs", false);
    Map<String, Document> documents =
        withDocuments ? scope.lookUp(hits.stream().map(Hit::id).toList()) : Map.of();
    JsonNode listed = given.json("include_fields");
    Set<String> wanted =
        listed == null
            ? null
            : listed.valueStream().map(JsonNode::asText).collect(Collectors.toSet());
    ArrayNode rows = Json.array();
    for (Hit hit : hits) {
      ObjectNode row = Json.object().put("id", hit.id());
      row.putArray("order").addAll(hit.order());
      row.set("fields", hit.fields().stored(field -> wanted == null || wanted.contains(field)));
      if (withDocuments) {
        Document document = documents.get(hit.id());
        row.set(
            "doc",
            document == null || document.isDeleted()
                ? NullNode.instance
                : Json.raw(document.text()));
      }
      rows.add(scope.forReply(row.toString()));
    }
    return rows;
  }
}
