package dev.halite.sql.definitions;

import dev.halite.config.catalog.Catalog;
import dev.halite.config.catalog.CatalogChange;
import dev.halite.config.catalog.LayoutChange;
import dev.halite.config.catalog.Table;
import dev.halite.config.catalog.TableOptions;
import dev.halite.config.errors.ErrorCode;
import dev.halite.config.limits.Deadline;
import dev.halite.config.sources.Source;
import dev.halite.config.sources.SourceOptions;
import dev.halite.plan.backend.Backend;
import dev.halite.sql.parsing.TableName;
import dev.halite.sql.requests.Permissions;
import dev.halite.sql.requests.StatementRequest;
import dev.halite.sql.tree.QualifiedName;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiFunction;
import java.util.function.Function;

/** Makes the catalog change of one request. Any function passed in may run more than once. */
final class CatalogEditor {
  private final Backend backend;
  private final String database;
  private final Permissions permissions;
  private final Deadline deadline;

  CatalogEditor(Backend backend, StatementRequest request) {
    this(backend, request.database(), request.permissions(), request.deadline());
  }

  /** {@code database} is that of names which give none. */
  CatalogEditor(Backend backend, String database, Permissions permissions, Deadline deadline) {
    this.backend = backend;
    this.database = database;
    this.permissions = permissions;
    this.deadline = deadline;
  }

  TableName nameOf(QualifiedName name) {
    return TableName.of(name, database);
  }

  Table find(QualifiedName node) {
    return nameOf(node).in(backend.definitions().current());
  }

  /** Refuses a topic that the caller may not use for a table. */
  void requireTopic(String topic, Table table) {
    permissions.requireTopic(topic, table.database());
  }

  Catalog change(Function<Catalog, Optional<CatalogChange>> decision) {
    return backend.definitions().change(decision, deadline);
  }

  /** Stores an edited copy of a table, unless nothing changed, and returns the resulting table. */
  Table edit(QualifiedName node, BiFunction<Catalog, Table, Table> edit) {
    TableName name = nameOf(node);
    AtomicLong id = new AtomicLong();
    Catalog changed =
        change(
            catalog -> {
              Table old = name.in(catalog);
              Table edited = edit.apply(catalog, old);
              id.set(old.id());
              return replace(old, edited);
            });
    return changed.findTable(id.get()).orElseThrow();
  }

  /** The change that stores an edited table, if it differs. */
  Optional<CatalogChange> replace(Table old, Table edited) {
    if (old.isChanging(LayoutChange.Phase::isCopying) && !LayoutChecks.canFollow(old, edited)) {
      throw LayoutChecks.alreadyChanging(old);
    }
    return edited.equals(old) ? Optional.empty() : put(old.options(), edited);
  }

  /**
   * Checks a table's options and sources against each other and the cluster, and returns the change
   * that stores the table.
   *
   * @param before the table's previous options; keeping their change topic needs no permission
   */
  Optional<CatalogChange> put(TableOptions before, Table table) {
    String changeTopic = table.options().changeTopic();
    if (changeTopic != null
        && !(changeTopic.equals(before.changeTopic())
            && table.options().changeFormat() == before.changeFormat())) {
      requireTopic(changeTopic, table);
    }
    for (Source source : table.sources()) {
      if (table.isKeyless()) {
        checkKeyless(source, table);
      }
      if (source.options().versionField() != null && table.options().versionColumn() == null) {
        throw ErrorCode.INVALID_DEFINITION.error(
            "The VERSION_FIELD of source %s has no column to fill. Give table %s the option"
                + " VERSION_COLUMN = 'column'.",
            source.name(), table.name());
      } else if (source.options().valuePath() != null && source.isMirror()) {
        throw ErrorCode.INVALID_DEFINITION.error(
            "Source %s reads change events, whose envelope says where the row is. Leave out"
                + " VALUE_PATH, or set ENVELOPE = 'none' to read them as plain records.",
            source.name());
      } else if (source.options().valuePath() != null && table.options().documents() != null) {
        throw ErrorCode.INVALID_DEFINITION.error(
            "Source %s feeds a document database, which takes each record whole as one document."
                + " Leave out VALUE_PATH.",
            source.name());
      } else if (source.options().topic().equals(changeTopic)) {
        throw ErrorCode.INVALID_DEFINITION.error(
            "Table %s would read its own changes from topic %s. Choose another CHANGE_TOPIC.",
            table.name(), source.options().topic());
      }
    }
    backend.sources().check(table);
    return Optional.of(new CatalogChange.PutTable(table));
  }

  private static void checkKeyless(Source source, Table table) {
    SourceOptions options = source.options();
    if (source.isMirror()) {
      throw ErrorCode.INVALID_DEFINITION.error(
          "Source %s reads change events, and table %s has no primary key by which to apply them."
              + " Declare one, or set ENVELOPE = 'none' to keep each event as a row.",
          source.name(), table.name());
    }
    for (Source other : table.sources()) {
      if (other.options().topic().equals(options.topic())
          && !Objects.equals(other.options().valuePath(), options.valuePath())) {
        throw ErrorCode.INVALID_DEFINITION.error(
            "Sources %s and %s read different paths of topic %s, and their rows would get the same"
                + " ids in table %s, which has no primary key. Use two tables.",
            source.name(), other.name(), options.topic(), table.name());
      }
    }
  }
}
