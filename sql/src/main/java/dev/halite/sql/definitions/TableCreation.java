package dev.halite.sql.definitions;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import dev.halite.config.catalog.Catalog;
import dev.halite.config.catalog.CatalogChange;
import dev.halite.config.catalog.Table;
import dev.halite.config.catalog.TableOptions;
import dev.halite.config.columns.Column;
import dev.halite.config.columns.Field;
import dev.halite.config.errors.ErrorCode;
import dev.halite.config.errors.HaliteException;
import dev.halite.config.errors.SqlState;
import dev.halite.config.keys.KeyLayout;
import dev.halite.config.keys.RowIds;
import dev.halite.config.values.Type;
import dev.halite.plan.backend.InferredTable;
import dev.halite.sql.parsing.TypeNames;
import dev.halite.sql.requests.StatementResult.Heading;
import dev.halite.sql.tree.DefinitionStatement.CreateTable;
import dev.halite.sql.tree.Identifier;
import dev.halite.sql.tree.KeyPart;
import dev.halite.sql.tree.TableElement;
import dev.halite.sql.tree.TableElement.ColumnConstraint;
import dev.halite.sql.tree.TableElement.ColumnDefinition;
import dev.halite.sql.tree.TableElement.FamilyDefinition;
import dev.halite.sql.tree.TableElement.PrimaryKey;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** CREATE TABLE. */
final class TableCreation {
  private static final int DEFAULT_PARTITIONS = 8;
  private static final KeyLayout NO_KEY_YET = new KeyLayout(null, List.of());

  private final CatalogEditor editor;
  private final SourceStatements sources;
  private final CreateTable create;
  private final List<Heading> queried;

  /** Kept, so that the topic is sampled once even if the statement loses a race for the catalog. */
  private @Nullable InferredTable inferred;

  TableCreation(CatalogEditor editor, SourceStatements sources, CreateTable create) {
    this(editor, sources, create, List.of());
  }

  /** The {@code queried} columns come first. A declared one of the same name sets the type. */
  TableCreation(
      CatalogEditor editor, SourceStatements sources, CreateTable create, List<Heading> queried) {
    this.queried = queried;
    this.editor = editor;
    this.sources = sources;
    this.create = create;
  }

  Optional<CatalogChange> decide(Catalog catalog) {
    String database = catalog.database(editor.nameOf(create.table()).database());
    String name = DefinitionChecks.newName(create.table().name());
    if (catalog.findTable(database, name).isPresent()) {
      if (create.ifNotExists()) {
        return Optional.empty();
      }
      throw SqlState.DUPLICATE_TABLE.error(
          "Database %s already has a table %s. Choose another name, or add IF NOT EXISTS.",
          database, name);
    }
    catalog.requireNoView(database, name);
    return editor.put(TableOptions.DEFAULT, build(catalog));
  }

  /** The new table with its source. */
  Table build(Catalog catalog) {
    Options options = new Options(create.options(), TableOptionsReader.NAMES);
    int partitions =
        create.partitions() == null
            ? DEFAULT_PARTITIONS
            : DefinitionChecks.partitions(create.partitions());
    String database = catalog.database(editor.nameOf(create.table()).database());
    Table draft =
        withDeclaredFields(
            Table.of(
                catalog.newId(),
                database,
                create.table().name().value(),
                List.of(),
                NO_KEY_YET,
                partitions));
    if (!create.openList() && !draft.columns().isEmpty()) {
      return sources.applyShorthand(
          catalog, TableOptionsReader.apply(withKey(draft, List.of()), options), options);
    }
    List<String> declaredKey = declaredKeyNames();
    if (inferred == null) {
      inferred = sources.infer(draft, declaredKey, options);
    }
    List<String> inferredKey = inferred.key();
    boolean keyless = declaredKey.isEmpty() && inferredKey.isEmpty();
    Table table =
        withKey(
            withInferredColumns(
                draft,
                inferred.columns(),
                keyless ? List.of() : declaredKey.isEmpty() ? inferredKey : declaredKey),
            inferredKey);
    return sources.addInferred(
        catalog, TableOptionsReader.apply(table, options), inferred.options(), options);
  }

  /** What {@link #build} has inferred, for a statement whose list of columns is open. */
  InferredTable inferred() {
    return requireNonNull(inferred);
  }

  private Table withDeclaredFields(Table empty) {
    Table table = empty;
    List<TableElement> elements = new ArrayList<>(create.elements());
    for (Heading heading : queried) {
      Identifier name = new Identifier(create.table().span(), heading.name());
      ColumnDefinition declared =
          Iterables.find(
              Iterables.filter(elements, ColumnDefinition.class),
              column -> column.name().value().equalsIgnoreCase(heading.name()),
              null);
      elements.remove(declared);
      table =
          declared != null
              ? FieldDefinitions.withColumn(table, declared)
              : FieldDefinitions.withColumn(
                  table,
                  DefinitionChecks.newName(name),
                  columnTypeOf(heading.type()),
                  /* inferred= */ false);
    }
    for (TableElement element : elements) {
      if (element instanceof ColumnDefinition column) {
        table = FieldDefinitions.withColumn(table, column);
      } else if (element instanceof FamilyDefinition family) {
        table = FieldDefinitions.withFamily(table, family);
      }
    }
    return table;
  }

