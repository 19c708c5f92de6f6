package dev.halite.sql.statements;

import dev.halite.sql.parsing.TableName;
import dev.halite.sql.requests.Permissions;
import dev.halite.sql.requests.Permissions.Role;
import dev.halite.sql.tree.DefinitionStatement;
import dev.halite.sql.tree.DefinitionStatement.AlterDatabase;
import dev.halite.sql.tree.DefinitionStatement.CreateDatabase;
import dev.halite.sql.tree.DefinitionStatement.DropDatabase;
import dev.halite.sql.tree.InspectionStatement;
import dev.halite.sql.tree.InspectionStatement.AdvisePartitions;
import dev.halite.sql.tree.InspectionStatement.DescribeTopic;
import dev.halite.sql.tree.InspectionStatement.ShowCreateDatabase;
import dev.halite.sql.tree.InspectionStatement.ShowDatabases;
import dev.halite.sql.tree.InspectionStatement.ShowTables;
import dev.halite.sql.tree.InspectionStatement.ShowTopics;
import dev.halite.sql.tree.QualifiedName;
import dev.halite.sql.tree.QueryStatement;
import dev.halite.sql.tree.Statement;
import dev.halite.sql.tree.WriteStatement;
import org.jspecify.annotations.Nullable;

/**
 * The database and table that a statement uses, and the role that it needs there.
 *
 * @param database null if the statement reads nothing, or shows only what the caller may read
 */
record StatementTarget(Role role, @Nullable String database, @Nullable TableName table) {
  static StatementTarget of(Statement statement, String defaultDatabase) {
    QualifiedName name = statement.table();
    TableName table = name == null ? null : TableName.of(name, defaultDatabase);
    Role role =
        statement instanceof DefinitionStatement
                || statement instanceof ShowTopics
                || statement instanceof DescribeTopic
            ? Role.ADMIN
            : statement instanceof WriteStatement ? Role.WRITE : Role.READ;
    return new StatementTarget(
        role, table == null ? databaseOf(statement, defaultDatabase) : table.database(), table);
  }

  /** Call this before any look-up, so that NOT_FOUND reveals nothing about a forbidden database. */
  void requireAllowed(Permissions permissions) {
    if (database != null) {
      permissions.require(role, database);
    }
  }

  /** The database of a statement that names no table. */
  private static @Nullable String databaseOf(Statement statement, String defaultDatabase) {
    if (statement instanceof CreateDatabase create) {
      return create.name().value();
    } else if (statement instanceof AlterDatabase alter) {
      return alter.name().value();
    } else if (statement instanceof ShowCreateDatabase show) {
      return show.name().value();
    } else if (statement instanceof DropDatabase drop) {
      return drop.name().value();
    } else if (statement instanceof InspectionStatement.ShowViews show && show.database() != null) {
      return show.database().value();
    } else if (statement instanceof ShowTables show && show.database() != null) {
      return show.database().value();
    }
    return statement instanceof QueryStatement
            || statement instanceof ShowDatabases
            || statement instanceof AdvisePartitions
        ? null
        : defaultDatabase;
  }
}
