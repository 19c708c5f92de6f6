package dev.halite.documents.views;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.Iterators;
import dev.halite.config.values.Values;
import dev.halite.documents.model.Document;
import dev.halite.documents.model.Ids;
import dev.halite.documents.model.Json;
import dev.halite.documents.model.Parameters;
import dev.halite.documents.tables.DatabaseScope;
import dev.halite.documents.tables.DocumentScan;
import dev.halite.plan.predicates.Range;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** {@code _all_docs} and {@code _design_docs}: documents in the order of their ids' bytes. */
public final class AllDocuments {
  private final DatabaseScope scope;
  private final ViewQuery query;
  private final boolean designsOnly;

  public AllDocuments(DatabaseScope scope, Parameters parameters, boolean designsOnly) {
    this.scope = scope;
    this.query = ViewQuery.of(parameters, scope, false);
    this.designsOnly = designsOnly;
  }

  public ObjectNode run() {
    List<Document> designs =
        scope.partition() != null
            ? List.of()
            : scope.database().designs().stream()
                .map(Document::of)
                .filter(design -> !design.isDeleted())
                .toList();
    ArrayNode rows = Json.array();
    if (query.keys() == null) {
      ViewPage.of(query, inRange(designs)).forEachRemaining(document -> rows.add(rowOf(document)));
    } else {
      addByKey(rows);
    }
    return ViewPage.reply(
        query, designs.size() + (designsOnly ? 0 : scope.tally(null).present()), rows);
  }

  private Iterator<Document> inRange(List<Document> designs) {
    Range range = query.oriented(idOf(query.start()), idOf(query.end()), query.inclusiveEnd());
    Comparator<Document> ascending = Comparator.comparing(Document::id, Values::compare);
    Comparator<Document> order = query.descending() ? ascending.reversed() : ascending;
    Iterator<Document> wanted =
        designs.stream().filter(design -> range.contains(design.id())).sorted(order).iterator();
    return designsOnly
        ? wanted
        : Iterators.mergeSorted(
            List.of(
                wanted,
                new DocumentScan(scope, range, query.descending(), query.rowsToRead() + 1)
                    .documents(query.includeDocuments())),
            order);
  }

  private void addByKey(ArrayNode rows) {
    Iterators.partition(ViewPage.of(query, query.orderedKeys().iterator()), 100)
        .forEachRemaining(
            keys -> {
              Map<String, Document> found =
                  scope.lookUp(
                      keys.stream()
                          .filter(JsonNode::isTextual)
                          .map(JsonNode::textValue)
                          .filter(id -> !designsOnly || Ids.isDesign(id))
                          .toList());
              for (JsonNode key : keys) {
                Document document = found.get(key.textValue());
                rows.add(
                    document != null
                        ? rowOf(document)
                        : scope.forReply("{\"key\":" + key + ",\"error\":\"not_found\"}"));
              }
            });
  }

  private JsonNode rowOf(Document document) {
    String id = Json.quoted(document.id());
    StringBuilder row = new StringBuilder("{\"id\":").append(id).append(",\"key\":").append(id);
    row.append(",\"value\":{\"rev\":\"")
        .append(document.revision())
        .append(document.isDeleted() ? "\",\"deleted\":true}" : "\"}");
    if (query.includeDocuments()) {
      row.append(",\"doc\":").append(document.isDeleted() ? "null" : document.text());
    }
    return scope.forReply(row.append('}').toString());
  }

  /** The id at a bound. As in CouchDB, a key that is not a string is ignored. */
  private static @Nullable String idOf(ViewQuery.Bound bound) {
    JsonNode key = bound.key();
    return key != null && key.isTextual() ? key.textValue() : bound.id();
  }
}
