package dev.halite.sql.binding;

import static dev.halite.config.errors.ErrorCode.INVALID_QUERY;
import static java.util.stream.Collectors.joining;

import dev.halite.config.catalog.StoredView;
import dev.halite.config.errors.HaliteException;
import dev.halite.sql.parsing.ParsedStatement;
import dev.halite.sql.relational.BoundQuery;
import dev.halite.sql.tree.Query;
import dev.halite.sql.tree.QueryStatement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Binds the views that one statement reads. */
final class ViewBinder {
  private final StatementContext context;
  private final Map<String, Query> trees = new HashMap<>();

  /** The views that are being bound, each inside the one before. */
  private final List<StoredView> open = new ArrayList<>();

  ViewBinder(StatementContext context) {
    this.context = context;
  }

  boolean isBinding() {
    return !open.isEmpty();
  }

  /**
   * The view's query, with the view's names for its columns. An error has no position, since any
   * would be one in the view's text.
   */
  BoundQuery bind(StoredView view) {
    if (open.stream().anyMatch(outer -> outer.isNamed(view.database(), view.name()))) {
      throw INVALID_QUERY.error(
          "It reads itself, through %s. Change one of these views.",
          open.stream().map(StoredView::name).collect(joining(", ")));
    }
    open.add(view);
    try {
      Query tree =
          trees.computeIfAbsent(
              view.query(),
              text -> ((QueryStatement) ParsedStatement.of(text, context.budget()).tree()).query());
      return new QueryBinder(context)
          .bind(tree, new QueryScope(NameScope.NONE, view.database(), List.of()))
          .withNames(view.columns());
    } catch (HaliteException error) {
      throw error.within("View " + view.name());
    } finally {
      open.remove(open.size() - 1);
    }
  }
}
