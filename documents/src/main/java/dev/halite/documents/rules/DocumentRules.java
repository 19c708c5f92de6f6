package dev.halite.documents.rules;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Utf8;
import dev.halite.config.errors.ErrorCode;
import dev.halite.config.indexes.Index;
import dev.halite.config.settings.Setting;
import dev.halite.config.settings.Settings;
import dev.halite.config.values.JsonText;
import dev.halite.documents.model.DocumentException;
import dev.halite.documents.model.Ids;
import dev.halite.documents.model.Json;
import dev.halite.documents.model.Revisions;
import dev.halite.documents.scripts.Scripts;
import dev.halite.documents.tables.Database;
import dev.halite.plan.mutations.Mutation;
import dev.halite.plan.rules.IndexFunction;
import dev.halite.plan.rules.TableRules;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Checks every write to a document database and assigns its revision, whether it comes from the
 * document API, from SQL or from a source.
 */
public final class DocumentRules implements TableRules {
  private final Database database;
  private final Scripts scripts;
  private final long documentMaxBytes;
  private final long partitionMaxBytes;

  private DocumentRules(Database database, Scripts scripts, Settings settings) {
    this.database = database;
    this.scripts = scripts;
    documentMaxBytes = settings.get(Setting.DOCUMENT_MAX_BYTES);
    partitionMaxBytes = settings.get(Setting.DOCUMENT_PARTITION_MAX_BYTES);
  }

  public static TableRules.Provider provider(Scripts scripts, Settings settings) {
    return table ->
        table.options().documents() == null
            ? null
            : new DocumentRules(new Database(table), scripts, settings);
  }

  @Override
  public List<Mutation.Cell> write(TableRules.RowValues before, List<Mutation.Cell> cells) {
    Object body = before.of(Database.BODY.field());
    Object sent = null;
    for (Mutation.Cell cell : cells) {
      if (cell.field().equals(Database.BODY.field())) {
        body = cell.value();
      } else {
        sent = cell.value();
      }
    }
    JsonText checked = checkedBody(checkedId(before), body);
    return List.of(
        new Mutation.Cell(Database.REVISION.field(), nextRevision(before, checked.text(), sent)),
        new Mutation.Cell(Database.BODY.field(), checked));
  }

  @Override
  public @Nullable Object delete(TableRules.RowValues before, Mutation.Delete delete) {
    if (!delete.targets().isEmpty()) {
      throw ErrorCode.INVALID_QUERY.error(
          "A document is deleted whole. Name no columns in the DELETE.");
    } else if (delete.version() == null && before.of(Database.REVISION.field()) == null) {
      return before.of(Database.DELETED_REVISION);
    }
    return nextRevision(before, null, delete.version());
  }

  @Override
  public @Nullable String partitionKeyOf(List<Object> key) {
    return database.isPartitioned() ? (String) key.get(0) : null;
  }

  @Override
  public long sizeOf(TableRules.RowValues row) {
    return sizeOf(
        String.valueOf(row.of(Database.ID.field())), String.valueOf(row.of(Database.BODY.field())));
  }

  @Override
  public void requireRoom(String partitionKey, long bytes) {
    if (bytes >= partitionMaxBytes) {
      throw ErrorCode.FORBIDDEN.error(
          "The partition has reached documents.partition.max.bytes. Delete or shrink its"
              + " documents.");
    }
  }

  @Override
  public IndexFunction functionOf(Index index) {
    return new IndexFunctions(database, index, scripts);
  }

  /**
   * A revision that is sent must be the successor of the current revision. If the document has
   * none, any valid revision is accepted, so that a backup or an export keeps its revisions.
   */
  private static String nextRevision(
      TableRules.RowValues before, @Nullable String body, @Nullable Object sent) {
    Object live = before.of(Database.REVISION.field());
    String current = (String) (live != null ? live : before.of(Database.DELETED_REVISION));
    if (sent != null && current == null) {
      return asValue(() -> Revisions.checked(sent.toString()));
    }
    String next = Revisions.after(current, body);
    if (sent != null && !sent.equals(next)) {
      throw ErrorCode.ALREADY_EXISTS.error(
          "The _rev does not follow the document's. Leave it out to overwrite the document.");
    }
    return next;
  }

  private String checkedId(TableRules.RowValues row) {
    String id = (String) requireNonNull(row.of(Database.ID.field()));
    if (Ids.isDesign(id)) {
      throw ErrorCode.INVALID_VALUE.error(
          "A design document is not a row. Write it through /cloudant.");
    } else if (database.isPartitioned()
        && !Ids.partitionOf(id).equals(row.of(Database.PARTITION.field()))) {
      throw ErrorCode.INVALID_VALUE.error("The _id must start with the _partition and a colon.");
    }
    return asValue(
        () -> {
          Ids.check(id, database.isPartitioned());
          return id;
        });
  }

  private JsonText checkedBody(String id, @Nullable Object body) {
    if (!(body instanceof JsonText json) || !json.text().startsWith("{")) {
      throw ErrorCode.INVALID_VALUE.error("Column doc must be a JSON object.");
    } else if (sizeOf(id, json.text()) > documentMaxBytes) {
      throw ErrorCode.LIMIT_EXCEEDED.error(
          "The document is larger than the %d bytes of documents.document.max.bytes.",
          documentMaxBytes);
    } else if (json.text().contains("\"_")
        && Json.parse(json.text())
            .propertyStream()
            .anyMatch(member -> member.getKey().startsWith("_"))) {
      throw ErrorCode.INVALID_VALUE.error(
          "No member of column doc may start with an underscore: _id and _rev are columns, and the"
              + " rest are reserved.");
    }
    return json;
  }

  private static long sizeOf(String id, String body) {
    return (long) Utf8.encodedLength(id) + Utf8.encodedLength(body);
  }

  /**
   * Reports a failed check as INVALID_VALUE. Only SQL and sources can fail one, since the document
   * API has made the checks already.
   */
  private static String asValue(Supplier<String> check) {
    try {
      return check.get();
    } catch (DocumentException invalid) {
      throw ErrorCode.INVALID_VALUE.error("%s.", invalid.getMessage());
    }
  }
}
