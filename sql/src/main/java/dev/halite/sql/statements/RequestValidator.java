package dev.halite.sql.statements;

import dev.halite.config.errors.ErrorCode;
import dev.halite.sql.parsing.ParsedStatement;
import dev.halite.sql.requests.CountRequest;
import dev.halite.sql.requests.StatementRequest;
import dev.halite.sql.tree.DefinitionStatement;
import dev.halite.sql.tree.InspectionStatement;
import dev.halite.sql.tree.QueryStatement;
import dev.halite.sql.tree.Statement;
import dev.halite.sql.tree.WriteStatement;
import java.util.HashSet;
import java.util.Set;

/**
 * Refuses request fields that a statement cannot honour. Irrelevant fields, such as a requestId on
 * a read, are accepted, so that a client can send the same fields with every statement.
 */
final class RequestValidator {
  private RequestValidator() {}

  static void check(ParsedStatement parsed, StatementRequest request) {
    Statement statement = parsed.tree();
    if (parsed.parameterCount() != request.params().size()) {
      throw ErrorCode.BAD_REQUEST.error(
          "The statement has %d ? marks, but params has %d values. Send one value for each mark.",
          parsed.parameterCount(), request.params().size());
    } else if (statement instanceof DefinitionStatement
        && !(statement instanceof DefinitionStatement.CreateTableAs)
        && parsed.parameterCount() > 0) {
      throw ErrorCode.BAD_REQUEST.error(
          "A definition is stored as it is written, so it takes no ? marks. Write the values in"
              + " their place.");
    } else if (request.cursor() != null && !hasPages(statement)) {
      throw ErrorCode.BAD_REQUEST.error(
          "This statement has no pages, so it takes no cursor. Send the cursor with the statement"
              + " that returned it.");
    } else if (request.scope() == StatementRequest.Scope.PARTITION
        && !(statement instanceof QueryStatement || statement instanceof WriteStatement)) {
      throw ErrorCode.NOT_PARTITION_SCOPED.error(
          "Only SELECT, INSERT, UPSERT, UPDATE and DELETE can keep to one partition. Leave out"
              + " scope.");
    }
    check(request.counts(), statement);
  }

  private static void check(CountRequest counts, Statement statement) {
    if (!counts.isWanted()) {
      return;
    } else if (!(statement instanceof QueryStatement query) || query.explain()) {
      throw ErrorCode.BAD_REQUEST.error(
          "Only a query has a total and facets. Leave those fields out of this statement.");
    }
    Set<String> seen = new HashSet<>();
    for (String facet : counts.facets()) {
      if (!seen.add(facet)) {
        throw ErrorCode.BAD_REQUEST.error("The facet %.100s is listed twice. Remove one.", facet);
      }
    }
  }

  private static boolean hasPages(Statement statement) {
    return statement instanceof QueryStatement query
        ? !query.explain()
        : statement instanceof InspectionStatement;
  }
}
