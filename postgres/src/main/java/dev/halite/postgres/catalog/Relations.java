package dev.halite.postgres.catalog;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Streams;
import dev.halite.config.catalog.Catalog;
import dev.halite.config.catalog.StoredView;
import dev.halite.config.catalog.Table;
import dev.halite.config.columns.Field;
import dev.halite.config.indexes.Index;
import dev.halite.config.indexes.IndexLayout;
import dev.halite.config.keys.KeyLayout;
import dev.halite.config.values.ValueHash;
import dev.halite.postgres.catalog.PgRelation.Attribute;
import dev.halite.sql.binding.Binder;
import dev.halite.sql.parsing.Names;
import dev.halite.sql.requests.StatementResult.Heading;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Lists a database's relations. An OID is a hash of what identifies the object, so all nodes agree
 * on it, and a table keeps it through a change of name or layout.
 */
final class Relations {
  private static final long FIRST_USER_OID = 16_384;

  private final List<PgRelation> all = new ArrayList<>();
  private final Set<Long> taken = new HashSet<>();

  private Relations() {}

  static List<PgRelation> of(
      Catalog catalog, String database, Function<StoredView, List<Heading>> viewColumns) {
    Relations relations = new Relations();
    SystemTable.ALL.stream().filter(table -> !table.name().endsWith("()")).forEach(relations::add);
    catalog.tablesOf(database).stream()
        .sorted(Comparator.comparingLong(Table::lineageId))
        .forEach(relations::add);
    for (StoredView view : catalog.views()) {
      if (view.database().equalsIgnoreCase(database)) {
        List<Attribute> columns =
            viewColumns.apply(view).stream()
                .map(column -> Attribute.of(column.name(), column.type(), false))
                .toList();
        relations.all.add(
            new PgRelation(
                relations.newOid("view", view.name()),
                PgSchema.PUBLIC,
                view.name(),
                PgRelation.VIEW,
                columns,
                view.query(),
                null));
      }
    }
    return relations.all;
  }

  static long oidOf(Object... identity) {
    return FIRST_USER_OID + Math.floorMod(ValueHash.of(List.of(identity)), Integer.MAX_VALUE / 2L);
  }

  private void add(SystemTable table) {
    List<Attribute> columns =
        Streams.zip(
                table.columns().stream(),
                table.types().stream(),
                (name, type) -> Attribute.of(name, type.type(), false))
            .toList();
    all.add(
        new PgRelation(
            table.oid(),
            table.schema(),
            table.name(),
            table.schema() == PgSchema.PG_CATALOG ? PgRelation.TABLE : PgRelation.VIEW,
            columns,
            null,
            null));
  }

  private void add(Table table) {
    PgRelation relation =
        new PgRelation(
            newOid("table", table.lineageId()),
            PgSchema.PUBLIC,
            table.name(),
            PgRelation.TABLE,
            attributes(table, Binder.allFields(table)),
            null,
            null);
    all.add(relation);
    if (!table.isKeyless()) {
      addIndex(table, relation, null, table.key().parts(), List.of());
    }
    for (Index index : table.indexes()) {
      if (index.layout() instanceof IndexLayout.Sorted sorted) {
        addIndex(table, relation, index, sorted.key().parts(), sorted.included());
      } else {
        addIndex(
            table,
            relation,
            index,
            index.layout().fields().stream()
                .map(field -> new KeyLayout.Part(field, false))
                .toList(),
            List.of());
      }
    }
  }

  /** Without an index, the primary key. */
  private void addIndex(
      Table table,
      PgRelation indexed,
      @Nullable Index index,
      List<KeyLayout.Part> key,
      List<Field> included) {
    String name = index == null ? table.name() + "_pkey" : index.name();
    PgRelation.Method method =
        index != null && index.layout() instanceof IndexLayout.Search
            ? PgRelation.Method.SEARCH
            : PgRelation.Method.BTREE;
    List<Field> fields =
        Stream.concat(key.stream().map(KeyLayout.Part::field), included.stream()).toList();
    List<Field> columns = Binder.allFields(table);
    String definition =
        "CREATE %sINDEX %s ON public.%s USING %s (%s)%s"
            .formatted(
                index == null ? "UNIQUE " : "",
                Names.quoted(name),
                Names.quoted(table.name()),
                method,
                key.stream()
                    .map(
                        part ->
                            Names.quoted(table.nameOf(part.field()))
                                + (part.descending() ? " DESC" : ""))
                    .collect(joining(", ")),
                included.isEmpty()
                    ? ""
                    : included.stream()
                        .map(field -> Names.quoted(table.nameOf(field)))
                        .collect(joining(", ", " INCLUDE (", ")")));
    all.add(
        new PgRelation(
            newOid("index", table.lineageId(), index == null ? "" : name),
            PgSchema.PUBLIC,
            name,
            PgRelation.INDEX,
            attributes(table, fields),
            definition,
            new PgRelation.Indexing(
                indexed,
                method,
                index == null,
                index == null || index.state() == Index.State.ACTIVE,
                fields.stream().map(field -> columns.indexOf(field) + 1L).toList(),
                key.stream().map(KeyLayout.Part::descending).toList())));
  }

  private static List<Attribute> attributes(Table table, List<Field> fields) {
    return fields.stream()
        .map(
            field ->
                Attribute.of(
                    table.nameOf(field), table.typeOf(field), table.key().positionOf(field) >= 0))
        .toList();
  }

  private long newOid(Object... identity) {
    long oid = oidOf(identity);
    while (!taken.add(oid)) {
      oid++;
    }
    return oid;
  }
}
