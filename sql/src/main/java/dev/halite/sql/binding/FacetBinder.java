package dev.halite.sql.binding;

import static dev.halite.config.errors.ErrorCode.INVALID_QUERY;

import dev.halite.config.errors.HaliteException;
import dev.halite.plan.expressions.Expression;
import dev.halite.sql.parsing.ParsedStatement;
import java.util.ArrayList;
import java.util.List;

/** Binds a request's facets, which read the rows of a SELECT as its WHERE does. */
final class FacetBinder {
  private FacetBinder() {}

  static List<Expression> bind(List<String> facets, QueryScope scope, StatementContext context) {
    ExpressionBinder binder = new ExpressionBinder(Scope.ofRows("A facet", scope), context);
    List<Expression> bound = new ArrayList<>();
    for (String facet : facets) {
      try {
        bound.add(binder.withoutScores(ParsedStatement.expression(facet, context.budget())));
      } catch (HaliteException invalid) {
        throw invalid.within("Facet %.100s".formatted(facet));
      }
    }
    return bound;
  }

  /** The error for a query whose rows are not those of its FROM. */
  static HaliteException refusal(String clause) {
    return INVALID_QUERY.error(
        "Facets count the rows of FROM and WHERE, but this query has %s. To count the rows of its"
            + " result, write SELECT * FROM (...) AS result, and name its columns in the facets.",
        clause);
  }
}
