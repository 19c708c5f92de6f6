package dev.halite.sql.parsing;

import static dev.halite.sql.parsing.LeafBuilder.each;
import static dev.halite.sql.parsing.LeafBuilder.optional;

import dev.halite.config.errors.ErrorCode;
import dev.halite.config.indexes.Index;
import dev.halite.sql.grammar.SqlParser.AddColumnContext;
import dev.halite.sql.grammar.SqlParser.AddFamilyContext;
import dev.halite.sql.grammar.SqlParser.AlterDatabaseContext;
import dev.halite.sql.grammar.SqlParser.AlterFamilyContext;
import dev.halite.sql.grammar.SqlParser.AlterIndexContext;
import dev.halite.sql.grammar.SqlParser.AlterSourceContext;
import dev.halite.sql.grammar.SqlParser.AlterTableContext;
import dev.halite.sql.grammar.SqlParser.AlterationContext;
import dev.halite.sql.grammar.SqlParser.CancelAlterationContext;
import dev.halite.sql.grammar.SqlParser.CancelIndexContext;
import dev.halite.sql.grammar.SqlParser.CreateDatabaseContext;
import dev.halite.sql.grammar.SqlParser.CreateIndexContext;
import dev.halite.sql.grammar.SqlParser.CreateSourceContext;
import dev.halite.sql.grammar.SqlParser.CreateTableContext;
import dev.halite.sql.grammar.SqlParser.CreateViewContext;
import dev.halite.sql.grammar.SqlParser.DefinitionContext;
import dev.halite.sql.grammar.SqlParser.DropColumnContext;
import dev.halite.sql.grammar.SqlParser.DropDatabaseContext;
import dev.halite.sql.grammar.SqlParser.DropFamilyContext;
import dev.halite.sql.grammar.SqlParser.DropIndexContext;
import dev.halite.sql.grammar.SqlParser.DropSourceContext;
import dev.halite.sql.grammar.SqlParser.DropTableContext;
import dev.halite.sql.grammar.SqlParser.DropViewContext;
import dev.halite.sql.grammar.SqlParser.NameContext;
import dev.halite.sql.grammar.SqlParser.RenameColumnContext;
import dev.halite.sql.grammar.SqlParser.RenameTableContext;
import dev.halite.sql.grammar.SqlParser.ResumePointContext;
import dev.halite.sql.grammar.SqlParser.ResumeTableContext;
import dev.halite.sql.grammar.SqlParser.RetypeColumnContext;
import dev.halite.sql.grammar.SqlParser.SetIndexOptionsContext;
import dev.halite.sql.grammar.SqlParser.SetOptionsContext;
import dev.halite.sql.grammar.SqlParser.SetPartitionsContext;
import dev.halite.sql.grammar.SqlParser.SetPrimaryKeyContext;
import dev.halite.sql.grammar.SqlParser.TableNameContext;
import dev.halite.sql.tree.Alteration;
import dev.halite.sql.tree.Alteration.AddColumn;
import dev.halite.sql.tree.Alteration.AddFamily;
import dev.halite.sql.tree.Alteration.AlterFamily;
import dev.halite.sql.tree.Alteration.DropColumn;
import dev.halite.sql.tree.Alteration.DropFamily;
import dev.halite.sql.tree.Alteration.RenameColumn;
import dev.halite.sql.tree.Alteration.RenameTable;
import dev.halite.sql.tree.Alteration.RetypeColumn;
import dev.halite.sql.tree.Alteration.SetOptions;
import dev.halite.sql.tree.DefinitionStatement;
import dev.halite.sql.tree.DefinitionStatement.AlterDatabase;
import dev.halite.sql.tree.DefinitionStatement.AlterIndex;
import dev.halite.sql.tree.DefinitionStatement.AlterSource;
import dev.halite.sql.tree.DefinitionStatement.AlterTable;
import dev.halite.sql.tree.DefinitionStatement.CancelAlteration;
import dev.halite.sql.tree.DefinitionStatement.CancelIndex;
import dev.halite.sql.tree.DefinitionStatement.CreateDatabase;
import dev.halite.sql.tree.DefinitionStatement.CreateIndex;
import dev.halite.sql.tree.DefinitionStatement.CreateSource;
import dev.halite.sql.tree.DefinitionStatement.CreateTable;
import dev.halite.sql.tree.DefinitionStatement.DropDatabase;
import dev.halite.sql.tree.DefinitionStatement.DropIndex;
import dev.halite.sql.tree.DefinitionStatement.DropSource;
import dev.halite.sql.tree.DefinitionStatement.DropTable;
import dev.halite.sql.tree.DefinitionStatement.ResumeTable;
import dev.halite.sql.tree.DefinitionStatement.SetIndexOptions;
import dev.halite.sql.tree.Identifier;
import dev.halite.sql.tree.QualifiedName;
import dev.halite.sql.tree.SourceAction;
import dev.halite.sql.tree.SourceAction.AtOffset;
import dev.halite.sql.tree.SourceAction.AtTime;
import dev.halite.sql.tree.SourceAction.Command;
import dev.halite.sql.tree.SourceAction.SetSourceOptions;
import dev.halite.sql.tree.Span;
import java.util.Locale;

