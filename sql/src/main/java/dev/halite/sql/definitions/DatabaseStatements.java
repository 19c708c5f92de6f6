package dev.halite.sql.definitions;

import dev.halite.config.catalog.Catalog;
import dev.halite.config.catalog.CatalogChange;
import dev.halite.config.catalog.FollowedTopics;
import dev.halite.config.errors.SqlState;
import dev.halite.config.sources.SourceOptions;
import dev.halite.sql.requests.Permissions;
import dev.halite.sql.tree.DefinitionStatement.AlterDatabase;
import dev.halite.sql.tree.DefinitionStatement.CreateDatabase;
import dev.halite.sql.tree.DefinitionStatement.DropDatabase;
import dev.halite.sql.tree.Identifier;
import dev.halite.sql.tree.OptionList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Decides the catalog changes of CREATE, ALTER and DROP DATABASE. */
final class DatabaseStatements {
  static final String KAFKA_TOPIC_PREFIX = "KAFKA_TOPIC_PREFIX";

  /** The source options that make sense for every topic alike. VERSION_FIELD needs a column. */
  private static final List<String> SOURCE_OPTIONS =
      SourceOptionsReader.NAMES.stream()
          .filter(
              name ->
                  !name.equals(SourceOptionsReader.KAFKA_TOPIC)
                      && !name.equals(SourceOptionsReader.VERSION_FIELD))
          .toList();

  private DatabaseStatements() {}

  static Optional<CatalogChange> create(
      CreateDatabase create, Catalog catalog, Permissions permissions) {
    String name = DefinitionChecks.newName(create.name());
    requireNotReserved(create.name());
    if (catalog.findDatabase(name).isEmpty()) {
      return Optional.of(
          create.options() == null
              ? new CatalogChange.CreateDatabase(name)
              : follow(name, null, create.options(), permissions));
    } else if (create.ifNotExists()) {
      return Optional.empty();
    }
    throw SqlState.DUPLICATE_DATABASE.error(
        "Database %s already exists. Choose another name, or add IF NOT EXISTS.", name);
  }

  static Optional<CatalogChange> alter(
      AlterDatabase alter, Catalog catalog, Permissions permissions) {
    requireNotReserved(alter.name());
    String name = catalog.database(alter.name().value());
    return Optional.of(follow(name, catalog.followed().get(name), alter.options(), permissions));
  }

  static Optional<CatalogChange> drop(DropDatabase drop, Catalog catalog) {
    String name = drop.name().value();
    if (name.equalsIgnoreCase(Catalog.DEFAULT_DATABASE)) {
      throw DefinitionChecks.at(
          drop.name(), "The default database always exists. Drop its tables instead.");
    } else if (drop.ifExists() && catalog.findDatabase(name).isEmpty()) {
      return Optional.empty();
    }
    return Optional.of(new CatalogChange.DropDatabase(catalog.database(name)));
  }

  /** The options that are not given keep their values. */
  private static CatalogChange follow(
      String database, @Nullable FollowedTopics old, OptionList list, Permissions permissions) {
    Options options = new Options(list, ListEdits.plus(SOURCE_OPTIONS, KAFKA_TOPIC_PREFIX));
    String prefix =
        options.removable(KAFKA_TOPIC_PREFIX, old == null ? null : old.prefix(), options::topic);
    if (prefix == null) {
      if (options.hasAny(SOURCE_OPTIONS)) {
        throw DefinitionChecks.at(
            list,
            "These options are for the tables of topics that database %s follows. Add"
                + " KAFKA_TOPIC_PREFIX = 'prefix.'.",
            database);
      }
      return new CatalogChange.FollowTopics(database, null);
    }
    // No topic has a star in its name, so only a pattern that takes any ending matches this.
    permissions.requireTopic(prefix + "*", database);
    // Refuses a bad value now, and not at each topic.
    SourceOptionsReader.apply(
        SourceOptionsReader.defaults(prefix, SourceOptions.Format.JSON), options);
    Map<String, String> given = new TreeMap<>(old == null ? Map.of() : old.options());
    SOURCE_OPTIONS.forEach(name -> options.text(name).ifPresent(value -> given.put(name, value)));
    return new CatalogChange.FollowTopics(
        database,
        new FollowedTopics(prefix, given, old == null ? Set.of() : old.taken(), Map.of()));
  }

  private static void requireNotReserved(Identifier name) {
    if (name.value().equalsIgnoreCase(Catalog.RESTORE_DATABASE)) {
      throw DefinitionChecks.at(
          name, "The name %s is kept for halite restore. Choose another.", name.value());
    }
  }
}
