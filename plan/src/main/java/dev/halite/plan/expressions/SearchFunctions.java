package dev.halite.plan.expressions;

import static java.util.Objects.requireNonNull;

import dev.halite.config.errors.ErrorCode;
import dev.halite.config.limits.Budget;
import dev.halite.config.values.JsonText;
import dev.halite.config.values.Type;
import dev.halite.plan.expressions.Expression.Literal;
import dev.halite.plan.text.Analyzers;
import dev.halite.plan.text.ClauseFinder;
import dev.halite.plan.text.Highlighter;
import dev.halite.plan.text.SearchText;
import dev.halite.plan.text.TextColumn;
import dev.halite.plan.text.TextSearch;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** MATCH and HIGHLIGHT, evaluated from the texts of a row. */
public final class SearchFunctions {
  /** Escaping makes a character up to six, and each word of one letter may get a mark. */
  private static final int HTML_COPIES = 10;

  private static final Pattern ESCAPE = Pattern.compile("\\\\(u....|.)");

  private SearchFunctions() {}

  /** The call that highlights a text. */
  public static Expression highlightOf(
      Expression text, String analyzer, SearchText search, Expression length) {
    return new Expression.Call(
        Operator.HIGHLIGHT,
        List.of(
            text,
            new Literal(search.text(), Type.VARCHAR),
            length,
            new Literal(analyzer, Type.VARCHAR),
            new Literal(search.asYouType(), Type.BOOLEAN),
            new Literal(search.typos(), Type.BOOLEAN),
            new Literal(search.synonyms(), Type.VARCHAR)),
        Type.VARCHAR);
  }

  /** Gives a column's text from its field's value. */
  public static Function<@Nullable Object, @Nullable String> textOf(TextColumn column) {
    JsonPath path = JsonPath.of(column.path());
    return value -> value instanceof JsonText json ? searchable(path.find(json)) : (String) value;
  }

  static Expression.Reference fieldOf(TextColumn column) {
    return new Expression.Reference(
        column.field(), column.path().isEmpty() ? Type.VARCHAR : Type.JSON);
  }

  static ValueReader match(
      Expression.Match match, Function<Expression, ValueReader> readers, Budget budget) {
    TextSearch search = match.parse(budget);
    List<ClauseFinder> finders = new ArrayList<>();
    List<Runnable> reads = new ArrayList<>();
    for (TextColumn column : match.columns()) {
      ClauseFinder finder =
          new ClauseFinder(search.clausesOf(finders.size()), column.textAnalyzer(), budget);
      ValueReader field = readers.apply(fieldOf(column));
      Function<@Nullable Object, @Nullable String> text = textOf(column);
      finders.add(finder);
      reads.add(() -> finder.read(text.apply(field.read())));
    }
    return () -> {
      reads.forEach(Runnable::run);
      return search.matches(clause -> finders.get(clause.column()).has(clause));
    };
  }

  static StrictFunction highlight(Expression.Call call, Budget budget) {
    IntFunction<Object> constant =
        at -> requireNonNull(((Literal) call.arguments().get(at)).value());
    SearchText search =
        new SearchText(
            (String) constant.apply(1),
            false,
            (Boolean) constant.apply(4),
            (Boolean) constant.apply(5),
            (String) constant.apply(6));
    Highlighter highlighter =
        new Highlighter(Analyzers.named((String) constant.apply(3)), search, budget);
    return values -> {
      String text = (String) values[0];
      long length = (Long) values[2];
      if (length < 1) {
        throw ErrorCode.INVALID_VALUE.error(
            "The length of a HIGHLIGHT is %d. Give a number of characters above 0.", length);
      }
      int kept = length < text.codePointCount(0, text.length()) ? (int) length : text.length();
      budget.claim(HTML_COPIES * Metering.CHARACTER_BYTES * kept);
      return highlighter.highlight(text, kept);
    };
  }

  /**
   * An array or an object is searched as its JSON, in which an escaped line break must not join two
   * words.
   */
  private static @Nullable String searchable(@Nullable JsonText json) {
    if (json == null || json.text().startsWith("\"")) {
      return (String) JsonFunctions.textOf(json);
    }
    return ESCAPE.matcher(json.text()).replaceAll(" ");
  }
}
