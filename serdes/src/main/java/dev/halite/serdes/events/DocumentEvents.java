package dev.halite.serdes.events;

import dev.halite.config.events.ObjectFields;
import dev.halite.config.values.Type;
import java.util.Set;

/** Maps an event for a document database, which is the document itself, to the table's columns. */
final class DocumentEvents {
  private static final String ID = "_id";
  private static final String DELETED = "_deleted";

  /** An incoming revision is dropped, because the table assigns its own. */
  private static final Set<String> NOT_IN_BODY = Set.of(ID, "_rev", DELETED);

  private DocumentEvents() {}

  static boolean isDelete(ObjectFields document) {
    return document.get(DELETED) instanceof Boolean deleted && deleted;
  }

  static ObjectFields rowOf(ObjectFields document) {
    ObjectFields body = new ObjectFields();
    for (int position = 0; position < document.size(); position++) {
      if (!NOT_IN_BODY.contains(document.name(position))) {
        body.add(document.name(position), document.value(position));
      }
    }
    ObjectFields row = keyOf(document);
    row.add("doc", body);
    return row;
  }

  /** The key of a document or of a bare id. An unpartitioned table ignores the partition. */
  static ObjectFields keyOf(Object tree) {
    Object given = tree instanceof ObjectFields document ? document.get(ID) : tree;
    ObjectFields key = new ObjectFields();
    if (TreeValues.toType(given, Type.VARCHAR) instanceof String id) {
      key.add(ID, id);
      key.add("_partition", id.split(":", 2)[0]);
    }
    return key;
  }
}
