package dev.halite.sql.parsing;

import static dev.halite.sql.parsing.LeafBuilder.each;
import static dev.halite.sql.parsing.LeafBuilder.optional;

import dev.halite.sql.grammar.SqlLexer;
import dev.halite.sql.grammar.SqlParser.ColumnConstraintContext;
import dev.halite.sql.grammar.SqlParser.ColumnDefinitionContext;
import dev.halite.sql.grammar.SqlParser.CountClauseContext;
import dev.halite.sql.grammar.SqlParser.FamilyDefinitionContext;
import dev.halite.sql.grammar.SqlParser.HashClauseContext;
import dev.halite.sql.grammar.SqlParser.IncludeClauseContext;
import dev.halite.sql.grammar.SqlParser.IndexClauseContext;
import dev.halite.sql.grammar.SqlParser.KeyPartContext;
import dev.halite.sql.grammar.SqlParser.OptionContext;
import dev.halite.sql.grammar.SqlParser.OptionListContext;
import dev.halite.sql.grammar.SqlParser.OptionValueContext;
import dev.halite.sql.grammar.SqlParser.PartitionCountContext;
import dev.halite.sql.grammar.SqlParser.SaltedKeyContext;
import dev.halite.sql.grammar.SqlParser.TableElementContext;
import dev.halite.sql.grammar.SqlParser.TimeClauseContext;
import dev.halite.sql.grammar.SqlParser.WithClauseContext;
import dev.halite.sql.tree.IndexClause;
import dev.halite.sql.tree.IndexClause.Async;
import dev.halite.sql.tree.IndexClause.Include;
import dev.halite.sql.tree.IndexClause.PartitionByHash;
import dev.halite.sql.tree.IndexClause.PartitionByTime;
import dev.halite.sql.tree.IndexClause.PartitionCount;
import dev.halite.sql.tree.IndexClause.With;
import dev.halite.sql.tree.JsonSteps;
import dev.halite.sql.tree.KeyPart;
import dev.halite.sql.tree.KeyPart.FieldPart;
import dev.halite.sql.tree.KeyPart.HashPart;
import dev.halite.sql.tree.OptionList;
import dev.halite.sql.tree.OptionList.Option;
import dev.halite.sql.tree.Span;
import dev.halite.sql.tree.TableElement;
import dev.halite.sql.tree.TableElement.ColumnConstraint;
import dev.halite.sql.tree.TableElement.ColumnDefinition;
import dev.halite.sql.tree.TableElement.FamilyDefinition;
import dev.halite.sql.tree.TableElement.PrimaryKey;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** Builds the parts of definitions: columns, families, keys, options and an index's clauses. */
final class ClauseTreeBuilder {
  private final LeafBuilder leaves;

  ClauseTreeBuilder(LeafBuilder leaves) {
    this.leaves = leaves;
  }

  TableElement element(TableElementContext node) {
    if (node.PRIMARY() != null) {
      return new PrimaryKey(leaves.span(node), each(node.keyPart(), this::keyPart));
    }
    return node.familyDefinition() != null
        ? family(node.familyDefinition())
        : column(node.columnDefinition());
  }

  FamilyDefinition family(FamilyDefinitionContext node) {
    return new FamilyDefinition(
        leaves.span(node),
        node.FAMILY().getText(),
        leaves.name(node.name()),
        optional(node.optionList(), this::options));
  }

  ColumnDefinition column(ColumnDefinitionContext node) {
    return new ColumnDefinition(
        leaves.span(node),
        leaves.name(node.name()),
        leaves.type(node.type()),
        each(node.columnConstraint(), this::constraint));
  }

  private ColumnConstraint constraint(ColumnConstraintContext node) {
    ColumnConstraint.Kind kind =
        switch (node.getStart().getType()) {
          case SqlLexer.NULL -> ColumnConstraint.Kind.NULL;
          case SqlLexer.NOT -> ColumnConstraint.Kind.NOT_NULL;
          case SqlLexer.INFERRED -> ColumnConstraint.Kind.INFERRED;
          default -> ColumnConstraint.Kind.PRIMARY_KEY;
        };
    return new ColumnConstraint(leaves.span(node), kind, node.DESC() != null);
  }

  KeyPart keyPart(KeyPartContext node) {
    boolean descending = node.DESC() != null;
    return node.hash == null
        ? new FieldPart(
            leaves.span(node),
            leaves.field(node.field()),
            leaves.steps(node.jsonSteps()),
            optional(node.optionList(), this::options),
            descending)
        : new HashPart(
            leaves.span(node), leaves.name(node.hash), leaves.fields(node.fields()), descending);
  }

  List<IndexClause> indexClauses(List<IndexClauseContext> nodes) {
    Set<String> seen = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    return nodes.stream().filter(node -> seen.add(node.getText())).map(this::indexClause).toList();
  }

  private IndexClause indexClause(IndexClauseContext node) {
    Span span = leaves.span(node);
    if (node instanceof IncludeClauseContext include) {
      return new Include(span, leaves.fields(include.fields()));
    } else if (node instanceof HashClauseContext hash) {
      return new PartitionByHash(span, each(hash.saltedKey(), this::saltedKey));
    } else if (node instanceof TimeClauseContext time) {
      return new PartitionByTime(span, leaves.field(time.field()));
    } else if (node instanceof CountClauseContext count) {
      return partitionCount(count.partitionCount());
    } else if (node instanceof WithClauseContext with) {
      return new With(span, options(with.optionList()));
    }
    return new Async(span);
  }

  private FieldPart saltedKey(SaltedKeyContext node) {
    return new FieldPart(
        leaves.span(node),
        leaves.field(node.field()),
        JsonSteps.NONE,
        optional(node.optionList(), this::options),
        /* descending= */ false);
  }

  PartitionCount partitionCount(PartitionCountContext node) {
    return new PartitionCount(leaves.span(node), leaves.constant(node.getStop()));
  }

  OptionList options(OptionListContext node) {
    return new OptionList(leaves.span(node), each(node.option(), this::option));
  }

  private Option option(OptionContext node) {
    OptionValueContext value = node.optionValue();
    return new Option(
        leaves.span(node),
        Names.unquoted(node.getStart().getText()),
        value.getStart().equals(value.getStop())
            ? Names.unquoted(value.getText())
            : value.type() == null ? value.getText() : leaves.type(value.type()).spelling());
  }
}
