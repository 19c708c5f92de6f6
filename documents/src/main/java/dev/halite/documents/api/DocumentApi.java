package dev.halite.documents.api;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.halite.config.settings.Settings;
import dev.halite.documents.designs.Designs;
import dev.halite.documents.find.FieldIndexes;
import dev.halite.documents.model.DocumentException;
import dev.halite.documents.model.Ids;
import dev.halite.documents.model.Json;
import dev.halite.documents.scripts.Scripts;
import dev.halite.documents.tables.Database;
import dev.halite.documents.tables.DocumentWriter;
import dev.halite.plan.backend.Backend;
import dev.halite.plan.backend.Definitions;
import dev.halite.sql.requests.Permissions;
import java.time.Clock;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Dispatches a request to its route. Any number of threads may share an instance. */
public final class DocumentApi {
  private static final int MOST_UUIDS = 1000;

  /**
   * CouchDB's routes under a database that Halite does not support. Any other name there is a
   * document's id.
   */
  private static final Set<String> UNSUPPORTED_ROUTES =
      Set.of(
          "_changes",
          "_compact",
          "_ensure_full_commit",
          "_local",
          "_local_docs",
          "_missing_revs",
          "_purge",
          "_purged_infos_limit",
          "_revs_diff",
          "_revs_limit",
          "_security",
          "_shards",
          "_sync_shards",
          "_view_cleanup");

  private final Definitions definitions;
  private final DatabaseScopes scopes;
  private final Designs designs;
  private final DatabaseRoutes databases;
  private final DocumentRoutes documents;
  private final QueryRoutes queries;

  public DocumentApi(Backend backend, Scripts scripts, Settings settings, Clock clock) {
    definitions = backend.definitions();
    scopes = new DatabaseScopes(backend, settings);
    designs = new Designs(definitions, scripts, settings);
    databases = new DatabaseRoutes(definitions, scopes);
    documents =
        new DocumentRoutes(scopes, designs, new DocumentWriter(backend.writes(), clock), settings);
    queries = new QueryRoutes(scopes, designs, scripts);
  }

  /**
   * The reply to the root path, which needs no authentication. Clients read it to learn which API
   * they have reached.
   */
  public static DocumentReply welcome() {
    ObjectNode json = Json.object().put("couchdb", "Welcome").put("version", "3.3.0");
    json.putObject("vendor").put("name", "Halite");
    json.putArray("features").add("partitioned").add("search");
    return DocumentReply.ok(json);
  }

  /** For any path but the root. Throws a DocumentException or a HaliteException. */
  public DocumentReply answer(DocumentRequest request) {
    request.require(Permissions.Role.READ);
    String name = request.path().get(0);
    List<String> rest = request.path().subList(1, request.path().size());
    if (rest.isEmpty() && request.is("PUT")) {
      return databases.create(request, name);
    } else if (name.startsWith("_")) {
      return ofServer(request, String.join("/", request.path()));
    }
    Database database = Database.in(definitions.current(), name);
    if (rest.isEmpty()) {
      request.allow("DELETE", "GET", "POST", "PUT");
      if (request.is("GET")) {
        return DocumentReply.ok(databases.describe(request, database));
      }
      return request.is("POST")
          ? documents.post(request, database)
          : databases.delete(request, name);
    } else if (rest.get(0).equals("_partition")) {
      return ofPartition(request, database, rest.subList(1, rest.size()));
    }
    List<String> path = withWholeDesignId(rest);
    return queries
        .answer(request, database, null, path)
        .orElseGet(() -> ofDatabase(request, database, path));
  }

  private DocumentReply ofServer(DocumentRequest request, String route) {
    switch (route) {
      case "_dbs_info" -> request.allow("POST");
      case "_all_dbs", "_up", "_uuids" -> request.allow("GET");
      default -> throw DocumentException.unsupported(route);
    }
    return DocumentReply.ok(
        switch (route) {
          case "_dbs_info" -> databases.describeSome(request);
          case "_all_dbs" -> databases.list(request);
          case "_uuids" -> uuids(request.parameters().count("count", 1));
          default -> Json.object().put("status", "ok");
        });
  }

  private DocumentReply ofDatabase(DocumentRequest request, Database database, List<String> path) {
    String first = path.get(0);
    if (first.equals("_index")) {
      return ofIndexes(
          request,
          new FieldIndexes(designs, database, scopes.deadline()),
          withWholeDesignId(path.subList(1, path.size())));
    } else if (UNSUPPORTED_ROUTES.contains(first)) {
      throw DocumentException.unsupported(first);
    } else if (path.size() > 1) {
      throw DocumentException.unsupported(
          path.get(1).startsWith("_") ? path.get(1) : "attachments");
    }
    return switch (first) {
      case "_bulk_docs" -> documents.writeMany(request, database);
      case "_bulk_get" -> documents.readMany(request, database);
      default -> documents.document(request, database, first);
    };
  }

  private DocumentReply ofPartition(DocumentRequest request, Database database, List<String> path) {
    if (path.isEmpty()) {
      throw DocumentException.badRequest("invalid_partition_req");
    }
    String partition = path.get(0);
    Ids.checkPartition(partition);
    if (!database.isPartitioned()) {
      throw DocumentException.badRequest("database is not partitioned");
    } else if (path.size() == 1) {
      request.allow("GET");
      return DocumentReply.ok(
          scopes.query(request, database, partition, DatabaseRoutes::describePartition));
    }
    return queries
        .answer(request, database, partition, withWholeDesignId(path.subList(1, path.size())))
        .orElseThrow(() -> DocumentException.notFound("missing"));
  }

  private static DocumentReply ofIndexes(
      DocumentRequest request, FieldIndexes indexes, List<String> path) {
    if (path.isEmpty()) {
      request.allow("GET", "POST");
      if (request.is("GET")) {
        return DocumentReply.ok(indexes.list());
      }
      request.require(Permissions.Role.ADMIN);
      return DocumentReply.ok(indexes.create(request.object()));
    } else if (path.size() != 3 || !path.get(1).equals("json")) {
      throw DocumentException.notFound("missing");
    }
    request.allow("DELETE");
    request.require(Permissions.Role.ADMIN);
    indexes.delete(path.get(0), path.get(2));
    return DocumentReply.done(200);
  }

  /** The slash in the id of a design document need not be escaped. */
  private static List<String> withWholeDesignId(List<String> path) {
    return path.size() < 2 || !path.get(0).equals("_design")
        ? path
        : Stream.concat(Stream.of(Ids.DESIGN + path.get(1)), path.stream().skip(2)).toList();
  }

  private static JsonNode uuids(int count) {
    if (count > MOST_UUIDS) {
      throw DocumentException.badRequest("count parameter too large");
    }
    ObjectNode reply = Json.object();
    Stream.generate(Ids::random).limit(count).forEach(reply.putArray("uuids")::add);
    return reply;
  }
}
