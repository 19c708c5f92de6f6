package dev.halite.documents.find;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.base.Stopwatch;
import com.google.common.collect.Iterators;
import dev.halite.config.limits.Budget;
import dev.halite.config.values.Binary;
import dev.halite.documents.designs.Designs;
import dev.halite.documents.model.Bookmarks;
import dev.halite.documents.model.Document;
import dev.halite.documents.model.Json;
import dev.halite.documents.selectors.SelectorPath;
import dev.halite.documents.tables.DatabaseScope;
import dev.halite.documents.tables.DocumentScan;
import dev.halite.plan.predicates.Range;
import java.util.Iterator;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One request to {@code _find} or {@code _explain}. */
public final class Finder {
  private static final int SMALLEST_PAGE = 8;

  private final DatabaseScope scope;
  private final FindQuery query;
  private final FindPlan plan;

  /** A document that may match, and its position in the scan. */
  private record Candidate(Document document, byte[] position) {}

  public Finder(DatabaseScope scope, Designs designs, JsonNode body) {
    this.scope = scope;
    query = FindQuery.of(body, scope);
    plan =
        FindPlan.of(
            query, NamedIndex.allOf(designs.of(scope.database())), scope.partition() != null);
  }

  public ObjectNode find() {
    Stopwatch stopwatch = Stopwatch.createStarted();
    ArrayNode documents = Json.array();
    byte[] last = Bookmarks.positionOf(query.bookmark());
    Iterator<Candidate> candidates = candidatesAfter(last);
    int skip = query.skip();
    long examined = 0;
    Budget budget = Budget.of(scope.deadline());
    for (; documents.size() < query.limit() && candidates.hasNext(); examined++) {
      scope.deadline().check();
      Candidate candidate = candidates.next();
      String text = candidate.document().text();
      JsonNode document = Json.parse(text);
      if (query.selector().matches(document, budget) && skip-- <= 0) {
        documents.add(scope.forReply(query.fields().isEmpty() ? text : projected(document)));
        last = candidate.position();
      }
    }
    ObjectNode reply = Json.object().set("docs", documents);
    reply.put("bookmark", last == null ? Bookmarks.START : Bookmarks.of(last));
    if (query.executionStats()) {
      reply
          .putObject("execution_stats")
          .put("total_keys_examined", examined)
          .put("total_docs_examined", examined)
          .put("total_quorum_docs_examined", 0)
          .put("results_returned", documents.size())
          .put("execution_time_ms", stopwatch.elapsed().toNanos() / 1e6);
    }
    return plan.warnings().isEmpty()
        ? reply
        : reply.put("warning", String.join("\n", plan.warnings()));
  }

  public ObjectNode explain() {
    ObjectNode reply = Json.object().put("dbname", scope.database().name());
    reply.set("index", NamedIndex.describe(plan.index()));
    reply.put("partitioned", scope.partition() != null).set("selector", query.selector().toJson());
    ObjectNode options = reply.putObject("opts");
    query.useIndex().forEach(options.putArray("use_index")::add);
    options.put("bookmark", query.bookmark()).put("limit", query.limit()).put("skip", query.skip());
    options
        .put("partition", Objects.toString(scope.partition(), ""))
        .set("sort", query.sort().toObject());
    ArrayNode fields =
        reply.put("limit", query.limit()).put("skip", query.skip()).putArray("fields");
    query.fields().forEach(path -> fields.add(path.text()));
    reply
        .putObject("mrargs")
        .put("include_docs", true)
        .put("view_type", "map")
        .put("reduce", false)
        .put("partition", scope.partition())
        .put("direction", query.sort().descending() ? "rev" : "fwd");
    return reply;
  }

  private Iterator<Candidate> candidatesAfter(byte @Nullable [] position) {
    NamedIndex index = plan.index();
    boolean descending = query.sort().descending();
    Range range = plan.range();
    if (position != null) {
      Object last = index == null ? new String(position, UTF_8) : new Binary(position);
      range = range.intersect(descending ? Range.below(last, false) : Range.above(last, false));
    }
    DocumentScan scan =
        new DocumentScan(
            scope, range, descending, (long) query.skip() + query.limit() + SMALLEST_PAGE);
    if (index == null) {
      return Iterators.transform(
          scan.documents(true), document -> new Candidate(document, document.id().getBytes(UTF_8)));
    }
    return Iterators.transform(
        scan.entries(scope.awaitIndex(index.design().viewIndex(index.name())), true),
        entry -> new Candidate(requireNonNull(entry.document()), entry.position().bytes()));
  }

  private String projected(JsonNode document) {
    ObjectNode kept = Json.object();
    for (SelectorPath path : query.fields()) {
      scope.deadline().check();
      path.copy(document, kept);
    }
    return kept.toString();
  }
}
