package dev.halite.sql.binding;

import static dev.halite.config.errors.ErrorCode.INVALID_QUERY;
import static java.util.Objects.requireNonNull;

import dev.halite.config.columns.Field;
import dev.halite.config.errors.Suggestions;
import dev.halite.config.values.Type;
import dev.halite.config.values.ValueText;
import dev.halite.plan.expressions.Expression;
import dev.halite.plan.expressions.Expression.Literal;
import dev.halite.plan.expressions.Expression.Score;
import dev.halite.plan.expressions.Expression.Variable;
import dev.halite.plan.expressions.Expressions;
import dev.halite.plan.expressions.Operator;
import dev.halite.plan.expressions.SearchFunctions;
import dev.halite.plan.predicates.PathValue;
import dev.halite.plan.text.Analyzers;
import dev.halite.plan.text.SearchText;
import dev.halite.sql.relational.PlanNode.Scan;
import dev.halite.sql.tree.ExpressionNode;
import dev.halite.sql.tree.ExpressionNode.Against;
import dev.halite.sql.tree.ExpressionNode.Highlight;
import dev.halite.sql.tree.ExpressionNode.MatchAgainst;
import dev.halite.sql.tree.ExpressionNode.Searched;
import dev.halite.sql.tree.OptionList;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Binds MATCH and HIGHLIGHT. */
record SearchBinder(Scope scope, StatementContext context, ColumnBinder columns) {
  private static final String ALL_WORDS = "all_words";
  private static final String AS_YOU_TYPE = "as_you_type";
  private static final String TYPOS = "typos";
  private static final List<String> OPTIONS = List.of(ALL_WORDS, AS_YOU_TYPE, TYPOS);
  private static final Literal PASSAGE_LENGTH = new Literal(200L, Type.BIGINT);

  Expression match(MatchAgainst node) {
    if (scope.event() != null) {
      throw INVALID_QUERY.error(
          "MATCH needs a search index, and a mapping reads single events. Use LIKE or ILIKE.");
    }
    Scan first = null;
    Set<TextIndexes.Place> places = new LinkedHashSet<>();
    for (Searched searched : node.columns()) {
      Expression column = columns.resolve(searched.column());
      Scan scan = columns.scanOf(column);
      if (scan == null) {
        throw INVALID_QUERY.error(
            "MATCH takes a column of a table in its own FROM, and %s is none. Move it into the"
                + " query that reads the table.",
            searched.column().spelling());
      } else if (first != null && first.source() != scan.source()) {
        throw INVALID_QUERY.error(
            "The columns of a MATCH are of one table, but %s is not of %s. Write a MATCH for each"
                + " table.",
            searched.column().spelling(), first.name());
      }
      first = scan;
      Field field = ColumnBinder.fieldOf(column);
      places.add(
          new TextIndexes.Place(field, SearchedPaths.of(searched.steps(), scan.table(), field)));
    }
    return new Variable(
        requireNonNull(first).source(),
        new Score(
            new TextIndexes(first).match(List.copyOf(places), searchOf(node.search(), "AGAINST"))));
  }

  Expression highlight(Highlight node, ExpressionBinder expressions) {
    CallBuilder calls = context.calls();
    Expression text = calls.towards(Type.VARCHAR, expressions.bind(node.value()));
    Expression length =
        node.length() == null
            ? PASSAGE_LENGTH
            : calls.towards(Type.BIGINT, expressions.bind(node.length()));
    if (!(length instanceof Literal) && !length.type().isInteger()) {
      throw INVALID_QUERY.error(
          "The length of a HIGHLIGHT is %s. Give a whole number of characters.", length.type());
    }
    SearchText search = searchOf(node.search(), "The search of HIGHLIGHT");
    MatchAgainst match = matchOf(search.text());
    if (match != null && node.search().options() == null) {
      search = searchOf(match.search(), "AGAINST");
    }
    Expression.Match indexed = indexedMatch(text, search, match);
    return SearchFunctions.highlightOf(
        Conversions.convert(text, Type.VARCHAR),
        indexed == null ? Analyzers.DEFAULT : indexed.columns().get(0).analyzer(),
        indexed == null ? search : indexed.text(),
        Conversions.convert(length, Type.BIGINT));
  }

