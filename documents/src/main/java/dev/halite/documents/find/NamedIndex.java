package dev.halite.documents.find;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.halite.documents.designs.Design;
import dev.halite.documents.designs.FieldIndex;
import dev.halite.documents.model.Ids;
import dev.halite.documents.model.Json;
import dev.halite.documents.selectors.SelectorPath;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An index for {@code _find}, with the design document that declares it. */
record NamedIndex(Design design, String name, FieldIndex definition) {
  /** All indexes for {@code _find}, by design document and then in declared order. */
  static List<NamedIndex> allOf(List<Design> designs) {
    List<NamedIndex> indexes = new ArrayList<>();
    for (Design design : designs) {
      design
          .views()
          .forEach(
              (name, view) -> {
                if (view.fields() != null) {
                  indexes.add(new NamedIndex(design, name, view.fields()));
                }
              });
    }
    return indexes;
  }

  /** Describes an index or, given null, the built-in {@code _all_docs} index. */
  static ObjectNode describe(@Nullable NamedIndex index) {
    if (index == null) {
      ObjectNode json =
          Json.object().putNull("ddoc").put("name", "_all_docs").put("type", "special");
      json.putObject("def").putArray("fields").addObject().put("_id", "asc");
      return json;
    }
    return Json.object()
        .put("ddoc", index.design.id())
        .put("name", index.name)
        .put("type", "json")
        .put("partitioned", index.design.partitioned())
        .set("def", index.definition.toDefinition());
  }

  List<SelectorPath> paths() {
    return definition.fields().paths();
  }

  boolean isNamedBy(List<String> names) {
    return !names.isEmpty()
        && design.id().equals(Ids.DESIGN + names.get(0))
        && (names.size() == 1 || name.equals(names.get(1)));
  }
}
