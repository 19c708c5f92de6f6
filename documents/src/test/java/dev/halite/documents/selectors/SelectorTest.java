package dev.halite.documents.selectors;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.halite.config.errors.HaliteException;
import dev.halite.config.limits.Budget;
import dev.halite.config.limits.Deadline;
import dev.halite.config.values.ValueJson;
import dev.halite.documents.model.DocumentException;
import dev.halite.documents.model.Json;
import dev.halite.plan.expressions.Regex;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SelectorTest {
  private static final Budget FAR = Budget.unlimited();
  private static final JsonNode DOCUMENT =
      json(
          "{'_id':'B','n':7,'s':'Abc','tags':['x',2],'in':{'a.b':[{'k':1},{'k':2}]},'nothing':null}");

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {}                                             | true
          {'n':7.0,'s':{'$gt':'abc','$lt':'b'}}          | true
          {'_id':{'$gt':'a'}}                            | false
          {'n':{'$lt':''}}                               | true
          {'missing':{'$ne':1}}                          | false
          {'$not':{'missing':1}}                         | false
          {'$nor':[{'missing':{'$exists':true}},{'n':8}]}| true
          {'n.deeper':{'$exists':false}}                 | false
          {'nothing':{'$type':'null'}}                   | true
          {'tags':{'$in':[2],'$all':[2,'x'],'$size':2}}  | true
          {'tags':{'$nin':['x']}}                        | false
          {'tags':{'$all':[]}}                           | false
          {'tags.1':{'$mod':[2,0]}}                      | true
          {'s':{'$beginsWith':'Ab','$regex':'(?i)^aBC$'}}| true
          {'s':{'$not':{'$regex':'c'}}}                  | false
          {'in':{'a\\\\.b':{'$elemMatch':{'k':2}}}}      | true
          {'in':{'a\\\\.b':{'$allMatch':{'k':2}}}}       | false
          {'in':{'$keyMapMatch':{'$eq':'a.b'}}}          | true
          {'in':{}}                                      | false
          """)
  void selectorsAndTheirNormalFormsMatchAsInCouchDb(String text, boolean matches) {
    Selector selector = Selector.of(json(text));
    assertThat(selector.matches(DOCUMENT, FAR)).isEqualTo(matches);
    assertThat(Selector.of(selector.toJson()).matches(DOCUMENT, FAR)).isEqualTo(matches);
  }

  @Test
  void aPatternThatWouldBacktrackForEverEnds() {
    assertThat(
            Regex.of("^(a+)+$", IllegalStateException::new)
                .isFoundIn("a".repeat(10_000) + "!", FAR))
        .isFalse();
  }

  @Test
  void aFilterOfAnIndexHasAFixedBudget() {
    String list = "[" + "1,".repeat(20_000) + "1]";
    Selector selector = Selector.of(Json.parse("{\"a\":{\"$in\":" + list.replace('1', '2') + "}}"));
    assertThatThrownBy(
            () -> selector.matches(Json.parse("{\"a\":" + list + "}"), Budget.ofRecord()))
        .hasMessageContaining("200,000,000 steps");
  }

  @Test
  void aMatchStopsAtTheDeadline() {
    assertThatThrownBy(
            () ->
                Regex.of("a*b", IllegalStateException::new)
                    .isFoundIn("a".repeat(100_000), Budget.of(Deadline.after(Duration.ZERO))))
        .isInstanceOf(HaliteException.class);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "(",
        "(?=a)",
        "(?i)\u1c80",
        "((a{1000}){1000}){1000}",
        "((a{1000})\\Q\\E{1000})\\Q\\E{1000}",
        "((a{1000,}){0,1000}){1000}"
      })
  void aPatternThatIsMalformedOrHugeIsRefused(String pattern) {
    assertThatThrownBy(
            () ->
                Selector.of(Json.parse("{\"a\":{\"$regex\":%s}}".formatted(ValueJson.of(pattern)))))
        .isInstanceOf(DocumentException.class)
        .hasMessageContaining("$regex");
  }

  @Test
  void aSelectorThatUnfoldsTooFarIsRefused() {
    String patterns = "{'$or':" + Collections.nCopies(1000, "{'a':{'$regex':'a{1000}'}}") + "}";
    String paths = "{'" + "a".repeat(1000) + "':{'$or':" + Collections.nCopies(1000, 1) + "}}";

    for (String text : List.of(patterns, paths)) {
      assertThatThrownBy(() -> Selector.of(json(text))).hasMessageContaining("too large");
    }
  }

  private static JsonNode json(String text) {
    return Json.parse(text.replace('\'', '"'));
  }
}
