package dev.halite.sql.definitions;

import static java.util.Objects.requireNonNullElse;

import com.google.common.primitives.Doubles;
import dev.halite.config.catalog.Table;
import dev.halite.config.columns.Field;
import dev.halite.config.errors.HaliteException;
import dev.halite.config.indexes.IndexLayout;
import dev.halite.config.indexes.IndexLayout.SearchColumn;
import dev.halite.config.values.Type;
import dev.halite.plan.expressions.ExpressionText;
import dev.halite.plan.text.Analyzers;
import dev.halite.plan.text.Synonyms;
import dev.halite.sql.binding.SearchedPaths;
import dev.halite.sql.tree.DefinitionStatement.CreateIndex;
import dev.halite.sql.tree.KeyPart;
import dev.halite.sql.tree.KeyPart.FieldPart;
import dev.halite.sql.tree.KeyPart.HashPart;
import dev.halite.sql.tree.SyntaxNode;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Reads the layout of a search index. */
final class SearchLayouts {
  static final String SYNONYMS = "SYNONYMS";

  private static final String TYPE = "type";
  private static final String ANALYZER = "analyzer";
  private static final String BOOST = "boost";
  private static final String POSITIONS = "positions";
  private static final double LOWEST_BOOST = 0.001;
  private static final double HIGHEST_BOOST = 1000;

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
            : TimePartitioningReader.read(table, clauses.time().field(), clauses.options(), now),
        synonyms(clauses.options()));
  }

  /** The synonyms among an index's options; empty without any. */
  static String synonyms(Options options) {
    String written = requireNonNullElse(options.removable(SYNONYMS, "", options::text), "").strip();
    try {
      Synonyms.check(written);
    } catch (HaliteException invalid) {
      throw options.refusal(SYNONYMS, "%s", invalid.getMessage());
    }
    return written;
  }

  static void checkHasText(IndexLayout layout, SyntaxNode statement) {
    if (!(layout instanceof IndexLayout.Search search)
        || search.columns().stream().allMatch(column -> column.analyzer() == null)) {
      throw DefinitionChecks.at(
          statement,
          "SYNONYMS apply to MATCH, so they need a search index with a column of type=text.");
    }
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
    List<SearchColumn> columns = new ArrayList<>();
    Set<List<Object>> listed = new HashSet<>();

    for (FieldPart node : nodes) {
      SearchColumn column = column(table, TableFields.field(table, node.field()), node);
      if (!listed.add(List.of(column.field(), column.path()))) {
        throw DefinitionChecks.at(
            node,
            "%s is listed twice. Keep one.",
            node.field().spelling() + ExpressionText.ofPath(column.path()));
      }
      columns.add(column);
    }
    return columns;
  }

  private static SearchColumn column(Table table, Field field, FieldPart node) {
    Options options = new Options(node.options(), List.of(TYPE, ANALYZER, BOOST, POSITIONS));
    String analyzer =
        node.within(() -> Analyzers.named(options.text(ANALYZER).orElse(Analyzers.DEFAULT)).name());
    List<String> path = node.within(() -> SearchedPaths.of(node.steps(), table, field));
    if (options.choice(TYPE, List.of(ColumnKind.values())).orElse(ColumnKind.KEYWORD)
        == ColumnKind.KEYWORD) {
      if (options.hasAny(List.of(ANALYZER, BOOST, POSITIONS))) {
        throw DefinitionChecks.at(
            node,
            "Only a text column has an analyzer, a boost or positions. Write %s(type=text,"
                + " analyzer=%s).",
            node.field().spelling() + ExpressionText.ofPath(path),
            analyzer);
      }
      return new SearchColumn(field, null, path, 1, false);
    } else if (path.isEmpty() && table.typeOf(field).kind() != Type.Kind.VARCHAR) {
      throw DefinitionChecks.at(
          node,
          "type=text needs a VARCHAR, and %s is %s. List it without options%s.",
          table.nameOf(field),
          table.typeOf(field),
          table.typeOf(field).equals(Type.JSON)
              ? ", or name a path, as in " + node.field().spelling() + "->>'title'(type=text)"
              : "");
    }
    double boost =
        options
            .read(
                BOOST,
                text ->
                    Optional.ofNullable(Doubles.tryParse(text))
                        .filter(number -> number >= LOWEST_BOOST && number <= HIGHEST_BOOST),
                "a number from 0.001 to 1000")
            .orElse(1.0);
    return new SearchColumn(field, analyzer, path, boost, !options.flag(POSITIONS).orElse(true));
  }
}
