package dev.halite.documents.rules;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.halite.config.errors.ErrorCode;
import dev.halite.config.indexes.Index;
import dev.halite.config.indexes.IndexCode;
import dev.halite.config.limits.Budget;
import dev.halite.config.limits.Deadline;
import dev.halite.config.values.Binary;
import dev.halite.config.values.JsonText;
import dev.halite.documents.designs.Design;
import dev.halite.documents.designs.FieldIndex;
import dev.halite.documents.designs.SearchIndex;
import dev.halite.documents.model.Document;
import dev.halite.documents.model.Ids;
import dev.halite.documents.model.Json;
import dev.halite.documents.scripts.FunctionKind;
import dev.halite.documents.scripts.Scripts;
import dev.halite.documents.search.IndexedFields;
import dev.halite.documents.selectors.SelectorPath;
import dev.halite.documents.tables.Database;
import dev.halite.documents.tables.EntryLayouts;
import dev.halite.documents.tables.ViewPositions;
import dev.halite.plan.rules.IndexFunction;
import dev.halite.plan.rules.TableRules;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;

/**
 * The code of one index: a map function, the fields of an index for {@code _find}, or a search
 * function.
 */
final class IndexFunctions implements IndexFunction {
  private static final Logger LOG = LoggerFactory.getLogger(IndexFunctions.class);

  /** Limits the keys of a document's entries, which are all stored in one record. */
  private static final long MOST_KEY_BYTES = 4 << 20;

  private static final int MOST_WORD_CHARACTERS = 4 << 20;

  /** The rest of a batch is deferred after this time, so that a transaction stays short. */
  private static final Duration TIME_SLICE = Duration.ofSeconds(2);

  private final String subject;
  private final boolean partitioned;
  private final Function<List<Document>, List<Result>> function;
  private boolean warned;

  IndexFunctions(Database database, Index index, Scripts scripts) {
    subject = index.name() + " of database " + database.name();
    partitioned = EntryLayouts.isPartitioned(index);
    IndexCode code = requireNonNull(index.code());
    function =
        switch (code.kind()) {
          case Design.View.KIND ->
              documents -> run(scripts, FunctionKind.MAP, code.source(), documents, this::emitted);
          case FieldIndex.KIND -> {
            FieldIndex fields = FieldIndex.of(Json.parse(code.source()));
            yield documents -> keyed(fields, documents);
          }
          case SearchIndex.KIND -> {
            SearchIndex search = SearchIndex.of(Json.parse(code.source()));
            yield documents ->
                run(
                    scripts,
                    FunctionKind.SEARCH,
                    search.source(),
                    documents,
                    (document, calls) -> indexed(search, document, calls));
          }
          default ->
              throw ErrorCode.INTERNAL.error(
                  "Index %s has code of the kind %s. Upgrade Halite.", subject, code.kind());
        };
  }

  @Override
  public List<Result> apply(List<TableRules.RowValues> rows) {
    return function.apply(rows.stream().map(IndexFunctions::documentOf).toList());
  }

  private List<Result> run(
      Scripts scripts,
      FunctionKind kind,
      String source,
      List<Document> documents,
      BiFunction<Document, List<String>, Result> reader) {
    List<String> texts = documents.stream().map(Document::text).toList();
    List<Result> results = new ArrayList<>(documents.size());
    BatchMemoryLimit memory = new BatchMemoryLimit();
    scripts.runSome(
        subject,
        kind,
        source,
        texts,
        call -> {
          if (memory.isClosed()) {
            return;
          }
          Document document = documents.get(results.size());
          String failure = call.failure();
          Result result =
              failure != null
                  ? failed(document, failure)
                  : guarded(document, () -> reader.apply(document, call.values()));
          if (memory.admits(texts.get(results.size()).length(), result)) {
            results.add(result);
          }
        });
    return results;
  }

