package dev.halite.documents.designs;

import com.fasterxml.jackson.databind.JsonNode;
import dev.halite.config.indexes.IndexCode;
import dev.halite.documents.model.DocumentException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;

/** Checks the form of a design document. Its JavaScript is not looked at here. */
final class DesignReader {
  private static final Set<String> REDUCERS =
      Set.of("_count", "_sum", "_stats", "_approx_count_distinct");

  private DesignReader() {}

  static Design read(String id, JsonNode body, boolean partitionedDatabase) {
    JsonNode partitioned = object(body, "options").path("partitioned");
    if (!partitioned.isMissingNode() && !partitioned.isBoolean()) {
      throw invalid("`options.partitioned` field must have boolean type");
    } else if (partitioned.asBoolean() && !partitionedDatabase) {
      throw invalid("partitioned option cannot be true in a non-partitioned database.");
    } else if (body.has("validate_doc_update")) {
      throw DocumentException.unsupported("validate_doc_update");
    } else if (body.path("options").path("local_seq").asBoolean()) {
      throw DocumentException.unsupported("the option local_seq");
    } else if (body.path("options").path("include_design").asBoolean()
        && !partitioned.asBoolean(partitionedDatabase)) {
      // Design documents have no partition key, so only a global index could include them.
      throw DocumentException.unsupported("the option include_design in a global design document");
    }
    String language = body.path("language").asText("javascript");
    if (!language.equals("javascript") && !language.equals(Designs.QUERY_LANGUAGE)) {
      throw DocumentException.unsupported("design documents in the language " + language);
    }
    Map<String, Design.View> views = new LinkedHashMap<>();
    object(body, "views").forEachEntry((name, view) -> views.put(name, view(name, view, language)));
    Map<String, SearchIndex> searches = new LinkedHashMap<>();
    object(body, "indexes")
        .forEachEntry((name, index) -> searches.put(name, SearchIndex.of(index)));
    return new Design(id, partitioned.asBoolean(partitionedDatabase), views, searches);
  }

  static DocumentException invalid(String reason) {
    return DocumentException.invalid("invalid_design_doc", reason);
  }

  private static Design.View view(String name, JsonNode view, String language) {
    JsonNode map = view.path("map");
    JsonNode reduce = view.path("reduce");
    if (name.equals("lib")) {
      throw DocumentException.unsupported("CommonJS modules in views.lib");
    } else if (map.isMissingNode()) {
      throw invalid("View `" + name + "` must contain map function");
    } else if (!reduce.isMissingNode() && !reduce.isTextual()) {
      throw invalid("`views." + name + ".reduce` field must have string type");
    }
    String reducer = reduce.isMissingNode() ? null : reduce.textValue().strip();
    if (reducer != null && reducer.startsWith("_") && !REDUCERS.contains(reducer)) {
      throw invalid("`" + reducer + "` is not a supported reduce function.");
    }
    if (language.equals(Designs.QUERY_LANGUAGE)) {
      object(view, "map");
      object(map, "fields");
      FieldIndex fields = FieldIndex.of(map);
      return new Design.View(new IndexCode(FieldIndex.KIND, map.toString()), reducer, fields);
    } else if (!map.isTextual()) {
      throw invalid("`views." + name + ".map` field must have string type");
    }
    return new Design.View(new IndexCode(Design.View.KIND, map.textValue()), reducer, null);
  }

  /** Returns a member, which must be an object or missing. */
  private static JsonNode object(JsonNode parent, String name) {
    JsonNode member = parent.path(name);
    if (!member.isMissingNode() && !member.isObject()) {
      throw invalid("`" + name + "` field must have object type");
    }
    return member;
  }
}
