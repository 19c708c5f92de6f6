package dev.halite.documents.api;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.Iterables;
import dev.halite.config.settings.Setting;
import dev.halite.config.settings.Settings;
import dev.halite.documents.designs.Designs;
import dev.halite.documents.model.Document;
import dev.halite.documents.model.DocumentException;
import dev.halite.documents.model.Edit;
import dev.halite.documents.model.EditReader;
import dev.halite.documents.model.Ids;
import dev.halite.documents.model.Json;
import dev.halite.documents.model.Parameters;
import dev.halite.documents.model.Revisions;
import dev.halite.documents.tables.Database;
import dev.halite.documents.tables.DatabaseScope;
import dev.halite.documents.tables.DocumentWriter;
import dev.halite.sql.requests.Permissions;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reading and writing documents by id, alone or in bulk. */
final class DocumentRoutes {
  /** The memory of an edit and its result, apart from their text. */
  private static final long EDIT_BYTES = 600;

  /**
   * The objects around one result of {@code _bulk_get} take as much memory as a text of this
   * length.
   */
  private static final int RESULT_CHARACTERS = 300;

  private final DatabaseScopes scopes;
  private final Designs designs;
  private final DocumentWriter writer;
  private final EditReader reader;
  private final int mostEdits;

  DocumentRoutes(DatabaseScopes scopes, Designs designs, DocumentWriter writer, Settings settings) {
    this.scopes = scopes;
    this.designs = designs;
    this.writer = writer;
    reader = new EditReader(settings.get(Setting.DOCUMENT_MAX_BYTES));
    mostEdits = settings.get(Setting.WRITE_ROWS_MAX);
  }

  DocumentReply document(DocumentRequest request, Database database, String id) {
    if (request.is("COPY")) {
      throw DocumentException.unsupported("COPY");
    }
    request.allow("DELETE", "GET", "PUT");
    DatabaseScope scope = scopes.global(request, database);
    if (request.is("GET")) {
      return read(request, scope, id);
    }
    Ids.check(id, database.isPartitioned());
    if (request.is("DELETE")) {
      String revision = revisionIn(request, null);
      requireRole(request, id);
      existing(scope.lookUp(List.of(id)).get(id));
      return write(request, scope, new Edit(id, revision, null));
    }
    Edit sent = reader.one(request.body());
    return write(request, scope, new Edit(id, revisionIn(request, sent.replaces()), sent.body()));
  }

  DocumentReply post(DocumentRequest request, Database database) {
    Edit edit = reader.one(request.body());
    Ids.check(edit.id(), database.isPartitioned());
    return write(request, scopes.global(request, database), edit);
  }

  /** Nothing is written unless every document is well-formed. */
  DocumentReply writeMany(DocumentRequest request, Database database) {
    request.allow("POST");
    request.require(Permissions.Role.WRITE);
    List<Edit> edits = new ArrayList<>();
    reader.many(
        request.body(),
        edit -> {
          Ids.check(edit.id(), database.isPartitioned());
          requireRole(request, edit.id());
          request.reserve().accept(EDIT_BYTES + 2L * Objects.toString(edit.body(), "").length());
          edits.add(edit);
          if (edits.size() > mostEdits) {
            throw new DocumentException(
                413,
                "too_large",
                "The request has more than the " + mostEdits + " documents of write.rows.max.");
          }
        });
    ArrayNode results = Json.array();
    writeAll(scopes.global(request, database), edits)
        .forEach(written -> results.add(written.toJson()));
    return new DocumentReply(201, results, null);
  }

  /** {@code _bulk_get}. */
  DocumentReply readMany(DocumentRequest request, Database database) {
    request.allow("POST");
    JsonNode wanted = request.object().path("docs");
    if (!wanted.isArray()) {
      throw DocumentException.badRequest("Missing JSON list of 'docs'.");
    }
    DatabaseScope scope = scopes.global(request, database);
    ObjectNode reply = Json.object();
    ArrayNode results = reply.putArray("results");
    for (List<JsonNode> some : Iterables.partition(wanted, 100)) {
      Map<String, Document> found =
          scope.lookUp(some.stream().map(one -> one.path("id").asText()).toList());
      for (JsonNode one : some) {
        String id = one.path("id").asText();
        scope.claimForReply(RESULT_CHARACTERS + 2 * id.length());
        Document document = found.get(id);
        ObjectNode result = results.addObject().put("id", id).putArray("docs").addObject();
        DocumentException illegal = errorOfId(id, database);
        if (illegal != null) {
          result.set("error", illegal.toJson().put("id", id).set("rev", one.get("rev")));
        } else if (document != null
            && one.path("rev").asText(document.revision()).equals(document.revision())) {
          result.set("ok", scope.forReply(document.text()));
        } else {
          result.set(
              "error",
              DocumentException.notFound("missing")
                  .toJson()
                  .put("id", id)
                  .put("rev", one.path("rev").asText("undefined")));
        }
      }
    }
    return DocumentReply.ok(reply);
  }

