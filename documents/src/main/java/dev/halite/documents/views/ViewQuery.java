package dev.halite.documents.views;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.halite.config.values.Binary;
import dev.halite.documents.model.Collation;
import dev.halite.documents.model.DocumentException;
import dev.halite.documents.model.Parameters;
import dev.halite.documents.tables.DatabaseScope;
import dev.halite.documents.tables.ViewPositions;
import dev.halite.plan.predicates.Range;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The options of a query of a view or of {@code _all_docs}.
 *
 * @param keys null to read the range
 * @param groupLevel how many elements of a key make its group
 */
record ViewQuery(
    Bound start,
    Bound end,
    boolean inclusiveEnd,
    @Nullable List<JsonNode> keys,
    boolean descending,
    int skip,
    int limit,
    boolean includeDocuments,
    boolean reduce,
    int groupLevel) {
  static final int WHOLE_KEY = Integer.MAX_VALUE;

  /** One end of a range, open if it has no key. The id picks among equal keys. */
  record Bound(@Nullable JsonNode key, @Nullable String id) {}

  static ViewQuery of(Parameters given, DatabaseScope scope, boolean reducible) {
    String stale = given.text("stale");
    String update = given.text("update");
    if (stale != null && !Set.of("ok", "update_after").contains(stale)) {
      throw DocumentException.badQuery("Invalid value for `stale`.");
    } else if (update != null && !Set.of("true", "false", "lazy").contains(update)) {
      throw DocumentException.badQuery("Invalid value for `update`.");
    } else if (given.flag("update_seq", false)) {
      throw DocumentException.unsupported("update_seq");
    } else if (!reducible && given.flag("reduce", false)) {
      throw DocumentException.badQuery("Reduce is invalid for map-only views.");
    }
    JsonNode keys = given.json("keys");
    if (keys != null && !keys.isArray()) {
      throw DocumentException.badRequest("`keys` member must be an array.");
    }
    ViewQuery query =
        new ViewQuery(
            new Bound(
                given.json("startkey", "start_key", "key"),
                given.text("startkey_docid", "start_key_doc_id")),
            new Bound(
                given.json("endkey", "end_key", "key"),
                given.text("endkey_docid", "end_key_doc_id")),
            given.flag("inclusive_end", true),
            keys == null ? null : keys.valueStream().toList(),
            given.flag("descending", false),
            given.count("skip", 0),
            scope.checkedLimit(given.count("limit", scope.maxRows())),
            given.flag("include_docs", false),
            given.flag("reduce", reducible),
            given.count("group_level", given.flag("group", false) ? WHOLE_KEY : 0));
    query.check();
    return query;
  }

  /** How many rows have to be read for the reply. */
  long rowsToRead() {
    return (long) skip + limit;
  }

  /** The keys in the order of the reply. As in CouchDB, a reduce query never reverses them. */
  List<JsonNode> orderedKeys() {
    List<JsonNode> ordered = new ArrayList<>(requireNonNull(keys));
    if (descending && !reduce) {
      Collections.reverse(ordered);
    }
    return ordered;
  }

  /** The ranges of a view to read, one after another. */
  List<Range> positions() {
    if (keys != null) {
      return orderedKeys().stream()
          .map(key -> between(new Bound(key, start.id()), new Bound(key, end.id())))
          .toList();
    } else if (start.key() != null
        && end.key() != null
        && Collation.compare(start.key(), end.key()) * (descending ? -1 : 1) > 0) {
      throw DocumentException.badQuery(
          "No rows can match your key range, reverse your start_key and end_key or set descending="
              + !descending);
    }
    return List.of(between(start, end));
  }

  /** A range from the start to the end, whichever way the query runs. */
  Range oriented(@Nullable Object first, @Nullable Object last, boolean lastIncluded) {
    return descending
        ? new Range(last, lastIncluded, first, true)
        : new Range(first, true, last, lastIncluded);
  }

  private Range between(Bound first, Bound last) {
    return oriented(
        positionOf(first, descending), positionOf(last, inclusiveEnd != descending), true);
  }

  private static @Nullable Binary positionOf(Bound bound, boolean after) {
    JsonNode key = bound.key();
    if (key == null) {
      return null;
    }
    return after ? ViewPositions.after(key, bound.id()) : ViewPositions.before(key, bound.id());
  }

  private void check() {
    if (keys != null && (start.key() != null || end.key() != null)) {
      throw DocumentException.badQuery(
          "`keys` is incompatible with `key`, `start_key` and `end_key`");
    } else if (!reduce && groupLevel > 0) {
      throw DocumentException.badQuery("Invalid use of grouping on a map view.");
    } else if (reduce && includeDocuments) {
      throw DocumentException.badQuery("`include_docs` is invalid for reduce");
    } else if (reduce && keys != null && groupLevel != WHOLE_KEY) {
      throw DocumentException.badQuery("Multi-key fetches for reduce views must use `group=true`");
    }
  }
}