  /** Adds the columns whose fields the declared ones do not take. A key column can never widen. */
  /** A bare NULL has no type, and a computed decimal no size. */
  private static Type columnTypeOf(Type computed) {
    return computed.equals(Type.UNKNOWN)
        ? Type.VARCHAR
        : computed.equals(Type.ANY_DECIMAL)
            ? TypeNames.parse("NUMERIC", ErrorCode.INVALID_DEFINITION)
            : computed;
  }

  private static Table withInferredColumns(
      Table declared, Map<String, Type> columns, List<String> key) {
    Table table = declared;
    for (Map.Entry<String, Type> column : columns.entrySet()) {
      String name = column.getKey();
      boolean taken =
          table.findColumn(name).isPresent()
              || table.findFamily(name).isPresent()
              || table.findFamily(name.split(":", 2)[0]).isPresent()
              || (key.isEmpty() && name.equalsIgnoreCase(RowIds.COLUMN));
      if (!taken) {
        table =
            FieldDefinitions.withColumn(
                table, name, column.getValue(), key.stream().noneMatch(name::equalsIgnoreCase));
      }
    }
    return table;
  }

  private List<String> declaredKeyNames() {
    List<String> names = new ArrayList<>();
    for (PrimaryKey key : Iterables.filter(create.elements(), PrimaryKey.class)) {
      Iterables.filter(key.parts(), KeyPart.FieldPart.class)
          .forEach(part -> names.add(part.field().name().value()));
      Iterables.filter(key.parts(), KeyPart.HashPart.class)
          .forEach(hash -> hash.fields().names().forEach(field -> names.add(field.name().value())));
    }
    for (ColumnDefinition column : columns()) {
      if (column.constraints().stream()
          .anyMatch(constraint -> constraint.kind() == ColumnConstraint.Kind.PRIMARY_KEY)) {
        names.add(column.name().value());
      }
    }
    return names;
  }

  /** Gives the table its declared key, else the inferred one, else hidden row ids. */
  private Table withKey(Table draft, List<String> inferredKey) {
    Table table =
        declaredKey(draft)
            .map(draft::withKey)
            .orElseGet(
                () ->
                    inferredKey.isEmpty()
                        ? withRowIds(draft)
                        : draft.withKey(
                            new KeyLayout(
                                null,
                                inferredKey.stream()
                                    .map(
                                        name ->
                                            new KeyLayout.Part(
                                                TableFields.column(draft, name).field(), false))
                                    .toList())));
    checkConstraints(table);
    return table;
  }

  private Table withRowIds(Table draft) {
    if (draft.findColumn(RowIds.COLUMN).isPresent()
        || draft.findFamily(RowIds.COLUMN).isPresent()) {
      throw DefinitionChecks.at(
          create.table(),
          "Table %s has no primary key, so %s names the hidden id of its rows. Choose another name,"
              + " or make it the PRIMARY KEY.",
          draft.name(),
          RowIds.COLUMN);
    }
    return draft.withRowIds();
  }

  private Optional<KeyLayout> declaredKey(Table table) {
    List<KeyLayout> keys = new ArrayList<>();
    for (TableElement element : create.elements()) {
      if (element instanceof PrimaryKey key) {
        keys.add(KeyLayouts.read(table, key.parts()));
      }
    }
    for (ColumnDefinition column : columns()) {
      for (ColumnConstraint constraint : column.constraints()) {
        if (constraint.kind() == ColumnConstraint.Kind.PRIMARY_KEY) {
          Field field = TableFields.column(table, column.name().value()).field();
          keys.add(
              new KeyLayout(null, List.of(new KeyLayout.Part(field, constraint.descending()))));
        }
      }
    }
    if (keys.size() > 1) {
      List<KeyLayout.Part> parts =
          keys.stream().flatMap(key -> key.parts().stream()).distinct().toList();
      throw DefinitionChecks.at(
          create.table(),
          "Table %s has %d primary keys. Write one: PRIMARY KEY %s.",
          table.name(),
          keys.size(),
          DefinitionText.key(table, new KeyLayout(keys.get(0).hash(), parts)));
    }
    return keys.stream().findFirst();
  }

  private void checkConstraints(Table table) {
    try {
      table.key().fields().forEach(field -> KeyLayouts.requirePrimaryKeyType(table, field));
    } catch (HaliteException unfit) {
      throw create.table().locate(unfit);
    }
    for (ColumnDefinition definition : columns()) {
      Column column = TableFields.column(table, definition.name().value());
      boolean inKey = table.key().positionOf(column.field()) >= 0;
      for (ColumnConstraint constraint : definition.constraints()) {
        if (constraint.kind()
            == (inKey ? ColumnConstraint.Kind.NULL : ColumnConstraint.Kind.NOT_NULL)) {
          throw DefinitionChecks.at(
              constraint,
              "Key columns are never NULL, and every other column can be. Remove %s from %s.",
              constraint.text(),
              column.name());
        } else if (inKey && constraint.kind() == ColumnConstraint.Kind.INFERRED) {
          throw DefinitionChecks.at(
              constraint,
              "A source never widens a key column. Remove INFERRED from %s.",
              column.name());
        }
      }
    }
  }

  private Iterable<ColumnDefinition> columns() {
    return Iterables.filter(create.elements(), ColumnDefinition.class);
  }
}
