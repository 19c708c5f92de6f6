package dev.halite.documents.designs;

import com.fasterxml.jackson.databind.JsonNode;
import dev.halite.config.indexes.IndexCode;
import dev.halite.documents.model.DocumentException;
import dev.halite.plan.text.Analyzers;
import java.util.HashMap;
import java.util.Map;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.CharArraySet;
import org.apache.lucene.analysis.classic.ClassicAnalyzer;
import org.apache.lucene.analysis.core.SimpleAnalyzer;
import org.apache.lucene.analysis.email.UAX29URLEmailAnalyzer;
import org.apache.lucene.analysis.en.EnglishAnalyzer;
import org.apache.lucene.analysis.miscellaneous.PerFieldAnalyzerWrapper;
import org.apache.lucene.analysis.standard.StandardAnalyzer;

/**
 * An index for {@code _search}.
 *
 * @param source the function that calls {@code index}
 */
public record SearchIndex(IndexCode code, String source, Analyzer analyzer) {
  public static final String KIND = "search";

  /** Reads a member of a design document's {@code indexes}. */
  public static SearchIndex of(JsonNode definition) {
    JsonNode source = definition.path("index");
    if (!source.isTextual()) {
      throw DesignReader.invalid("Each of `indexes` must have a function as its `index`");
    }
    return new SearchIndex(
        new IndexCode(KIND, definition.toString()),
        source.textValue(),
        analyzerOf(definition.path("analyzer")));
  }

  private static Analyzer analyzerOf(JsonNode definition) {
    String name =
        definition.isObject() ? definition.path("name").asText() : definition.asText("standard");
    JsonNode stopWords = definition.path("stopwords");
    if (!stopWords.isMissingNode() && !name.equals("standard")) {
      throw DocumentException.unsupported("stopwords for any analyzer but standard");
    }
    return switch (name) {
      case "perfield" -> {
        Map<String, Analyzer> fields = new HashMap<>();
        definition
            .path("fields")
            .forEachEntry((field, analyzer) -> fields.put(field, analyzerOf(analyzer)));
        yield new PerFieldAnalyzerWrapper(analyzerOf(definition.path("default")), fields);
      }
      // Unlike that of SQL, Cloudant's standard analyzer drops English stop words.
      case "standard" ->
          new StandardAnalyzer(
              stopWords.isMissingNode()
                  ? EnglishAnalyzer.ENGLISH_STOP_WORDS_SET
                  : new CharArraySet(stopWords.valueStream().map(JsonNode::asText).toList(), true));
      case "classic" -> new ClassicAnalyzer();
      case "email" -> new UAX29URLEmailAnalyzer();
      case "simple" -> new SimpleAnalyzer();
      default -> {
        if (!Analyzers.names().contains(name)) {
          throw DesignReader.invalid(
              "There is no analyzer "
                  + name
                  + ". The analyzers are perfield, classic, email, simple, "
                  + String.join(", ", Analyzers.names()));
        }
        yield Analyzers.lucene(name);
      }
    };
  }
}
