package dev.halite.sql.binding;

import static dev.halite.config.errors.ErrorCode.INVALID_QUERY;

import dev.halite.config.catalog.Table;
import dev.halite.config.columns.Column;
import dev.halite.config.columns.Family;
import dev.halite.config.columns.Field;
import dev.halite.config.errors.SqlState;
import dev.halite.config.errors.Suggestions;
import dev.halite.config.indexes.Index;
import dev.halite.plan.expressions.Expression;
import dev.halite.sql.relational.PlanNode.Scan;
import dev.halite.sql.select.Select.Forced;
import dev.halite.sql.select.Select.Selected;
import dev.halite.sql.tree.FieldName;
import dev.halite.sql.tree.Identifier;
import dev.halite.sql.tree.TableReference;
import dev.halite.sql.tree.TableReference.ForceIndex;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The names of a stored table's fields. */
record Relation(Scan scan) implements Namespace.Range {
  /** The table of a statement that names only one. */
  static Relation of(Table table, @Nullable Identifier alias, int source) {
    return new Relation(
        new Scan(source, alias == null ? table.name() : alias.value(), table, false, null, null));
  }

  static Relation of(Table table) {
    return of(table, null, 0);
  }

  /** The path that FORCE INDEX chooses, or null without the hint. */
  static @Nullable Forced forcedBy(TableReference from, Table table) {
    Forced forced = null;
    for (ForceIndex hint : from.forced()) {
      if (forced != null) {
        throw hint.locate(INVALID_QUERY.error("FORCE INDEX is given twice. Keep one."));
      }
      Identifier name = hint.index();
      forced = new Forced(name == null ? null : name.within(() -> readable(table, name)));
    }
    return forced;
  }

  Table table() {
    return scan.table();
  }

  @Override
  public String name() {
    return scan.name();
  }

  @Override
  public List<Selected> columns() {
    List<Selected> columns = new ArrayList<>();
    for (Field field : fields()) {
      columns.add(column(field));
    }
    return columns;
  }

  @Override
  public List<Selected> find(String name) {
    return findField(name).map(field -> List.of(column(field))).orElse(List.of());
  }

  @Override
  public Namespace rewritten(UnaryOperator<Expression> rewrite) {
    return this;
  }

  private Selected column(Field field) {
    return new Selected(table().nameOf(field), scan.variable(field));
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

  static String activation(Table table, Index index) {
    return index.state() == Index.State.BUILDING
        ? "SHOW INDEX FROM %s shows its progress.".formatted(table.name())
        : "Run ALTER INDEX %s ON %s ACTIVE.".formatted(index.name(), table.name());
  }

  /** The fields that {@code *} selects: the columns, then the families. */
  List<Field> fields() {
    if (scan.cells()) {
      return Stream.concat(
              table().key().fields().stream(),
              Arrays.stream(Field.CellPart.values()).map(Field.OfCell::new))
          .toList();
    }
    List<Field> fields = new ArrayList<>();
    for (Column column : table().visibleColumns()) {
      fields.add(column.field());
    }
    for (Family family : table().families()) {
      fields.add(new Field.WholeFamily(family.id()));
    }
    return fields;
  }

  private Optional<Field> findField(String name) {
    if (scan.cells()) {
      return fields().stream()
          .filter(field -> table().nameOf(field).equalsIgnoreCase(name))
          .findAny();
    }
    return table()
        .findColumn(name)
        .<Field>map(Column::field)
        .or(() -> table().findFamily(name).map(family -> new Field.WholeFamily(family.id())));
  }

  Field field(FieldName field) {
    String name = field.name().value();
    Field found = findField(name).orElse(null);
    if (field.qualifier() == null && found != null) {
      return found;
    } else if (field.qualifier() != null && found instanceof Field.WholeFamily family) {
      return new Field.Qualified(family.familyId(), field.qualifier().value());
    }
    throw field.locate(
        SqlState.UNDEFINED_COLUMN.error(
            "%s", field.qualifier() == null || scan.cells() ? noColumn(name) : noFamily(name)));
  }

  @Override
  public String noColumn(String name) {
    String hint = Suggestions.didYouMean(name, fields().stream().map(table()::nameOf).toList());
    return scan.cells()
        ? "CELLS(%s) has no column %s.%s It has the key columns, _family, _qualifier, _ts and _value."
            .formatted(table().name(), name, hint)
        : "Table %s has no column %s.%s DESCRIBE %s lists them."
            .formatted(table().name(), name, hint, table().name());
  }

  String noFamily(String name) {
    return "Table %s has no family %s.%s ALTER TABLE %s ADD FAMILY %s declares it."
        .formatted(
            table().name(),
            name,
            Suggestions.didYouMean(name, table().families().stream().map(Family::name).toList()),
            table().name(),
            name);
  }

  /** Whether a prefix is the table's own name, perhaps after its database, whatever its alias. */
  boolean isStoredAs(String prefix) {
    return prefix.equalsIgnoreCase(table().name())
        || prefix.equalsIgnoreCase(table().database() + "." + table().name());
  }
}
