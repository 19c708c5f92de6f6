package dev.halite.documents.tables;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.halite.config.errors.HaliteException;
import dev.halite.config.values.JsonText;
import dev.halite.documents.model.Document;
import dev.halite.documents.model.DocumentException;
import dev.halite.documents.model.Edit;
import dev.halite.documents.model.Json;
import dev.halite.plan.backend.Writes;
import dev.halite.plan.mutations.Mutation;
import dev.halite.plan.mutations.WriteOutcome;
import java.time.Clock;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Writes documents. Each edit is checked against the stored revision, and then again by the table's
 * task, which decides a race.
 */
public record DocumentWriter(Writes writes, Clock clock) {
  /**
   * A partition reports at most this much text of a request's refusals. Each round is small enough
   * that all of its edits could be refused within that.
   */
  private static final int REFUSAL_CHARACTERS = 250_000;

  private static final int CHARACTERS_A_REFUSAL = 180;

  /** The result of an edit: its revision, or else a refusal. */
  public record EditResult(
      String id, @Nullable String revision, @Nullable DocumentException refusal) {
    public static EditResult of(Document document) {
      return new EditResult(document.id(), document.revision(), null);
    }

    public static EditResult refused(String id, DocumentException refusal) {
      return new EditResult(id, null, refusal);
    }

    public ObjectNode toJson() {
      return refusal == null
          ? Json.object().put("ok", true).put("id", id).put("rev", revision)
          : Json.object().put("id", id).setAll(refusal.toJson());
    }
  }

  /** Returns once every query sees the edits. Thousands of them share one commit. */
  public List<EditResult> write(DatabaseScope scope, List<Edit> edits) {
    List<EditResult> results = new ArrayList<>(edits.size());
    while (results.size() < edits.size()) {
      results.addAll(
          writeRound(
              scope, nextRound(scope.database(), edits.subList(results.size(), edits.size()))));
    }
    return results;
  }

  /**
   * The longest prefix of the edits that repeats no id and whose refusals could all be reported.
   */
  private static List<Edit> nextRound(Database database, List<Edit> edits) {
    ToIntFunction<List<Object>> router = database.table().router();
    int[] refusalCharacters = new int[database.table().partitions()];
    Set<String> ids = new HashSet<>();
    for (Edit edit : edits) {
      int partition = router.applyAsInt(database.keyOf(edit.id()));
      refusalCharacters[partition] += CHARACTERS_A_REFUSAL + 2 * edit.id().length();
      if (refusalCharacters[partition] > REFUSAL_CHARACTERS || !ids.add(edit.id())) {
        break;
      }
    }
    return edits.subList(0, ids.size());
  }

  private Collection<EditResult> writeRound(DatabaseScope scope, List<Edit> edits) {
    Database database = scope.database();
    Map<String, Document> stored = scope.lookUpRevisions(edits.stream().map(Edit::id).toList());
    Writes.Writer writer = writes.open(database.table(), null, scope.deadline());
    Mutation.Stamp stamp = new Mutation.Stamp(clock.millis(), false);
    Map<String, EditResult> results = new LinkedHashMap<>();
    for (Edit edit : edits) {
      try {
        Document next = edit.applyTo(stored.get(edit.id()));
        writer.add(mutationOf(database.keyOf(edit.id()), next, stamp));
        results.put(edit.id(), EditResult.of(next));
      } catch (DocumentException conflict) {
        results.put(edit.id(), EditResult.refused(edit.id(), conflict));
      }
    }
    for (WriteOutcome.Refusal refusal : writer.finish(Writes.Ack.VISIBLE).refusals()) {
      String id = (String) refusal.key().get(refusal.key().size() - 1);
      results.put(id, EditResult.refused(id, exceptionOf(refusal)));
    }
    return results.values();
  }

  private static Mutation mutationOf(List<Object> key, Document document, Mutation.Stamp stamp) {
    String body = document.body();
    if (body == null) {
      return new Mutation.Delete(List.of(key), null, List.of(), document.revision(), stamp);
    }
    List<Mutation.Cell> cells =
        List.of(
            new Mutation.Cell(Database.REVISION.field(), document.revision()),
            new Mutation.Cell(Database.BODY.field(), new JsonText(body)));
    return new Mutation.Put(key, cells, Mutation.Mode.MERGE, stamp);
  }

  private static DocumentException exceptionOf(WriteOutcome.Refusal refusal) {
    return switch (refusal.code()) {
      case ALREADY_EXISTS -> DocumentException.conflict();
      case FORBIDDEN -> new DocumentException(403, "partition_overflow", refusal.message());
      case LIMIT_EXCEEDED -> new DocumentException(413, "document_too_large", refusal.message());
      default -> DocumentException.of(new HaliteException(refusal.code(), refusal.message(), null));
    };
  }
}
