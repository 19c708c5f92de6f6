package dev.halite.documents.search;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.halite.documents.model.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.TokenStream;
import org.apache.lucene.analysis.tokenattributes.CharTermAttribute;
import org.apache.lucene.index.Term;
import org.apache.lucene.index.memory.MemoryIndex;
import org.apache.lucene.search.Query;

/**
 * The fields that a search function passed to {@code index} for one document. An entry holds them
 * as an array of {@code [name, value, stored, indexed]}.
 */
public record IndexedFields(List<Value> values) {
  /** A string, a number or a boolean. */
  record Value(String name, JsonNode value, boolean stored, boolean indexed) {
    /** The one term of a value that is not text. */
    Term term() {
      return value.isNumber()
          ? EncodedTerms.termOf(name, value.doubleValue())
          : new Term(name, value.asText());
    }
  }

  /** Reads the arguments of {@code index}, three for each call. Empty if any call is invalid. */
  public static Optional<IndexedFields> ofCalls(List<String> arguments) {
    List<Value> values = new ArrayList<>();
    for (int first = 0; first < arguments.size(); first += 3) {
      JsonNode name = Json.parse(arguments.get(first));
      JsonNode value = Json.parse(arguments.get(first + 1));
      JsonNode options = Json.parse(arguments.get(first + 2));
      if (!name.isTextual()
          || name.textValue().startsWith("_")
          || value.isNull()
          || value.isContainerNode()
          || options.path("boost").asDouble(1) != 1) {
        return Optional.empty();
      }
      JsonNode store = options.path("store");
      JsonNode index = options.path("index");
      values.add(
          new Value(
              name.textValue(),
              value,
              store.asBoolean() || store.asText().equals("yes"),
              index.asBoolean(true) && !index.asText().equals("no")));
    }
    return Optional.of(new IndexedFields(values));
  }

  static IndexedFields parse(String json) {
    return new IndexedFields(
        Json.parse(json)
            .valueStream()
            .map(
                field ->
                    new Value(
                        field.get(0).textValue(),
                        field.get(1),
                        field.get(2).booleanValue(),
                        field.get(3).booleanValue()))
            .toList());
  }

  public String toJson() {
    ArrayNode json = Json.array();
    values.forEach(
        field ->
            json.addArray()
                .add(field.name())
                .add(field.value())
                .add(field.stored())
                .add(field.indexed()));
    return json.toString();
  }

  /**
   * The terms as the text of the store's column. Analysis stops once the text is longer than {@code
   * most}, so the caller must check the length.
   */
  public String words(Analyzer analyzer, int most) {
    StringJoiner words = new StringJoiner(" ");
    for (Value field : values) {
      if (field.indexed() && field.value().isTextual()) {
        addWords(field, analyzer, words, most);
      } else if (field.indexed()) {
        words.add(EncodedTerms.of(field.term()));
      }
    }
    return words.toString();
  }

  boolean matches(Query query, Analyzer analyzer) {
    MemoryIndex index = new MemoryIndex();
    for (Value field : values) {
      if (field.indexed() && field.value().isTextual()) {
        index.addField(field.name(), field.value().textValue(), analyzer);
      } else if (field.indexed()) {
        index.addField(
            field.term().field(), index.keywordTokenStream(List.of(field.term().text())));
      }
    }
    return index.search(query) > 0;
  }

  Stream<JsonNode> valuesOf(String name) {
    return values.stream().filter(field -> field.name().equals(name)).map(Value::value);
  }

  /** A field with several values is an array. */
  ObjectNode stored(Predicate<String> wanted) {
    ObjectNode json = Json.object();
    for (Value field : values) {
      if (field.stored() && wanted.test(field.name())) {
        JsonNode earlier = json.putIfAbsent(field.name(), field.value());
        if (earlier != null) {
          json.set(
              field.name(),
              (earlier instanceof ArrayNode several ? several : Json.array().add(earlier))
                  .add(field.value()));
        }
      }
    }
    return json;
  }

  private static void addWords(Value field, Analyzer analyzer, StringJoiner words, int most) {
    try (TokenStream tokens = analyzer.tokenStream(field.name(), field.value().textValue())) {
      CharTermAttribute text = tokens.addAttribute(CharTermAttribute.class);
      tokens.reset();
      while (words.length() <= most && tokens.incrementToken()) {
        words.add(EncodedTerms.of(new Term(field.name(), text.toString())));
      }
      tokens.end();
    } catch (IOException impossible) {
      throw new UncheckedIOException(impossible);
    }
  }
}
