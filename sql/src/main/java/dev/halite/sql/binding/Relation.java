package dev.halite.sql.binding;

import static dev.halite.config.errors.ErrorCode.INVALID_QUERY;

import dev.halite.config.catalog.Table;
import dev.halite.config.columns.Column;
import dev.halite.config.columns.Family;
import dev.halite.config.columns.Field;
import dev.halite.config.errors.Suggestions;
import dev.halite.config.indexes.Index;
import dev.halite.config.indexes.IndexLayout;
import dev.halite.plan.expressions.Expression.Match;
import dev.halite.plan.expressions.Expression.Reference;
import dev.halite.sql.select.Select.Forced;
import dev.halite.sql.tree.ExpressionNode.ColumnReference;
import dev.halite.sql.tree.FieldName;
import dev.halite.sql.tree.Identifier;
import dev.halite.sql.tree.TableReference;
import dev.halite.sql.tree.TableReference.ForceIndex;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The table that a statement reads, with the alias and index hint from its FROM. */
record Relation(Table table, boolean cells, @Nullable String alias, @Nullable Forced forced) {
  static Relation of(Table table) {
    return new Relation(table, false, null, null);
  }

  static Relation of(TableReference from, Table table) {
    Forced forced = null;
    for (ForceIndex hint : from.forced()) {
      if (forced != null) {
        throw hint.locate(INVALID_QUERY.error("FORCE INDEX is given twice. Keep one."));
      }
      Identifier name = hint.index();
      forced = new Forced(name == null ? null : name.within(() -> readable(table, name)));
    }
    String alias = from.alias() == null ? null : from.alias().value();
    return new Relation(table, from.cells(), alias, forced);
  }

  private static Index readable(Table table, Identifier name) {
    Index index = table.index(name.value());
    if (index.state() != Index.State.ACTIVE) {
      throw INVALID_QUERY.error(
          "Index %s is %s, and only an ACTIVE one is read. %s",
          index.name(), index.state(), activation(table, index));
    }
    return index;
  }

  private static String activation(Table table, Index index) {
    return index.state() == Index.State.BUILDING
        ? "SHOW INDEX FROM %s shows its progress.".formatted(table.name())
        : "Run ALTER INDEX %s ON %s ACTIVE.".formatted(index.name(), table.name());
  }

  /** The fields that {@code *} selects: the columns, then the families. */
  List<Field> fields() {
    if (cells) {
      return Stream.concat(
              table.key().fields().stream(),
              Arrays.stream(Field.CellPart.values()).map(Field.OfCell::new))
          .toList();
    }
    return Stream.<Field>concat(
            table.visibleColumns().stream().map(Column::field),
            table.families().stream().map(family -> new Field.WholeFamily(family.id())))
        .toList();
  }

  Optional<Field> find(String name) {
    if (cells) {
      return fields().stream()
          .filter(field -> table.nameOf(field).equalsIgnoreCase(name))
          .findAny();
    }
    return table
        .findColumn(name)
        .<Field>map(Column::field)
        .or(() -> table.findFamily(name).map(family -> new Field.WholeFamily(family.id())));
  }

  Reference reference(Field field) {
    return Reference.to(field, table);
  }

  Field field(ColumnReference column) {
    checkPrefix(column.prefix());
    return field(column.field());
  }

  Field field(FieldName field) {
    String name = field.name().value();
    Field found = find(name).orElse(null);
    if (field.qualifier() == null && found != null) {
      return found;
    } else if (field.qualifier() != null && found instanceof Field.WholeFamily family) {
      return new Field.Qualified(family.familyId(), field.qualifier().value());
    }
    throw field.locate(
        INVALID_QUERY.error(
            "%s", field.qualifier() == null || cells ? noColumn(name) : noFamily(name)));
  }

  private String noColumn(String name) {
    String hint = Suggestions.didYouMean(name, fields().stream().map(table::nameOf).toList());
    return cells
        ? "CELLS(%s) has no column %s.%s It has the key columns, _family, _qualifier, _ts and _value."
            .formatted(table.name(), name, hint)
        : "Table %s has no column %s.%s DESCRIBE %s lists them."
            .formatted(table.name(), name, hint, table.name());
  }

  private String noFamily(String name) {
    return "Table %s has no family %s.%s ALTER TABLE %s ADD FAMILY %s declares it."
        .formatted(
            table.name(),
            name,
            Suggestions.didYouMean(name, table.families().stream().map(Family::name).toList()),
            table.name(),
            name);
  }

  /** Checks the names in front of a column: the alias, the table, or its database and the table. */
  void checkPrefix(List<Identifier> names) {
    String prefix = names.stream().map(Identifier::value).collect(Collectors.joining("."));
    if (!names.isEmpty()
        && !prefix.equalsIgnoreCase(alias)
        && !prefix.equalsIgnoreCase(table.name())
        && !prefix.equalsIgnoreCase(table.database() + "." + table.name())) {
      throw names
          .get(0)
          .locate(
              INVALID_QUERY.error(
                  "The statement reads %s, not %s. A family and its qualifier are written with a"
                      + " colon.",
                  alias == null ? table.name() : alias, prefix));
    }
  }

  /** Builds a search with the forced index's analyzer, or else the oldest suitable index's. */
  Match match(Field field, String search) {
    Stream<Index> preferred = Stream.ofNullable(forced == null ? null : forced.index());
    String remedy =
        "Create one: CREATE INDEX name USING SEARCH ON %s (%s(type=text))."
            .formatted(table.name(), table.nameOf(field));
    for (Index index : Stream.concat(preferred, table.indexes().stream()).toList()) {
      String analyzer = analyzerOf(index, field);
      if (analyzer != null && index.state() == Index.State.ACTIVE) {
        return new Match(field, analyzer, search);
      } else if (analyzer != null) {
        remedy = "Index " + index.name() + " is " + index.state() + ". " + activation(table, index);
      }
    }
    throw INVALID_QUERY.error(
        "MATCH needs an ACTIVE search index with %s as type=text. %s", table.nameOf(field), remedy);
  }

  private static @Nullable String analyzerOf(Index index, Field field) {
    if (index.layout() instanceof IndexLayout.Search layout) {
      for (IndexLayout.SearchColumn column : layout.columns()) {
        if (column.field().equals(field)) {
          return column.analyzer();
        }
      }
    }
    return null;
  }
}