/** Builds CREATE, ALTER and DROP. */
final class DefinitionTreeBuilder {
  private final LeafBuilder leaves;
  private final ClauseTreeBuilder clauses;

  DefinitionTreeBuilder(LeafBuilder leaves) {
    this.leaves = leaves;
    this.clauses = new ClauseTreeBuilder(leaves);
  }

  DefinitionStatement definition(DefinitionContext node) {
    Span span = leaves.span(node);
    if (node instanceof CreateDatabaseContext create) {
      return new CreateDatabase(
          span,
          leaves.name(create.name()),
          create.ifNotExists() != null,
          optional(create.optionList(), clauses::options));
    } else if (node instanceof AlterDatabaseContext alter) {
      return new AlterDatabase(
          span, leaves.name(alter.name()), clauses.options(alter.optionList()));
    } else if (node instanceof DropDatabaseContext drop) {
      return new DropDatabase(span, leaves.name(drop.name()), drop.ifExists() != null);
    }
    QualifiedName table = leaves.table(node.getRuleContext(TableNameContext.class, 0));
    if (node instanceof CreateTableContext create) {
      return createTable(create, table);
    } else if (node instanceof CreateViewContext create) {
      Span query = leaves.span(create.query());
      return new DefinitionStatement.CreateView(
          span,
          table,
          create.REPLACE() != null,
          create.ifNotExists() != null,
          leaves.names(create.names()),
          new QueryTreeBuilder(leaves).query(create.query()),
          query.sql().substring(query.start(), query.end()));
    } else if (node instanceof DropViewContext drop) {
      return new DefinitionStatement.DropView(span, table, drop.ifExists() != null);
    } else if (node instanceof AlterTableContext alter) {
      return new AlterTable(span, table, alteration(alter.alteration()), alter.ASYNC() != null);
    } else if (node instanceof CancelAlterationContext) {
      return new CancelAlteration(span, table);
    } else if (node instanceof ResumeTableContext) {
      return new ResumeTable(span, table);
    } else if (node instanceof DropTableContext drop) {
      return new DropTable(span, table, drop.ifExists() != null);
    }
    Identifier name = leaves.name(node.getRuleContext(NameContext.class, 0));
    if (node instanceof CreateIndexContext create) {
      return new CreateIndex(
          span,
          table,
          name,
          create.ifNotExists() != null,
          create.REPLACE() != null,
          create.UNIQUE() != null,
          create.SEARCH() != null,
          each(create.keyPart(), clauses::keyPart),
          clauses.indexClauses(create.indexClause()));
    } else if (node instanceof AlterIndexContext alter) {
      String state = alter.state.getText().toUpperCase(Locale.ROOT);
      return new AlterIndex(
          span,
          table,
          name,
          alter.REBUILD() == null ? Index.State.valueOf(state) : null,
          alter.ASYNC() != null);
    } else if (node instanceof SetIndexOptionsContext set) {
      return new SetIndexOptions(span, table, name, clauses.options(set.optionList()));
    } else if (node instanceof CancelIndexContext) {
      return new CancelIndex(span, table, name);
    } else if (node instanceof DropIndexContext drop) {
      return new DropIndex(span, table, name, drop.ifExists() != null);
    } else if (node instanceof CreateSourceContext create) {
      return new CreateSource(
          span,
          table,
          name,
          create.ifNotExists() != null,
          clauses.options(create.optionList()),
          optional(create.query(), new QueryTreeBuilder(leaves)::mapping));
    } else if (node instanceof AlterSourceContext alter) {
      return new AlterSource(span, table, name, sourceAction(alter));
    }
    return new DropSource(span, table, name, ((DropSourceContext) node).ifExists() != null);
  }

