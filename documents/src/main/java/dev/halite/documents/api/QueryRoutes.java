package dev.halite.documents.api;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.halite.config.indexes.Index;
import dev.halite.documents.designs.Design;
import dev.halite.documents.designs.Designs;
import dev.halite.documents.find.Finder;
import dev.halite.documents.model.DocumentException;
import dev.halite.documents.model.Ids;
import dev.halite.documents.model.Json;
import dev.halite.documents.model.Parameters;
import dev.halite.documents.scripts.Scripts;
import dev.halite.documents.search.Searcher;
import dev.halite.documents.tables.Database;
import dev.halite.documents.tables.DatabaseScope;
import dev.halite.documents.views.AllDocuments;
import dev.halite.documents.views.ViewReader;
import dev.halite.plan.rules.Tally;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The queries, which are the same for a whole database and for one partition key. */
record QueryRoutes(DatabaseScopes scopes, Designs designs, Scripts scripts) {
  /** The objects around the rows of one query take as much memory as a text of this length. */
  private static final int RESULT_CHARACTERS = 150;

  /**
   * The reply, or empty if the path, which starts after the database or partition, names no query.
   */
  Optional<DocumentReply> answer(
      DocumentRequest request, Database database, @Nullable String partition, List<String> path) {
    return Optional.ofNullable(queryOf(request, path))
        .map(query -> DocumentReply.ok(scopes.query(request, database, partition, query)));
  }

  private @Nullable Function<DatabaseScope, JsonNode> queryOf(
      DocumentRequest request, List<String> path) {
    String first = path.get(0);
    if (path.size() == 1 && (first.equals("_find") || first.equals("_explain"))) {
      request.allow("POST");
      JsonNode body = request.object();
      return scope ->
          first.equals("_find")
              ? new Finder(scope, designs, body).find()
              : new Finder(scope, designs, body).explain();
    } else if (first.equals("_all_docs") || first.equals("_design_docs")) {
      return repeatable(
          request,
          path.subList(1, path.size()),
          (scope, given) -> new AllDocuments(scope, given, first.equals("_design_docs")).run());
    } else if (!Ids.isDesign(first) || path.size() < 2) {
      return null;
    } else if (path.size() == 2 && path.get(1).equals("_info")) {
      request.allow("GET");
      return scope -> describe(scope, designs.get(scope.database(), first));
    } else if (path.size() >= 3 && path.get(1).equals("_view")) {
      return repeatable(
          request,
          path.subList(3, path.size()),
          (scope, given) ->
              new ViewReader(
                      scope, scripts, designs.get(scope.database(), first), path.get(2), given)
                  .run());
    } else if (path.size() == 3 && path.get(1).equals("_search")) {
      return repeatable(
          request,
          List.of(),
          (scope, given) ->
              new Searcher(scope, designs.get(scope.database(), first), path.get(2), given).run());
    }
    return null;
  }

  /** A single query or, if the path ends with {@code queries}, all that the body lists. */
  private static @Nullable Function<DatabaseScope, JsonNode> repeatable(
      DocumentRequest request,
      List<String> rest,
      BiFunction<DatabaseScope, Parameters, JsonNode> query) {
    if (rest.isEmpty()) {
      request.allow("GET", "POST");
      Parameters given = request.parameters();
      return scope -> query.apply(scope, within(scope, given));
    } else if (!rest.equals(List.of("queries"))) {
      return null;
    }
    request.allow("POST");
    JsonNode queries = request.object().path("queries");
    if (!queries.isArray()) {
      throw DocumentException.badRequest("POST body must include `queries` parameter.");
    }
    return scope -> {
      ArrayNode results = Json.array();
      queries.forEach(
          one -> {
            scope.deadline().check();
            scope.claimForReply(RESULT_CHARACTERS);
            results.add(query.apply(scope, within(scope, new Parameters(request.query(), one))));
          });
      return Json.object().set("results", results);
    };
  }

  /** Refuses a {@code partition} parameter that differs from the partition in the path. */
  private static Parameters within(DatabaseScope scope, Parameters given) {
    String partition = given.text("partition");
    if (partition != null && !partition.equals(scope.partition())) {
      throw DocumentException.badRequest(
          "Name the partition in the path, as in /db/_partition/key/_all_docs.");
    }
    return given;
  }

  /** {@code _info}. Unlike CouchDB's, it also counts the entries and errors of each index. */
  private static JsonNode describe(DatabaseScope scope, Design design) {
    ObjectNode indexes = Json.object();
    Tally total = Tally.NONE;
    boolean building = false;
    for (String name : design.indexes().keySet()) {
      Index index = scope.database().index(name);
      Tally tally = scope.tally(index);
      total = total.plus(tally);
      building |= index.state() == Index.State.BUILDING;
      indexes
          .putObject(name.substring(design.id().length() + 1))
          .put("id", Long.toString(index.id()))
          .put("state", index.state().name())
          .put("entries", tally.present())
          .put("errors", tally.absent());
    }
    ObjectNode reply = Json.object().put("name", design.id().substring(Ids.DESIGN.length()));
    ObjectNode summary =
        reply
            .putObject("view_index")
            .put("updater_running", building)
            .put("compact_running", false)
            .put("errors", total.absent());
    summary
        .putObject("sizes")
        .put("active", total.bytes())
        .put("external", total.bytes())
        .put("file", total.bytes());
    return reply.set("indexes", indexes);
  }
}