  private static @Nullable DocumentException errorOfId(String id, Database database) {
    try {
      Ids.check(id, database.isPartitioned());
      return null;
    } catch (DocumentException illegal) {
      return illegal;
    }
  }

  private static DocumentReply read(DocumentRequest request, DatabaseScope scope, String id) {
    Parameters given = request.parameters();
    String revision = given.has("rev") ? Revisions.checked(given.text("rev")) : null;
    if (given.has("open_revs")) {
      throw DocumentException.unsupported("open_revs, which serves replication");
    } else if (scope.database().isPartitioned() || id.startsWith("_local/")) {
      Ids.check(id, true);
    }
    Document found = scope.lookUp(List.of(id)).get(id);
    Document document =
        revision != null && found != null && found.revision().equals(revision)
            ? found
            : existing(revision == null ? found : null);
    boolean unchanged = document.revision().equals(request.tag("If-None-Match"));
    return new DocumentReply(
        unchanged ? 304 : 200, annotated(document, given), document.revision());
  }

  /** Adds the requested history, which is just the current revision, as no other is kept. */
  private static JsonNode annotated(Document document, Parameters given) {
    ObjectNode history = Json.object();
    String revision = document.revision();
    if (given.flag("revs", false)) {
      history
          .putObject("_revisions")
          .put("start", Revisions.generationOf(revision))
          .putArray("ids")
          .add(revision.substring(revision.indexOf('-') + 1));
    }
    if (given.flag("revs_info", false) || given.flag("meta", false)) {
      history
          .putArray("_revs_info")
          .addObject()
          .put("rev", revision)
          .put("status", document.isDeleted() ? "deleted" : "available");
    }
    String text = document.text();
    return Json.raw(
        history.isEmpty()
            ? text
            : text.substring(0, text.length() - 1) + "," + history.toString().substring(1));
  }

  private DocumentReply write(DocumentRequest request, DatabaseScope scope, Edit edit) {
    requireRole(request, edit.id());
    if (!new Parameters(request.query(), Json.object()).flag("new_edits", true)) {
      throw DocumentException.unsupported("new_edits=false, which serves replication");
    }
    DocumentWriter.EditResult written = writeAll(scope, List.of(edit)).get(0);
    if (written.refusal() != null) {
      throw written.refusal();
    }
    int status =
        "ok".equals(request.query().get("batch"))
            ? 202
            : edit.body() == null && !request.is("POST") ? 200 : 201;
    return new DocumentReply(status, written.toJson(), written.revision());
  }

  private List<DocumentWriter.EditResult> writeAll(DatabaseScope scope, List<Edit> edits) {
    Iterator<DocumentWriter.EditResult> rows =
        writer
            .write(scope, edits.stream().filter(edit -> !Ids.isDesign(edit.id())).toList())
            .iterator();
    List<DocumentWriter.EditResult> results = new ArrayList<>(edits.size());
    for (Edit edit : edits) {
      results.add(Ids.isDesign(edit.id()) ? writeDesign(scope, edit) : rows.next());
    }
    return results;
  }

  private DocumentWriter.EditResult writeDesign(DatabaseScope scope, Edit edit) {
    try {
      return DocumentWriter.EditResult.of(designs.write(scope.database(), edit, scope.deadline()));
    } catch (DocumentException refusal) {
      return DocumentWriter.EditResult.refused(edit.id(), refusal);
    }
  }

  private static void requireRole(DocumentRequest request, String id) {
    request.require(Ids.isDesign(id) ? Permissions.Role.ADMIN : Permissions.Role.WRITE);
  }

  private static Document existing(@Nullable Document document) {
    if (document == null || document.isDeleted()) {
      throw DocumentException.notFound(document == null ? "missing" : "deleted");
    }
    return document;
  }

  /** A revision may come in the body, in the query string or as If-Match. */
  private static @Nullable String revisionIn(DocumentRequest request, @Nullable String inBody) {
    List<String> given =
        Stream.of(inBody, request.query().get("rev"), request.tag("If-Match"))
            .filter(Objects::nonNull)
            .map(Revisions::checked)
            .distinct()
            .toList();
    if (given.size() > 1) {
      throw DocumentException.badRequest(
          "Document rev from request body, query string and If-Match have different values");
    }
    return given.isEmpty() ? null : given.get(0);
  }
}