  private DefinitionStatement createTable(CreateTableContext node, QualifiedName table) {
    CreateTable definition =
        new CreateTable(
            leaves.span(node),
            table,
            node.ifNotExists() != null,
            each(node.tableElement(), clauses::element),
            node.STAR() != null || (node.tableElement().isEmpty() && node.query() == null),
            optional(node.partitionCount(), clauses::partitionCount),
            optional(node.optionList(), clauses::options));
    if (node.query() != null) {
      return new DefinitionStatement.CreateTableAs(
          definition, leaves.names(node.names()), new QueryTreeBuilder(leaves).query(node.query()));
    } else if (node.names() != null) {
      throw SyntaxErrors.at(
          node.names().getStop(),
          ErrorCode.SYNTAX.error(
              "The columns have no types. Give each one, as in (id BIGINT), or add AS SELECT."));
    }
    return definition;
  }

  private Alteration alteration(AlterationContext node) {
    Span span = leaves.span(node);
    if (node instanceof AddColumnContext add) {
      return new AddColumn(span, clauses.column(add.columnDefinition()), add.ifNotExists() != null);
    } else if (node instanceof AddFamilyContext add) {
      return new AddFamily(span, clauses.family(add.familyDefinition()));
    } else if (node instanceof DropColumnContext drop) {
      return new DropColumn(span, leaves.name(drop.name()), drop.ifExists() != null);
    } else if (node instanceof DropFamilyContext drop) {
      return new DropFamily(span, leaves.name(drop.name()), drop.ifExists() != null);
    } else if (node instanceof RenameColumnContext rename) {
      return new RenameColumn(span, leaves.name(rename.from), leaves.name(rename.to));
    } else if (node instanceof RenameTableContext rename) {
      return new RenameTable(span, leaves.name(rename.to));
    } else if (node instanceof RetypeColumnContext retype) {
      return new RetypeColumn(
          span,
          leaves.name(retype.name()),
          leaves.type(retype.type()),
          optional(retype.expression(), new QueryTreeBuilder(leaves).expressions()::expression));
    } else if (node instanceof SetPartitionsContext set) {
      return new Alteration.SetPartitions(span, clauses.partitionCount(set.partitionCount()));
    } else if (node instanceof SetPrimaryKeyContext set) {
      return new Alteration.SetPrimaryKey(span, each(set.keyPart(), clauses::keyPart));
    } else if (node instanceof AlterFamilyContext alter) {
      return new AlterFamily(span, leaves.name(alter.name()), clauses.options(alter.optionList()));
    }
    return new SetOptions(span, clauses.options(((SetOptionsContext) node).optionList()));
  }

  private SourceAction sourceAction(AlterSourceContext node) {
    ResumePointContext point = node.resumePoint();
    if (point != null) {
      return point.OFFSET() == null
          ? new AtTime(leaves.span(point), point.TIMESTAMP() != null, leaves.constant(point.time))
          : new AtOffset(
              leaves.span(point),
              leaves.constant(point.offset),
              optional(point.partition, leaves::constant));
    } else if (node.query() != null) {
      return new SourceAction.SetMapping(new QueryTreeBuilder(leaves).mapping(node.query()));
    } else if (node.SET() != null) {
      return new SetSourceOptions(clauses.options(node.optionList()));
    } else if (node.RESUME() != null) {
      return node.SKIP_RECORD() == null ? Command.RESUME : Command.RESUME_SKIP;
    } else if (node.REJECTS() != null) {
      return node.REPLAY() == null ? Command.DISCARD_REJECTS : Command.REPLAY_REJECTS;
    }
    return Command.PAUSE;
  }
}