  /** The MATCH conditions of a WHERE. */
  private static List<MatchAgainst> matchesIn(ExpressionNode where) {
    List<MatchAgainst> found = new ArrayList<>();
    Deque<ExpressionNode> open = new ArrayDeque<>(List.of(where));
    while (!open.isEmpty()) {
      ExpressionNode node = open.removeFirst();
      if (node instanceof MatchAgainst match) {
        found.add(match);
      } else if (node instanceof ExpressionNode.LogicalOperation logical) {
        open.addAll(logical.terms());
      } else if (node instanceof ExpressionNode.Parenthesized parenthesized) {
        open.add(parenthesized.inner());
      } else if (node instanceof ExpressionNode.Operation operation) {
        open.add(operation.operand());
      }
    }
    return found;
  }

  /** The query's first MATCH of a search, whose findings a highlight marks; or null. */
  private @Nullable MatchAgainst matchOf(String search) {
    return context.filters().stream()
        .flatMap(where -> matchesIn(where).stream())
        .filter(match -> searchOf(match.search(), "AGAINST").text().equals(search))
        .findFirst()
        .orElse(null);
  }

  /** The search in a text as its index would run it, or null if the text is not indexed. */
  private Expression.@Nullable Match indexedMatch(
      Expression text, SearchText search, @Nullable MatchAgainst match) {
    Expression column = text;
    while (column instanceof Expression.Call call
        && (call.operator() == Operator.JSON_VALUE || call.operator() == Operator.JSON_EXTRACT)) {
      column = call.arguments().get(0);
    }
    Scan scan = columns.scanOf(column);
    if (scan == null) {
      return null;
    }
    PathValue path =
        PathValue.of(
            Expressions.substitute(
                text, part -> part instanceof Variable variable ? variable.value() : null));
    Set<TextIndexes.Place> beside = new HashSet<>();
    for (Searched searched : match == null ? List.<Searched>of() : match.columns()) {
      scan.table()
          .findColumn(searched.column().field().name().value())
          .filter(other -> other.type().equals(Type.JSON) != searched.steps().keys().isEmpty())
          .ifPresent(
              other ->
                  beside.add(
                      new TextIndexes.Place(
                          other.field(),
                          SearchedPaths.of(searched.steps(), scan.table(), other.field()))));
    }
    return new TextIndexes(scan)
        .findMatch(
            List.of(
                new TextIndexes.Place(
                    ColumnBinder.fieldOf(column), path == null ? List.of() : path.steps())),
            beside,
            search);
  }

  private SearchText searchOf(Against node, String clause) {
    Map<String, Boolean> options = new HashMap<>();
    for (OptionList.Option option :
        node.options() == null ? List.<OptionList.Option>of() : node.options().options()) {
      String name = option.name().toLowerCase(Locale.ROOT);
      boolean isOn = option.value().equalsIgnoreCase("TRUE");
      if (!OPTIONS.contains(name)) {
        throw option.locate(
            INVALID_QUERY.error(
                "A search has no option %s.%s The options are %s.",
                option.name(), Suggestions.didYouMean(name, OPTIONS), String.join(", ", OPTIONS)));
      } else if ((!isOn && !option.value().equalsIgnoreCase("FALSE"))
          || options.put(name, isOn) != null) {
        throw option.locate(
            INVALID_QUERY.error("Give the option %s once, as TRUE or FALSE.", name));
      }
    }
    Literal text =
        (Literal) new ExpressionBinder(Scope.ofConstants(clause), context).bind(node.text());
    return new SearchText(
        text.value() == null ? "" : ValueText.of(text.value()),
        options.getOrDefault(ALL_WORDS, false),
        options.getOrDefault(AS_YOU_TYPE, false),
        options.getOrDefault(TYPOS, false),
        "");
  }
}
