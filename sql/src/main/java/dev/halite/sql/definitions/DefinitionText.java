package dev.halite.sql.definitions;

import dev.halite.config.catalog.Catalog;
import dev.halite.config.catalog.FollowedTopics;
import dev.halite.config.catalog.Table;
import dev.halite.config.columns.Column;
import dev.halite.config.columns.Family;
import dev.halite.config.columns.Field;
import dev.halite.config.indexes.Index;
import dev.halite.config.indexes.IndexLayout;
import dev.halite.config.keys.KeyLayout;
import dev.halite.config.sources.Source;
import dev.halite.config.values.Type;
import dev.halite.plan.expressions.ExpressionText;
import dev.halite.sql.parsing.Names;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;

/** Definitions as the SQL that creates them. */
public final class DefinitionText {
  private DefinitionText() {}

  /**
   * Statements that re-create a table with its indexes and sources, in whichever database they are
   * run.
   */
  public static List<String> statements(Table table) {
    List<String> statements = new ArrayList<>(List.of(createTable(table)));
    table.indexes().stream()
        .filter(index -> index.code() == null)
        .forEach(index -> statements.add(createIndex(table, index)));
    for (Source source : table.sources()) {
      if (!isShorthand(table, source)) {
        statements.add(
            "CREATE SOURCE %s ON %s%s%s;"
                .formatted(
                    Names.quoted(source.name()),
                    Names.quoted(table.name()),
                    list(" WITH ", OptionText.of(table, source.options())),
                    SourceMappings.textOf(source.options(), table)));
      }
    }
    return statements;
  }

  public static String createDatabase(Catalog catalog, String name) {
    String database = catalog.database(name);
    FollowedTopics followed = catalog.followed().get(database);
    return "CREATE DATABASE %s%s;"
        .formatted(
            Names.quoted(database),
            followed == null ? "" : list(" WITH ", OptionText.of(followed)));
  }

  public static String createIndex(Table table, Index index) {
    boolean search = index.layout() instanceof IndexLayout.Search;
    return "CREATE INDEX %s%s ON %s %s%s%s;"
        .formatted(
            Names.quoted(index.name()),
            search ? " USING SEARCH" : "",
            Names.quoted(table.name()),
            layout(table, index.layout()),
            index.isRepartitioned() ? " PARTITIONS " + index.layout().partitions() : "",
            list(" WITH ", OptionText.of(table, index)));
  }

  /** The parts of a key, in parentheses. */
  public static String key(Table table, KeyLayout key) {
    List<String> parts = new ArrayList<>();
    if (key.hash() != null) {
      parts.add("hash" + key.hash().bits() + fields(table, key.hash().fields()));
    }
    key.parts()
        .forEach(
            part -> parts.add(field(table, part.field()) + (part.descending() ? " DESC" : "")));
    return list("", parts);
  }

  static String partitionBy(Table table, List<IndexLayout.PartitionKey> keys) {
    return list("PARTITION BY hash", keys.stream().map(key -> partitionKey(table, key)).toList());
  }

  private static String createTable(Table table) {
    List<String> elements = new ArrayList<>();
    for (Column column : table.visibleColumns()) {
      boolean canWiden =
          column.inferred()
              && !column.type().equals(Type.VARCHAR)
              && !column.type().equals(Type.JSON);
      // Without quotes, these two words would declare a family named UUID.
      boolean ambiguous =
          column.name().equalsIgnoreCase("family") && column.type().equals(Type.UUID);
      String name = ambiguous ? '"' + column.name() + '"' : Names.quoted(column.name());
      elements.add(name + " " + column.type() + (canWiden ? " INFERRED" : ""));
    }
    for (Family family : table.families()) {
      elements.add("FAMILY " + Names.quoted(family.name()) + list(" ", OptionText.of(family)));
    }
    if (!table.isKeyless()) {
      elements.add("PRIMARY KEY " + key(table, table.key()));
    }
    List<String> options = new ArrayList<>(OptionText.of(table));
    table.sources().stream()
        .filter(source -> isShorthand(table, source))
        .forEach(source -> options.addAll(OptionText.of(table, source.options())));
    return "CREATE TABLE %s (%s) PARTITIONS %d%s;"
        .formatted(
            Names.quoted(table.name()),
            String.join(", ", elements),
            table.partitions(),
            list(" WITH ", options));
  }

  private static boolean isShorthand(Table table, Source source) {
    return source.name().equals(table.name()) && source.options().mapping() == null;
  }

  private static String layout(Table table, IndexLayout layout) {
    if (layout instanceof IndexLayout.Sorted sorted) {
      return key(table, sorted.key())
          + (sorted.included().isEmpty() ? "" : " INCLUDE " + fields(table, sorted.included()));
    }
    IndexLayout.Search search = (IndexLayout.Search) layout;
    return list("", search.columns().stream().map(column -> searchColumn(table, column)).toList())
        + (search.partitionBy().isEmpty() ? "" : " " + partitionBy(table, search.partitionBy()))
        + (search.time() == null
            ? ""
            : " PARTITION BY RANGE time(" + field(table, search.time().field()) + ")");
  }

  private static String searchColumn(Table table, IndexLayout.SearchColumn column) {
    List<String> options = new ArrayList<>();
    if (column.analyzer() != null) {
      options.add("type=text, analyzer=" + column.analyzer());
    }
    if (column.boost() != 1) {
      options.add(
          "boost=" + BigDecimal.valueOf(column.boost()).stripTrailingZeros().toPlainString());
    }
    if (column.withoutPositions()) {
      options.add("positions=FALSE");
    }
    return field(table, column.field()) + ExpressionText.ofPath(column.path()) + list("", options);
  }

  private static String partitionKey(Table table, IndexLayout.PartitionKey key) {
    String name = HashPartitioning.WHOLE_KEY;
    if (key.field() != null) {
      name = field(table, key.field());
      name = name.equalsIgnoreCase(HashPartitioning.WHOLE_KEY) ? '"' + name + '"' : name;
    }
    return key.saltFactor() == 0
        ? name
        : name + "(" + HashPartitioning.SALT_FACTOR + "=" + key.saltFactor() + ")";
  }

  private static String fields(Table table, List<Field> fields) {
    return list("", fields.stream().map(field -> field(table, field)).toList());
  }

  private static String field(Table table, Field field) {
    return field instanceof Field.Qualified cell
        ? Names.quoted(table.family(cell.familyId()).name()) + ":" + Names.quoted(cell.qualifier())
        : Names.quoted(table.nameOf(field));
  }

  /** The items in parentheses after a prefix, or nothing if there are none. */
  private static String list(String prefix, List<String> items) {
    return items.isEmpty() ? "" : prefix + "(" + String.join(", ", items) + ")";
  }
}
