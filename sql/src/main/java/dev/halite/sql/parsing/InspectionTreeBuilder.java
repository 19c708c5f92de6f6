package dev.halite.sql.parsing;

import static dev.halite.sql.parsing.LeafBuilder.optional;

import dev.halite.sql.grammar.SqlParser.AdvisePartitionKeyContext;
import dev.halite.sql.grammar.SqlParser.AdvisePartitionsContext;
import dev.halite.sql.grammar.SqlParser.CheckTableContext;
import dev.halite.sql.grammar.SqlParser.DescribeContext;
import dev.halite.sql.grammar.SqlParser.DescribeTopicContext;
import dev.halite.sql.grammar.SqlParser.InspectionContext;
import dev.halite.sql.grammar.SqlParser.NameContext;
import dev.halite.sql.grammar.SqlParser.ShowAlterationsContext;
import dev.halite.sql.grammar.SqlParser.ShowChangeTopicsContext;
import dev.halite.sql.grammar.SqlParser.ShowColumnsContext;
import dev.halite.sql.grammar.SqlParser.ShowCreateDatabaseContext;
import dev.halite.sql.grammar.SqlParser.ShowCreateTableContext;
import dev.halite.sql.grammar.SqlParser.ShowCreateViewContext;
import dev.halite.sql.grammar.SqlParser.ShowDatabasesContext;
import dev.halite.sql.grammar.SqlParser.ShowIndexesContext;
import dev.halite.sql.grammar.SqlParser.ShowPartitionsContext;
import dev.halite.sql.grammar.SqlParser.ShowPausedRecordsContext;
import dev.halite.sql.grammar.SqlParser.ShowRejectsContext;
import dev.halite.sql.grammar.SqlParser.ShowSourcesContext;
import dev.halite.sql.grammar.SqlParser.ShowTablesContext;
import dev.halite.sql.grammar.SqlParser.ShowTopicsContext;
import dev.halite.sql.grammar.SqlParser.ShowViewsContext;
import dev.halite.sql.grammar.SqlParser.TableNameContext;
import dev.halite.sql.tree.Identifier;
import dev.halite.sql.tree.InspectionStatement;
import dev.halite.sql.tree.InspectionStatement.AdvisePartitionKey;
import dev.halite.sql.tree.InspectionStatement.AdvisePartitions;
import dev.halite.sql.tree.InspectionStatement.CheckTable;
import dev.halite.sql.tree.InspectionStatement.DescribeTopic;
import dev.halite.sql.tree.InspectionStatement.ShowAlterations;
import dev.halite.sql.tree.InspectionStatement.ShowChangeTopics;
import dev.halite.sql.tree.InspectionStatement.ShowColumns;
import dev.halite.sql.tree.InspectionStatement.ShowCreateDatabase;
import dev.halite.sql.tree.InspectionStatement.ShowCreateTable;
import dev.halite.sql.tree.InspectionStatement.ShowDatabases;
import dev.halite.sql.tree.InspectionStatement.ShowIndexes;
import dev.halite.sql.tree.InspectionStatement.ShowPartitions;
import dev.halite.sql.tree.InspectionStatement.ShowPausedRecords;
import dev.halite.sql.tree.InspectionStatement.ShowRejects;
import dev.halite.sql.tree.InspectionStatement.ShowSources;
import dev.halite.sql.tree.InspectionStatement.ShowTables;
import dev.halite.sql.tree.InspectionStatement.ShowTopics;
import dev.halite.sql.tree.QualifiedName;
import dev.halite.sql.tree.Span;

/** Builds DESCRIBE, SHOW, CHECK and ADVISE. */
final class InspectionTreeBuilder {
  private InspectionTreeBuilder() {}

  static InspectionStatement inspection(InspectionContext node, LeafBuilder leaves) {
    Span span = leaves.span(node);
    Identifier name = leaves.optionalName(node.getRuleContext(NameContext.class, 0));
    if (node instanceof ShowDatabasesContext) {
      return new ShowDatabases(span);
    } else if (node instanceof ShowCreateDatabaseContext show) {
      return new ShowCreateDatabase(span, leaves.name(show.name()));
    } else if (node instanceof ShowTopicsContext) {
      return new ShowTopics(span);
    } else if (node instanceof DescribeTopicContext describe) {
      return new DescribeTopic(
          span,
          leaves.constant(describe.topic),
          optional(describe.optionList(), new ClauseTreeBuilder(leaves)::options));
    } else if (node instanceof ShowViewsContext) {
      return new InspectionStatement.ShowViews(span, name);
    } else if (node instanceof ShowTablesContext) {
      return new ShowTables(span, name);
    } else if (node instanceof ShowSourcesContext show) {
      return new ShowSources(span, optional(show.tableName(), leaves::table));
    } else if (node instanceof ShowChangeTopicsContext show) {
      return new ShowChangeTopics(span, optional(show.tableName(), leaves::table));
    } else if (node instanceof ShowAlterationsContext show) {
      return new ShowAlterations(span, optional(show.tableName(), leaves::table));
    } else if (node instanceof AdvisePartitionsContext advise) {
      return new AdvisePartitions(
          span,
          leaves.constant(advise.rows),
          optional(advise.bytes, leaves::constant),
          optional(advise.tableName(), leaves::table));
    }
    QualifiedName table = leaves.table(node.getRuleContext(TableNameContext.class, 0));
    if (node instanceof DescribeContext || node instanceof ShowColumnsContext) {
      return new ShowColumns(span, table, name);
    } else if (node instanceof ShowCreateViewContext) {
      return new InspectionStatement.ShowCreateView(span, table);
    } else if (node instanceof ShowCreateTableContext) {
      return new ShowCreateTable(span, table);
    } else if (node instanceof ShowIndexesContext) {
      return new ShowIndexes(span, table);
    } else if (node instanceof ShowPartitionsContext) {
      return new ShowPartitions(span, table, name);
    } else if (node instanceof ShowRejectsContext show) {
      return new ShowRejects(
          span, table, show.LIMIT() == null ? null : leaves.constant(show.getStop()));
    } else if (node instanceof ShowPausedRecordsContext) {
      return new ShowPausedRecords(span, table);
    } else if (node instanceof CheckTableContext) {
      return new CheckTable(span, table);
    }
    return new AdvisePartitionKey(
        span, table, leaves.fields(((AdvisePartitionKeyContext) node).fields()));
  }
}
