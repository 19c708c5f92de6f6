package dev.halite.sql.inspection;

import static java.util.stream.Collectors.joining;

import dev.halite.config.catalog.Catalog;
import dev.halite.config.catalog.IndexUpgrades;
import dev.halite.config.catalog.LayoutChange;
import dev.halite.config.catalog.Table;
import dev.halite.config.columns.Column;
import dev.halite.config.columns.Family;
import dev.halite.config.indexes.Index;
import dev.halite.config.indexes.IndexLayout;
import dev.halite.config.keys.KeyLayout;
import dev.halite.config.limits.Deadline;
import dev.halite.config.values.Type;
import dev.halite.plan.backend.Definitions;
import dev.halite.sql.definitions.DefinitionText;
import dev.halite.sql.requests.Permissions;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Listings of the catalog's databases, tables, columns and indexes. */
final class CatalogListings {
  private static final double NEARLY_DONE = 0.99;

  private CatalogListings() {}

  static Listing databases(Catalog catalog, Permissions permissions) {
    Listing listing = new Listing(ListingColumns.DATABASES);
    catalog.databases().stream()
        .filter(name -> permissions.allows(Permissions.Role.READ, name))
        .sorted(String.CASE_INSENSITIVE_ORDER)
        .forEach(listing::add);
    return listing;
  }

  static Listing tables(List<Table> tables) {
    Listing listing = new Listing(ListingColumns.TABLES);
    tables.stream().map(Table::name).sorted(String.CASE_INSENSITIVE_ORDER).forEach(listing::add);
    return listing;
  }

  static Listing definition(Catalog catalog, String database) {
    Listing listing = new Listing(ListingColumns.DEFINITION);
    listing.add(DefinitionText.createDatabase(catalog, database));
    return listing;
  }

  static Listing definition(Table table) {
    Listing listing = new Listing(ListingColumns.DEFINITION);
    DefinitionText.statements(table).forEach(listing::add);
    return listing;
  }

  /** The hash, the key columns, the other columns and the families. */
  static Listing columns(Table table) {
    Listing listing = new Listing(ListingColumns.COLUMNS);
    KeyLayout.Hash hash = table.key().hash();
    if (hash != null) {
      String hashed = hash.fields().stream().map(table::nameOf).collect(joining(","));
      addColumn(listing, table, "hash" + hash.bits() + "[" + hashed + "]", typeOf(hash), "ASC");
    }
    for (KeyLayout.Part part :
        table.isKeyless() ? List.<KeyLayout.Part>of() : table.key().parts()) {
      String order = part.descending() ? "DESC" : "ASC";
      addColumn(listing, table, table.nameOf(part.field()), table.typeOf(part.field()), order);
    }
    for (Column column : table.columns()) {
      if (table.key().positionOf(column.field()) < 0) {
        addColumn(listing, table, column.name(), column.type(), null);
      }
    }
    for (Family family : table.families()) {
      addColumn(listing, table, family.name(), "FAMILY(" + family.type() + ")", null);
    }
    return listing;
  }

  static Listing indexes(Table table, Definitions definitions, Deadline deadline) {
    Listing listing = new Listing(ListingColumns.INDEXES);
    for (Index index : table.indexes()) {
      double progress =
          switch (index.state()) {
            case BUILDING -> definitions.buildProgress(table, index, deadline);
            case ACTIVE, INACTIVE ->
                index.successor().isPresent() || IndexUpgrades.isOutdated(table, index)
                    ? successorProgress(table, index, definitions, deadline)
                    : 1;
            case DISABLED -> 0;
          };
      listing.add(
          index.name(),
          kindOf(index),
          index.state().name(),
          progress,
          index.code() == null ? DefinitionText.createIndex(table, index) : index.code().source());
    }
    return listing;
  }

  /** The latest change of layout of each table that has had one. */
  static Listing alterations(List<Table> tables, Definitions definitions, Deadline deadline) {
    Listing listing = new Listing(ListingColumns.ALTERATIONS);
    for (Table table : tables) {
      LayoutChange change = table.change();
      if (change != null) {
        double progress =
            switch (change.phase()) {
              case COPYING, FINISHING ->
                  Math.min(NEARLY_DONE, definitions.changeProgress(table, deadline));
              case DRAINING, SEALED -> NEARLY_DONE;
              case DONE -> 1;
              case FAILED, CANCELLED -> 0;
            };
        listing.add(
            table.name(), change.statement(), change.phase().name(), progress, change.message());
      }
    }
    return listing;
  }

  /** Stays below 1 until the successor has replaced the index. */
  private static double successorProgress(
      Table table, Index index, Definitions definitions, Deadline deadline) {
    return index
        .successor()
        .map(next -> Math.min(NEARLY_DONE, definitions.buildProgress(table, next, deadline)))
        .orElse(0.0);
  }

  private static void addColumn(
      Listing listing, Table table, String name, Object type, @Nullable String keyOrder) {
    listing.add(
        table.database(),
        table.name(),
        name,
        type.toString(),
        keyOrder != null,
        keyOrder == null ? "none" : keyOrder);
  }

  private static Type typeOf(KeyLayout.Hash hash) {
    return switch (hash.bits()) {
      case Byte.SIZE -> Type.TINYINT;
      case Integer.SIZE -> Type.INT;
      default -> Type.BIGINT;
    };
  }

  private static String kindOf(Index index) {
    if (index.layout() instanceof IndexLayout.Search) {
      return "SEARCH";
    }
    return index.isRepartitioned() ? "HASHED" : "SORTED";
  }
}
