package dev.halite.sql.definitions;

import dev.halite.config.catalog.Table;
import dev.halite.config.columns.Field;
import dev.halite.config.indexes.IndexLayout;
import dev.halite.config.indexes.IndexLayout.SearchColumn;
import dev.halite.config.values.Type;
import dev.halite.plan.text.Analyzers;
import dev.halite.sql.tree.DefinitionStatement.CreateIndex;
import dev.halite.sql.tree.KeyPart;
import dev.halite.sql.tree.KeyPart.FieldPart;
import dev.halite.sql.tree.KeyPart.HashPart;
import java.util.ArrayList;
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
      Table table, CreateIndex create, IndexClauses clauses, int defaultPartitions, long now) {
    if (clauses.include() != null) {
      throw DefinitionChecks.at(
          clauses.include(),
          "A search index has no INCLUDE: it returns every column that it indexes. List %s among"
              + " its columns.",
          clauses.include().fields().text());
    }
    List<SearchColumn> columns =
        !create.parts().isEmpty()
            ? columns(table, create.parts())
            : table.visibleColumns().stream()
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

  private static List<SearchColumn> columns(Table table, List<KeyPart> parts) {
    List<FieldPart> nodes = new ArrayList<>();
    for (KeyPart node : parts) {
      if (node instanceof HashPart hash) {
        throw DefinitionChecks.at(
            node,
            "The columns of a search index take options such as (type=text), but no hash. To"
                + " partition it, write PARTITION BY hash%s after them.",
            hash.fields().text());
      } else if (node.descending()) {
        throw DefinitionChecks.at(node, "A search index serves both directions. Remove DESC.");
      }
      nodes.add((FieldPart) node);
    }
    List<Field> fields = TableFields.distinct(table, nodes.stream().map(FieldPart::field).toList());
    return IntStream.range(0, nodes.size())
        .mapToObj(i -> column(table, fields.get(i), nodes.get(i)))
        .toList();
  }

  private static SearchColumn column(Table table, Field field, FieldPart node) {
    Options options = new Options(node.options(), List.of(TYPE, ANALYZER));
    String analyzer =
        node.within(() -> Analyzers.named(options.text(ANALYZER).orElse(Analyzers.DEFAULT)).name());
    if (options.choice(TYPE, List.of(ColumnKind.values())).orElse(ColumnKind.KEYWORD)
        == ColumnKind.KEYWORD) {
      if (options.has(ANALYZER)) {
        throw DefinitionChecks.at(
            node,
            "Only a text column has an analyzer. Write %s(type=text, analyzer=%s).",
            node.field().spelling(),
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
