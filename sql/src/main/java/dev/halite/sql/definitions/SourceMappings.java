package dev.halite.sql.definitions;

import dev.halite.config.catalog.Table;
import dev.halite.config.columns.Column;
import dev.halite.config.errors.HaliteException;
import dev.halite.config.errors.Suggestions;
import dev.halite.config.limits.Budget;
import dev.halite.config.limits.Deadline;
import dev.halite.config.sources.SourceMapping;
import dev.halite.config.sources.SourceOptions;
import dev.halite.config.values.Coercion;
import dev.halite.config.values.Type;
import dev.halite.plan.backend.Sources;
import dev.halite.plan.expressions.Expression;
import dev.halite.plan.mappings.Mapping;
import dev.halite.plan.mappings.Mapping.NamedValue;
import dev.halite.sql.binding.MappingBinder;
import dev.halite.sql.parsing.Names;
import dev.halite.sql.tree.SelectQuery;
import dev.halite.sql.tree.SelectQuery.SingleColumn;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads the {@code AS SELECT} of a source, and writes it back as SQL. */
final class SourceMappings {
  private SourceMappings() {}

  /** Null for {@code SELECT *}, which maps nothing. */
  static @Nullable SourceMapping read(
      SelectQuery select, Table table, SourceOptions options, Sources sources, Deadline deadline) {
    if (table.options().documents() != null) {
      throw DefinitionChecks.at(
          select,
          "Table %s is a document database, which takes each record whole as one document. Leave"
              + " out AS SELECT.",
          table.name());
    }
    Mapping mapping = MappingBinder.bind(select, Budget.of(deadline));
    Iterator<NamedValue> outputs = mapping.outputs().iterator();
    Set<String> filled = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    List<SourceMapping.Item> items = new ArrayList<>();
    for (SelectQuery.Item item : select.items()) {
      if (item instanceof SingleColumn column) {
        NamedValue output = outputs.next();
        check(output, column, table, options);
        if (!filled.add(currentName(output.name(), table))) {
          throw DefinitionChecks.at(item, "The mapping fills %s twice. Keep one.", output.name());
        }
        items.add(new SourceMapping.Item(column.expression().text(), output.name()));
      } else {
        items.add(new SourceMapping.Item("*", null));
      }
    }
    return mapping.isIdentity()
        ? null
        : new SourceMapping(
            items, select.where() == null ? null : select.where().text(), sources.encode(mapping));
  }

  /**
   * The clause with a space in front, or nothing. It follows renamed columns, and leaves out
   * dropped ones.
   */
  static String textOf(SourceOptions options, Table table) {
    SourceMapping mapping = options.mapping();
    if (mapping == null) {
      return "";
    }
    List<SourceMapping.Item> stored =
        mapping.items().stream()
            .filter(item -> item.name() == null || isStored(item.name(), table, options))
            .toList();
    String list =
        (stored.isEmpty() ? mapping.items() : stored)
            .stream().map(item -> textOf(item, table)).collect(Collectors.joining(", "));
    return " AS SELECT " + list + (mapping.filter() == null ? "" : " WHERE " + mapping.filter());
  }

  private static String textOf(SourceMapping.Item item, Table table) {
    String name =
        item.name() == null ? item.expression() : Names.quoted(currentName(item.name(), table));
    return name.equals(item.expression()) ? name : item.expression() + " AS " + name;
  }

  private static void check(
      NamedValue output, SingleColumn node, Table table, SourceOptions options) {
    String name = output.name();
    Column column = table.findColumnOfField(name).orElse(null);
    if (column != null && column.hidden()) {
      throw DefinitionChecks.at(
          node,
          "%s is the hidden id of the rows of %s, which comes from each record's place. To choose"
              + " the key, use a table with a primary key.",
          name,
          table.name());
    } else if (!isStored(name, table, options)) {
      throw DefinitionChecks.at(
          node,
          "Table %s has no column %s.%s Add it, or set ON_UNKNOWN_FIELD = 'add'.",
          table.name(),
          name,
          Suggestions.didYouMean(name, table.visibleColumns().stream().map(Column::name).toList()));
    } else if (column != null
        && output.value() instanceof Expression.Literal constant
        && !column.type().equals(Type.JSON)) {
      try {
        Coercion.toType(constant.value(), column.type());
      } catch (HaliteException misfit) {
        throw node.locate(misfit.about("Column " + column.name()));
      }
    }
  }

  private static boolean isStored(String name, Table table, SourceOptions options) {
    return options.onUnknownField().keepsFields()
        || table.findColumnOfField(name).isPresent()
        || table.findFamily(name).isPresent()
        || table.findFamily(name.split(":", 2)[0]).isPresent();
  }

  private static String currentName(String name, Table table) {
    return table.findColumnOfField(name).map(Column::name).orElse(name);
  }
}
