package dev.halite.documents.views;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.LongNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.AbstractIterator;
import com.google.common.collect.Iterators;
import com.google.common.collect.PeekingIterator;
import dev.halite.config.indexes.Index;
import dev.halite.documents.designs.Design;
import dev.halite.documents.model.Collation;
import dev.halite.documents.model.Document;
import dev.halite.documents.model.DocumentException;
import dev.halite.documents.model.Json;
import dev.halite.documents.model.Parameters;
import dev.halite.documents.scripts.Scripts;
import dev.halite.documents.tables.DatabaseScope;
import dev.halite.documents.tables.DocumentScan;
import dev.halite.plan.predicates.Range;
import dev.halite.plan.rules.Tally;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One query of a view. */
public final class ViewReader {
  private final DatabaseScope scope;
  private final Scripts scripts;
  private final Design.View view;
  private final ViewQuery query;
  private final Index index;

  public ViewReader(
      DatabaseScope scope, Scripts scripts, Design design, String name, Parameters parameters) {
    Design.View named = design.views().get(name);
    if (named == null) {
      throw DocumentException.notFound("missing_named_view");
    } else if (design.partitioned() != (scope.partition() != null)) {
      throw DocumentException.badQuery(
          design.partitioned()
              ? "`partition` parameter is mandatory for queries to this view."
              : "`partition` parameter is not supported in this design doc");
    }
    this.scope = scope;
    this.scripts = scripts;
    this.view = named;
    this.query = ViewQuery.of(parameters, scope, named.reduce() != null);
    this.index = scope.awaitIndex(design.viewIndex(name));
  }

  public ObjectNode run() {
    Iterator<Range> ranges = query.positions().iterator();
    Tally tally = scope.tally(index);
    ArrayNode rows = Json.array();
    ObjectNode reply;
    if (query.reduce()) {
      ViewPage.of(
              query, Iterators.concat(Iterators.transform(ranges, range -> groupsIn(range, tally))))
          .forEachRemaining(group -> rows.add(scope.forReply(group.toString())));
      reply = Json.object().set("rows", rows);
    } else {
      ViewPage.of(
              query,
              Iterators.concat(
                  Iterators.transform(ranges, range -> entriesIn(range, query.rowsToRead() + 1))))
          .forEachRemaining(entry -> rows.add(rowOf(entry)));
      reply = ViewPage.reply(query, tally.present(), rows);
    }
    return tally.absent() == 0 ? reply : reply.put("index_errors", tally.absent());
  }

  private Iterator<DocumentScan.ViewEntry> entriesIn(Range range, long expected) {
    return new DocumentScan(scope, range, query.descending(), expected)
        .entries(index, query.includeDocuments());
  }

  private JsonNode rowOf(DocumentScan.ViewEntry entry) {
    StringBuilder row = new StringBuilder("{\"id\":").append(Json.quoted(entry.id()));
    row.append(",\"key\":").append(entry.key()).append(",\"value\":").append(entry.value());
    if (query.includeDocuments()) {
      Document document = documentOf(entry);
      row.append(",\"doc\":")
          .append(document == null || document.isDeleted() ? "null" : document.text());
    }
    return scope.forReply(row.append('}').toString());
  }

  /** A value with an {@code _id} links to another document. */
  private @Nullable Document documentOf(DocumentScan.ViewEntry entry) {
    String linked =
        entry.value().contains("\"_id\"")
            ? Json.parse(entry.value()).path("_id").textValue()
            : null;
    return linked == null || linked.equals(entry.id())
        ? entry.document()
        : scope.lookUp(List.of(linked)).get(linked);
  }

  private Iterator<JsonNode> groupsIn(Range range, Tally tally) {
    String reduce = requireNonNull(view.reduce());
    if (reduce.equals("_count")
        && query.groupLevel() == 0
        && range.low() == null
        && range.high() == null) {
      return Stream.of(tally.present())
          .filter(count -> count > 0)
          .map(count -> group(NullNode.instance, new LongNode(count)))
          .iterator();
    }
    PeekingIterator<DocumentScan.ViewEntry> entries =
        Iterators.peekingIterator(
            entriesIn(range, query.groupLevel() == 0 ? Long.MAX_VALUE : 4 * query.rowsToRead()));
    return new AbstractIterator<>() {
      @Override
      protected @Nullable JsonNode computeNext() {
        if (!entries.hasNext()) {
          return endOfData();
        }
        JsonNode key = groupKeyOf(requireNonNull(entries.peek()));
        Reducer reducer = Reducer.of(reduce, scripts, scope.deadline());
        DocumentScan.ViewEntry last;
        do {
          last = requireNonNull(entries.next());
          reducer.add(last);
        } while (entries.hasNext() && isInGroup(requireNonNull(entries.peek()), last, key));
        return group(key, reducer.result());
      }
    };
  }

  /** Compares the keys as text first, since equal keys are common and collation is slow. */
  private boolean isInGroup(
      DocumentScan.ViewEntry next, DocumentScan.ViewEntry last, JsonNode group) {
    return next.key().equals(last.key()) || Collation.compare(group, groupKeyOf(next)) == 0;
  }

  private JsonNode groupKeyOf(DocumentScan.ViewEntry entry) {
    if (query.groupLevel() == 0) {
      return NullNode.instance;
    }
    JsonNode key = Json.parse(entry.key());
    return key.isArray()
        ? Json.array().addAll(key.valueStream().limit(query.groupLevel()).toList())
        : key;
  }

  private static JsonNode group(JsonNode key, JsonNode value) {
    ObjectNode group = Json.object().set("key", key);
    return group.set("value", value);
  }
}
