package dev.halite.postgres.catalog;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.halite.postgres.catalog.PgRelation.Attribute;
import dev.halite.postgres.types.PgType;
import dev.halite.sql.parsing.Names;
import dev.halite.sql.requests.Permissions;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The rows of the tables in {@code pg_catalog}. */
record PgCatalogRows(SystemCatalog catalog) {
  static final long ARRAY_INPUT_OID = 750;
  private static final long DEFAULT_COLLATION_OID = 100;

  Stream<SystemRow> of(String table) {
    Viewer viewer = catalog.viewer();
    boolean createsDatabases = viewer.permissions().allows(Permissions.Role.ADMIN, null);
    return switch (table) {
      case "pg_am" ->
          Arrays.stream(PgRelation.Method.values())
              .map(
                  method ->
                      SystemRow.of("oid", method.oid)
                          .with("amname", method.toString())
                          .with("amtype", method == PgRelation.Method.HEAP ? "t" : "i"));
      case "pg_attribute" -> catalog.relations().stream().flatMap(PgCatalogRows::attributes);
      case "pg_class" -> classes();
      case "pg_collation" ->
          Stream.of(SystemRow.of("oid", DEFAULT_COLLATION_OID).with("collname", "default"));
      case "pg_constraint" ->
          indexes().filter(PgRelation::isPrimaryKey).map(PgCatalogRows::constraint);
      case "pg_database" ->
          catalog
              .databases()
              .map(
                  name ->
                      SystemRow.of("oid", Relations.oidOf("database", name)).with("datname", name));
      case "pg_get_keywords()" ->
          Stream.of(true, false)
              .flatMap(
                  reserved ->
                      Names.keywords(reserved).stream()
                          .map(
                              word ->
                                  SystemRow.of("word", word)
                                      .with("catcode", reserved ? "R" : "U")));
      case "pg_index", "pg_indexes" -> indexes().map(PgCatalogRows::index);
      case "pg_namespace" ->
          Arrays.stream(PgSchema.values())
              .map(schema -> SystemRow.of("oid", schema.oid()).with("nspname", schema.toString()));
      case "pg_roles" ->
          Stream.of(SystemRow.of("rolname", viewer.user()).with("rolcreatedb", createsDatabases));
      case "pg_settings" ->
          catalog.settings().stream()
              .map(
                  setting ->
                      SystemRow.of("name", setting.name())
                          .with("setting", setting.value())
                          .with("short_desc", setting.meaning()));
      case "pg_tables" -> tables();
      case "pg_tablespace" -> Stream.of(SystemRow.of("spcname", "pg_default"));
      case "pg_type" -> PgType.all().stream().map(PgCatalogRows::type);
      case "pg_user" ->
          Stream.of(SystemRow.of("usename", viewer.user()).with("usecreatedb", createsDatabases));
      case "pg_views" ->
          catalog
              .views()
              .map(
                  view ->
                      SystemRow.of("viewname", view.name())
                          .with("viewowner", viewer.user())
                          .with("definition", view.definition()));
      default -> Stream.empty();
    };
  }

  private Stream<PgRelation> indexes() {
    return catalog.relations().stream().filter(relation -> relation.index() != null);
  }

  private Set<Long> indexedTables() {
    return indexes().map(index -> requireNonNull(index.index()).table().oid()).collect(toSet());
  }

  private Stream<SystemRow> classes() {
    Set<Long> indexed = indexedTables();
    return catalog.relations().stream()
        .map(
            relation ->
                SystemRow.of("oid", relation.oid())
                    .with("relname", relation.name())
                    .with("relnamespace", relation.schema().oid())
                    .with(
                        "relam",
                        relation.index() != null
                            ? relation.index().method().oid
                            : relation.kind() == PgRelation.TABLE ? PgRelation.Method.HEAP.oid : 0)
                    .with("relhasindex", indexed.contains(relation.oid()))
                    .with("relkind", String.valueOf(relation.kind()))
                    .with("relnatts", relation.columns().size()));
  }

  private Stream<SystemRow> tables() {
    Set<Long> indexed = indexedTables();
    return catalog.relations().stream()
        .filter(relation -> relation.kind() == PgRelation.TABLE)
        .map(
            table ->
                SystemRow.of("schemaname", table.schema().toString())
                    .with("tablename", table.name())
                    .with("tableowner", catalog.viewer().user())
                    .with("hasindexes", indexed.contains(table.oid())));
  }

  private static Stream<SystemRow> attributes(PgRelation relation) {
    return IntStream.range(0, relation.columns().size())
        .mapToObj(
            index ->
                attribute(relation.columns().get(index))
                    .with("attrelid", relation.oid())
                    .with("attnum", index + 1));
  }

  private static SystemRow attribute(Attribute column) {
    return SystemRow.of("attname", column.name())
        .with("atttypid", column.type().oid())
        .with("attlen", column.type().length())
        .with("atttypmod", PgType.modifierOf(column.declared()))
        .with("attnotnull", column.notNull())
        .with("attcollation", collationOf(column.type()));
  }

  private static SystemRow constraint(PgRelation key) {
    PgRelation.Indexing index = requireNonNull(key.index());
    return SystemRow.of("oid", key.oid())
        .with("conname", key.name())
        .with("conrelid", index.table().oid())
        .with("conindid", key.oid())
        .with("conkey", index.positions());
  }

  private static SystemRow index(PgRelation relation) {
    PgRelation.Indexing index = requireNonNull(relation.index());
    int keys = index.descending().size();
    // PostgreSQL's flags for DESC (1) and NULLS FIRST (2) are those of its usual orders.
    List<Long> options =
        index.descending().stream().map(descending -> descending ? 3L : 0L).toList();
    return SystemRow.of("indexrelid", relation.oid())
        .with("indrelid", index.table().oid())
        .with("indnatts", index.positions().size())
        .with("indnkeyatts", keys)
        .with("indisunique", index.primary())
        .with("indisprimary", index.primary())
        .with("indisvalid", index.valid())
        .with("indkey", index.positions())
        .with("indcollation", Collections.nCopies(keys, 0L))
        .with("indclass", Collections.nCopies(keys, 0L))
        .with("indoption", options)
        .with("tablename", index.table().name())
        .with("indexname", relation.name())
        .with("indexdef", relation.definition());
  }

  private static SystemRow type(PgType type) {
    PgType element = type.element();
    return SystemRow.of("oid", type.oid())
        .with("typname", type.name())
        .with("typlen", type.length())
        .with("typcategory", String.valueOf(type.category()))
        .with("typdelim", ",")
        .with("typelem", element == null ? 0 : element.oid())
        .with("typarray", type.arrayOid())
        .with("typinput", element == null || type.isVector() ? 0 : ARRAY_INPUT_OID)
        .with("typcollation", collationOf(type));
  }

  private static long collationOf(PgType type) {
    return type.category() == 'S' ? DEFAULT_COLLATION_OID : 0;
  }
}