  /**
   * Builds a document's entries from the arguments of {@code emit}: alternating keys and values.
   */
  private Result emitted(Document document, List<String> arguments) {
    List<List<@Nullable Object>> entries = new ArrayList<>(arguments.size() / 2);
    long keyBytes = 0;
    for (int first = 0; first < arguments.size(); first += 2) {
      Binary position =
          ViewPositions.of(Json.parse(arguments.get(first)), document.id(), entries.size());
      // A stored key also holds the row's key, and an id's character may take three bytes.
      keyBytes += position.bytes().length + 9L * document.id().length();
      if (keyBytes > MOST_KEY_BYTES) {
        return failed(document, "Its keys are too large.");
      }
      List<@Nullable Object> entry = new ArrayList<>(4);
      if (partitioned) {
        entry.add(Ids.partitionOf(document.id()));
      }
      Collections.addAll(
          entry,
          position,
          new JsonText(arguments.get(first)),
          new JsonText(arguments.get(first + 1)));
      entries.add(entry);
    }
    return new Result(entries, false);
  }

  private List<Result> keyed(FieldIndex index, List<Document> documents) {
    Deadline slice = Deadline.after(TIME_SLICE);
    BatchMemoryLimit memory = new BatchMemoryLimit();
    List<Result> results = new ArrayList<>(documents.size());
    for (Document document : documents) {
      Result result = guarded(document, () -> keyed(index, document));
      if (memory.admits(document.text().length(), result)) {
        results.add(result);
      }
      if (memory.isClosed() || slice.hasPassed()) {
        break;
      }
    }
    return results;
  }

  private Result keyed(FieldIndex index, Document document) {
    JsonNode json = Json.parse(document.text());
    List<JsonNode> values = new ArrayList<>();
    for (SelectorPath path : index.fields().paths()) {
      JsonNode value = path.valueIn(json);
      if (value == null) {
        return Result.NOTHING;
      }
      values.add(value);
    }
    if (!index.filter().matches(json, Budget.ofRecord())) {
      return Result.NOTHING;
    }
    StringJoiner key = new StringJoiner(",", "[", "]");
    for (JsonNode value : values) {
      if (key.add(value.toString()).length() > MOST_KEY_BYTES) {
        return failed(document, "Its keys are too large.");
      }
    }
    return emitted(document, List.of(key.toString(), "null"));
  }

  private Result indexed(SearchIndex index, Document document, List<String> calls) {
    if (calls.isEmpty()) {
      return Result.NOTHING;
    }
    IndexedFields fields = IndexedFields.ofCalls(calls).orElse(null);
    if (fields == null) {
      return failed(
          document,
          "index takes a name without a leading underscore, and a string, a number or a boolean. It"
              + " takes no boost: boost in the query.");
    }
    String words = fields.words(index.analyzer(), MOST_WORD_CHARACTERS);
    if (words.length() > MOST_WORD_CHARACTERS) {
      return failed(document, "It has too many terms.");
    }
    List<@Nullable Object> entry = new ArrayList<>(List.of(words, new JsonText(fields.toJson())));
    if (partitioned) {
      entry.add(Ids.partitionOf(document.id()));
    }
    return new Result(List.of(entry), false);
  }

  /**
   * A function's output is untrusted, so a failure to read it fails the document and not the task.
   */
  private Result guarded(Document document, Supplier<Result> work) {
    try {
      return work.get();
    } catch (RuntimeException | StackOverflowError unusable) {
      return failed(document, unusable.toString());
    }
  }

  private Result failed(Document document, String reason) {
    LOG.atLevel(warned ? Level.DEBUG : Level.WARN)
        .log(
            "Index {} leaves out document {}: {}",
            subject,
            Json.quoted(document.id()),
            Json.quoted(reason));
    warned = true;
    return Result.FAILED;
  }

  private static Document documentOf(TableRules.RowValues row) {
    return new Document(
        String.valueOf(row.of(Database.ID.field())),
        String.valueOf(row.of(Database.REVISION.field())),
        String.valueOf(row.of(Database.BODY.field())));
  }
}
