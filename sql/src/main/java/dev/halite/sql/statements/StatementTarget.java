package dev.halite.sql.statements;

import dev.halite.sql.grammar.SqlParser.AdvisePartitionsContext;
import dev.halite.sql.grammar.SqlParser.DefinitionContext;
import dev.halite.sql.grammar.SqlParser.InspectionContext;
import dev.halite.sql.grammar.SqlParser.NameContext;
import dev.halite.sql.grammar.SqlParser.RelationContext;
import dev.halite.sql.grammar.SqlParser.ShowDatabasesContext;
import dev.halite.sql.grammar.SqlParser.SingleStatementContext;
import dev.halite.sql.grammar.SqlParser.TableNameContext;
import dev.halite.sql.parsing.Names;
import dev.halite.sql.parsing.TableName;
import dev.halite.sql.requests.Permissions;
import dev.halite.sql.requests.Permissions.Role;
import org.antlr.v4.runtime.ParserRuleContext;
import org.jspecify.annotations.Nullable;

/**
 * What a statement touches, and the role that it needs there.
 *
 * @param database null if the statement reads nothing, or shows only what the caller may read
 */
record StatementTarget(Role role, @Nullable String database, @Nullable TableName table) {
  static StatementTarget of(SingleStatementContext statement, String defaultDatabase) {
    if (statement.query() != null) {
      RelationContext from = statement.query().select().relation();
      return from == null ? nothing() : table(Role.READ, from, defaultDatabase);
    } else if (statement.write() != null) {
      return table(Role.WRITE, statement.write(), defaultDatabase);
    } else if (statement.definition() != null) {
      DefinitionContext definition = statement.definition();
      return hasTable(definition)
          ? table(Role.ADMIN, definition, defaultDatabase)
          : new StatementTarget(
              Role.ADMIN, Names.of(definition.getRuleContext(NameContext.class, 0)), null);
    }
    InspectionContext inspection = statement.inspection();
    if (hasTable(inspection)) {
      return table(Role.READ, inspection, defaultDatabase);
    } else if (inspection instanceof ShowDatabasesContext
        || inspection instanceof AdvisePartitionsContext) {
      return nothing();
    }
    NameContext named = inspection.getRuleContext(NameContext.class, 0);
    return new StatementTarget(Role.READ, named == null ? defaultDatabase : Names.of(named), null);
  }

  /** Comes before any look-up, so that NOT_FOUND tells nothing about another's database. */
  void requireAllowed(Permissions permissions) {
    if (database != null) {
      permissions.require(role, database);
    }
  }

  private static StatementTarget nothing() {
    return new StatementTarget(Role.READ, null, null);
  }

  private static boolean hasTable(ParserRuleContext node) {
    return node.getRuleContext(TableNameContext.class, 0) != null;
  }

  private static StatementTarget table(Role role, ParserRuleContext node, String defaultDatabase) {
    TableName table = TableName.of(node.getRuleContext(TableNameContext.class, 0), defaultDatabase);
    return new StatementTarget(role, table.database(), table);
  }
}
