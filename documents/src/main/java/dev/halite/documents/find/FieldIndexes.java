package dev.halite.documents.find;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.hash.Hashing;
import dev.halite.config.catalog.DocumentOptions;
import dev.halite.config.limits.Deadline;
import dev.halite.documents.designs.Design;
import dev.halite.documents.designs.Designs;
import dev.halite.documents.designs.FieldIndex;
import dev.halite.documents.model.Document;
import dev.halite.documents.model.DocumentException;
import dev.halite.documents.model.Edit;
import dev.halite.documents.model.Ids;
import dev.halite.documents.model.Json;
import dev.halite.documents.selectors.Selector;
import dev.halite.documents.selectors.SortFields;
import dev.halite.documents.tables.Database;
import java.util.Optional;
import java.util.Set;

/** {@code _index}. As in CouchDB, its indexes are views of design documents. */
public record FieldIndexes(Designs designs, Database database, Deadline deadline) {
  private static final Set<String> MEMBERS =
      Set.of("index", "ddoc", "name", "type", "partitioned", "w");

  public ObjectNode list() {
    ArrayNode indexes = Json.array().add(NamedIndex.describe(null));
    NamedIndex.allOf(designs.of(database))
        .forEach(index -> indexes.add(NamedIndex.describe(index)));
    return Json.object().put("total_rows", indexes.size()).set("indexes", indexes);
  }

  public ObjectNode create(JsonNode body) {
    BodyValidator.check(body, "index", MEMBERS);
    String type = body.path("type").asText("json");
    if (type.equals("text")) {
      throw DocumentException.unsupported("indexes of the type text; use _search");
    } else if (!type.equals("json")) {
      throw DocumentException.invalid("invalid_index", "Invalid type for index: " + type);
    }
    JsonNode given = body.get("index");
    BodyValidator.check(given, "fields", Set.of("fields", FieldIndex.FILTER));
    FieldIndex index =
        new FieldIndex(
            SortFields.of(given.get("fields")),
            given.has(FieldIndex.FILTER)
                ? Selector.of(given.get(FieldIndex.FILTER))
                : Selector.everything());
    boolean partitioned = BodyValidator.flag(body, "partitioned", database.isPartitioned());
    String digest =
        Hashing.murmur3_128().hashString(index.toMap() + " " + partitioned, UTF_8).toString();
    String id = Ids.DESIGN + shortName(nameIn(body, "ddoc", digest));
    Ids.check(id, false);
    String name = nameIn(body, "name", digest);
    ObjectNode view = Json.object().set("map", index.toMap());
    view.put("reduce", "_count").putObject("options").set("def", given);
    Document written =
        designs.change(database, latest -> adding(latest, id, name, view, partitioned), deadline);
    return Json.object()
        .put("result", written == null ? "exists" : "created")
        .put("id", id)
        .put("name", name);
  }

  public void delete(String design, String name) {
    String id = Ids.DESIGN + shortName(design);
    designs.change(
        database,
        latest -> {
          Design.View view = designs.get(latest, id).views().get(name);
          if (view == null || view.fields() == null) {
            throw DocumentException.notFound("missing");
          }
          DocumentOptions.Design stored = latest.findDesign(id).orElseThrow();
          JsonNode body = Json.parse(requireNonNull(stored.body()));
          body.withObjectProperty("views").remove(name);
          return Optional.of(
              new Edit(
                  id, stored.revision(), body.get("views").isEmpty() ? null : body.toString()));
        },
        deadline);
  }

  static String shortName(String design) {
    return Ids.isDesign(design) ? design.substring(Ids.DESIGN.length()) : design;
  }

  private Optional<Edit> adding(
      Database latest, String id, String name, ObjectNode view, boolean partitioned) {
    DocumentOptions.Design stored =
        latest.findDesign(id).filter(design -> design.body() != null).orElse(null);
    JsonNode body;
    if (stored == null) {
      body = Json.object().put("language", Designs.QUERY_LANGUAGE);
      body.withObjectProperty("options").put("partitioned", partitioned);
    } else {
      body = Json.parse(requireNonNull(stored.body()));
      if (!body.path("language").asText().equals(Designs.QUERY_LANGUAGE)) {
        throw DocumentException.invalid(
            "invalid_ddoc_lang", "Existing design doc has an invalid language: " + id);
      } else if (designs.get(latest, id).partitioned() != partitioned) {
        throw DocumentException.invalid(
            "invalid_partitioned_option",
            "Requested partitioned option does not match existing value on design document " + id);
      } else if (body.path("views")
          .path(name)
          .path("map")
          .toString()
          .equals(view.get("map").toString())) {
        return Optional.empty();
      }
    }
    body.withObjectProperty("views").set(name, view);
    return Optional.of(new Edit(id, stored == null ? null : stored.revision(), body.toString()));
  }

  private static String nameIn(JsonNode body, String member, String fallback) {
    JsonNode name = body.get(member);
    if (name != null && (!name.isTextual() || name.textValue().isEmpty())) {
      throw DocumentException.invalid(
          "invalid_empty_string",
          "The " + member + " of an index must be a string that is not empty.");
    }
    return name == null ? fallback : name.textValue();
  }
}
