package dev.halite.sql.inspection;

import static java.util.stream.Collectors.joining;

import dev.halite.config.catalog.Catalog;
import dev.halite.config.catalog.StoredView;
import dev.halite.sql.parsing.Names;
import dev.halite.sql.relational.BoundQuery;

/** What SHOW and DESCRIBE say about views. */
final class ViewListings {
  private ViewListings() {}

  static Listing views(Catalog catalog, String database) {
    String declared = catalog.database(database);
    Listing listing = new Listing(ListingColumns.VIEWS);
    catalog.views().stream()
        .filter(view -> view.database().equals(declared))
        .map(StoredView::name)
        .sorted(String.CASE_INSENSITIVE_ORDER)
        .forEach(listing::add);
    return listing;
  }

  static Listing definition(StoredView view) {
    String columns =
        view.columns().isEmpty()
            ? ""
            : view.columns().stream().map(Names::quoted).collect(joining(", ", " (", ")"));
    Listing listing = new Listing(ListingColumns.DEFINITION);
    listing.add("CREATE VIEW " + Names.quoted(view.name()) + columns + " AS " + view.query());
    return listing;
  }

  static Listing columns(StoredView view, BoundQuery query) {
    Listing listing = new Listing(ListingColumns.COLUMNS);
    query
        .columns()
        .forEach(
            column ->
                listing.add(
                    view.database(),
                    view.name(),
                    column.name(),
                    column.expression().type().toString(),
                    false,
                    "none"));
    return listing;
  }
}
