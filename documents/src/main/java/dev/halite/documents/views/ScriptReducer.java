package dev.halite.documents.views;

import com.fasterxml.jackson.databind.JsonNode;
import dev.halite.config.limits.Deadline;
import dev.halite.documents.model.DocumentException;
import dev.halite.documents.model.Json;
import dev.halite.documents.scripts.FunctionKind;
import dev.halite.documents.scripts.ScriptResult;
import dev.halite.documents.scripts.Scripts;
import dev.halite.documents.tables.DocumentScan;
import java.util.ArrayList;
import java.util.List;

/**
 * A reduce function in JavaScript: on the entries a few hundred at a time, then on its own results.
 */
final class ScriptReducer implements Reducer {
  private static final int VALUES_A_CALL = 200;
  private static final int CHARACTERS_A_CALL = 1 << 20;

  private final Scripts scripts;
  private final String source;
  private final Deadline deadline;
  private final List<String> keys = new ArrayList<>();
  private final List<String> values = new ArrayList<>();
  private final List<String> reduced = new ArrayList<>();
  private long characters;
  private long reducedCharacters;

  ScriptReducer(Scripts scripts, String source, Deadline deadline) {
    this.scripts = scripts;
    this.source = source;
    this.deadline = deadline;
  }

  @Override
  public void add(DocumentScan.ViewEntry entry) {
    if (values.size() == VALUES_A_CALL || characters > CHARACTERS_A_CALL) {
      reduce();
    }
    keys.add("[" + entry.key() + "," + Json.quoted(entry.id()) + "]");
    values.add(entry.value());
    characters += entry.key().length() + entry.value().length();
  }

  @Override
  public JsonNode result() {
    reduce();
    if (reduced.size() > 1) {
      reduceAgain();
    }
    return Json.parse(reduced.get(0));
  }

  private void reduce() {
    if (reduced.size() == VALUES_A_CALL || reducedCharacters > CHARACTERS_A_CALL) {
      reduceAgain();
    }
    keep(call(array(keys), values, false));
    characters = 0;
    keys.clear();
    values.clear();
  }

  private void reduceAgain() {
    String result = call("null", reduced, true);
    reduced.clear();
    reducedCharacters = 0;
    keep(result);
  }

  private void keep(String result) {
    reduced.add(result);
    reducedCharacters += result.length();
  }

  private String call(String givenKeys, List<String> givenValues, boolean again) {
    deadline.check();
    String arguments = array(List.of(givenKeys, array(givenValues), String.valueOf(again)));
    ScriptResult result = scripts.call(FunctionKind.REDUCE, source, arguments);
    if (result.failure() != null) {
      throw new DocumentException(
          500, "reduce_error", "The reduce function failed: " + result.failure());
    }
    return result.values().get(0);
  }

  private static String array(List<String> elements) {
    return "[" + String.join(",", elements) + "]";
  }
}
