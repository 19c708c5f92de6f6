package dev.halite.documents.views;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.Iterators;
import dev.halite.documents.model.Json;
import java.util.Iterator;

/** The part of a query's rows that its {@code skip} and {@code limit} leave. */
final class ViewPage {
  private ViewPage() {}

  static <T> Iterator<T> of(ViewQuery query, Iterator<T> rows) {
    Iterators.advance(rows, query.skip());
    return Iterators.limit(rows, query.limit());
  }

  /** Builds the reply. The offset is null unless the query starts at the first entry. */
  static ObjectNode reply(ViewQuery query, long total, ArrayNode rows) {
    boolean fromStart =
        query.keys() == null && query.start().key() == null && query.start().id() == null;
    return Json.object()
        .put("total_rows", total)
        .put("offset", fromStart ? Long.valueOf(Math.min(query.skip(), total)) : null)
        .set("rows", rows);
  }
}
