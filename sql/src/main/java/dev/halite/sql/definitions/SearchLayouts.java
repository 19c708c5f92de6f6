package dev.halite.sql.definitions;

import dev.halite.config.catalog.Table;
import dev.halite.config.columns.Field;
import dev.halite.config.indexes.IndexLayout;
import dev.halite.config.indexes.IndexLayout.SearchColumn;
import dev.halite.config.values.Type;
import dev.halite.plan.text.Analyzers;
import dev.halite.sql.grammar.SqlParser.CreateIndexContext;
import dev.halite.sql.grammar.SqlParser.KeyPartContext;
import dev.halite.sql.parsing.Positions;
import java.util.List;
import java.util.stream.IntStream;

/** Reads the layout of a search index. */
final class SearchLayouts {
  private static final String TYPE = "type";
  private static final String ANALYZER = "analyzer";

  /** Whether a column is searched by its words, or only as a whole value. */
  private enum ColumnKind {
    TEXT,
    KEYWORD
  }

  private SearchLayouts() {}

  static IndexLayout.Search read(
      Table table,
      CreateIndexContext create,
      IndexClauses clauses,
      int defaultPartitions,
      long now) {
    if (clauses.include() != null) {
      throw DefinitionChecks.at(
          clauses.include(),
          "A search index has no INCLUDE: it returns every column that it indexes. List %s among"
              + " its columns.",
          Positions.textOf(clauses.include().fields()));
    }
    List<SearchColumn> columns =
        create.STAR() == null
            ? columns(table, create.keyPart())
            : table.columns().stream()
                .map(column -> new SearchColumn(column.field(), null))
                .toList();
    HashPartitioning hash = HashPartitioning.read(table, clauses, defaultPartitions);
    return new IndexLayout.Search(
        columns,
        hash.keys(),
        hash.partitions(),
        clauses.time() == null
            ? null
            : TimePartitioningReader.read(table, clauses.time().field(), clauses.options(), now));
  }

  private static List<SearchColumn> columns(Table table, List<KeyPartContext> nodes) {
    for (KeyPartContext node : nodes) {
      if (node.hash != null) {
        throw DefinitionChecks.at(
            node,
            "The columns of a search index take options such as (type=text), but no hash. To"
                + " partition it, write PARTITION BY hash%s after them.",
            Positions.textOf(node.fields()));
      } else if (node.DESC() != null) {
        throw DefinitionChecks.at(node, "A search index serves both directions. Remove DESC.");
      }
    }
    List<Field> fields =
        TableFields.distinct(table, nodes.stream().map(KeyPartContext::field).toList());
    return IntStream.range(0, nodes.size())
        .mapToObj(i -> column(table, fields.get(i), nodes.get(i)))
        .toList();
  }

  private static SearchColumn column(Table table, Field field, KeyPartContext node) {
    Options options = new Options(node.optionList(), List.of(TYPE, ANALYZER));
    String analyzer =
        Positions.within(
            node, () -> Analyzers.named(options.text(ANALYZER).orElse(Analyzers.DEFAULT)).name());
    if (options.choice(TYPE, List.of(ColumnKind.values())).orElse(ColumnKind.KEYWORD)
        == ColumnKind.KEYWORD) {
      if (options.has(ANALYZER)) {
        throw DefinitionChecks.at(
            node,
            "Only a text column has an analyzer. Write %s(type=text, analyzer=%s).",
            node.field().getText(),
            analyzer);
      }
      return new SearchColumn(field, null);
    } else if (table.typeOf(field).kind() != Type.Kind.VARCHAR) {
      throw DefinitionChecks.at(
          node,
          "type=text needs a VARCHAR, and %s is %s. List it without options.",
          table.nameOf(field),
          table.typeOf(field));
    }
    return new SearchColumn(field, analyzer);
  }
}
