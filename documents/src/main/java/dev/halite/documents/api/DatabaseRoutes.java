package dev.halite.documents.api;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.primitives.Ints;
import dev.halite.config.catalog.Catalog;
import dev.halite.config.catalog.CatalogChange;
import dev.halite.config.catalog.Table;
import dev.halite.config.keys.Placement;
import dev.halite.documents.model.DocumentException;
import dev.halite.documents.model.Json;
import dev.halite.documents.model.Parameters;
import dev.halite.documents.tables.Database;
import dev.halite.documents.tables.DatabaseScope;
import dev.halite.plan.backend.Definitions;
import dev.halite.plan.rules.Tally;
import dev.halite.sql.requests.Permissions;
import java.util.Comparator;
import java.util.Optional;
import java.util.regex.Pattern;

/** Creating, describing, listing and deleting databases. */
record DatabaseRoutes(Definitions definitions, DatabaseScopes scopes) {
  private static final Pattern NAME = Pattern.compile("[a-z][a-z0-9_$()+/-]{0,237}");
  private static final int DEFAULT_PARTITIONS = 8;
  private static final int MOST_DESCRIBED = 100;

  DocumentReply create(DocumentRequest request, String name) {
    request.require(Permissions.Role.ADMIN);
    String partitioned = request.query().getOrDefault("partitioned", "false");
    Integer partitions =
        Ints.tryParse(request.query().getOrDefault("q", String.valueOf(DEFAULT_PARTITIONS)));
    if (!NAME.matcher(name).matches()) {
      throw DocumentException.invalid(
          "illegal_database_name",
          "Name: '"
              + name
              + "'. Only lowercase characters (a-z), digits (0-9), and any of the characters _, $,"
              + " (, ), +, -, and / are allowed. Must begin with a letter.");
    } else if (!partitioned.equals("true") && !partitioned.equals("false")) {
      throw DocumentException.badRequest("Invalid `partitioned` parameter");
    } else if (partitions == null || partitions < 1 || partitions > Placement.MAX_PARTITIONS) {
      throw DocumentException.badRequest(
          "The `q` value should be an integer from 1 to " + Placement.MAX_PARTITIONS + ".");
    }
    definitions.change(
        catalog -> {
          if (catalog.findTable(Catalog.DEFAULT_DATABASE, name).isPresent()
              || catalog.findView(Catalog.DEFAULT_DATABASE, name).isPresent()) {
            throw new DocumentException(
                412,
                "file_exists",
                "The database could not be created: a database or a table has that name.");
          }
          return Optional.of(
              new CatalogChange.PutTable(
                  Database.define(catalog, name, partitioned.equals("true"), partitions)));
        },
        scopes.deadline());
    return DocumentReply.done(201);
  }

  DocumentReply delete(DocumentRequest request, String name) {
    request.require(Permissions.Role.ADMIN);
    if (request.query().containsKey("rev")) {
      throw DocumentException.badRequest(
          "You tried to DELETE a database with a ?=rev parameter. Did you mean to DELETE a document"
              + " instead?");
    }
    definitions.change(
        catalog ->
            Optional.of(new CatalogChange.DropTable(Database.in(catalog, name).table().id())),
        scopes.deadline());
    return DocumentReply.done(200);
  }

  JsonNode describe(DocumentRequest request, Database database) {
    Tally tally = scopes.global(request, database).tally(null);
    long designs = database.designs().stream().filter(design -> design.body() != null).count();
    ObjectNode json =
        describe(database, tally.plus(new Tally(designs, database.designs().size() - designs, 0)));
    json.withObjectProperty("sizes").put("file", tally.bytes());
    ObjectNode properties = json.putObject("props");
    if (database.isPartitioned()) {
      properties.put("partitioned", true);
    }
    json.putObject("cluster")
        .put("q", database.table().partitions())
        .put("n", 1)
        .put("w", 1)
        .put("r", 1);
    return json.put("compact_running", false).put("instance_start_time", "0");
  }

  static JsonNode describePartition(DatabaseScope scope) {
    return describe(scope.database(), scope.tally(null)).put("partition", scope.partition());
  }

  /** {@code _dbs_info}. */
  JsonNode describeSome(DocumentRequest request) {
    JsonNode names = request.object().path("keys");
    if (!names.isArray()) {
      throw DocumentException.badRequest("`keys` member must exist and be an array.");
    } else if (names.size() > MOST_DESCRIBED) {
      throw DocumentException.badRequest("`keys` may name " + MOST_DESCRIBED + " databases.");
    }
    ArrayNode reply = Json.array();
    for (JsonNode name : names) {
      ObjectNode entry = reply.addObject().set("key", name);
      Database.find(definitions.current(), name.asText())
          .ifPresentOrElse(
              database -> entry.set("info", describe(request, database)),
              () -> entry.put("error", "not_found"));
    }
    return reply;
  }

  /** {@code _all_dbs}. */
  JsonNode list(DocumentRequest request) {
    Parameters given = request.parameters();
    Comparator<String> order =
        given.flag("descending", false) ? Comparator.reverseOrder() : Comparator.naturalOrder();
    JsonNode start = given.json("startkey", "start_key");
    JsonNode end = given.json("endkey", "end_key");
    ArrayNode names = Json.array();
    definitions.current().tablesOf(Catalog.DEFAULT_DATABASE).stream()
        .filter(table -> table.options().documents() != null)
        .map(Table::name)
        .filter(
            name ->
                (start == null || order.compare(name, start.asText()) >= 0)
                    && (end == null || order.compare(name, end.asText()) <= 0))
        .sorted(order)
        .skip(given.count("skip", 0))
        .limit(given.count("limit", Integer.MAX_VALUE))
        .forEach(names::add);
    return names;
  }

  private static ObjectNode describe(Database database, Tally tally) {
    ObjectNode json =
        Json.object()
            .put("db_name", database.name())
            .put("doc_count", tally.present())
            .put("doc_del_count", tally.absent());
    json.putObject("sizes").put("active", tally.bytes()).put("external", tally.bytes());
    return json;
  }
}
