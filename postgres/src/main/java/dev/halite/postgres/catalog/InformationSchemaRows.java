package dev.halite.postgres.catalog;

import static java.util.Objects.requireNonNull;

import dev.halite.config.values.Type;
import dev.halite.postgres.catalog.PgRelation.Attribute;
import dev.halite.postgres.types.PgType;
import java.util.Arrays;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The rows of the tables in {@code information_schema}. */
record InformationSchemaRows(SystemCatalog catalog) {
  private static final int FLOAT_BITS = 24;
  private static final int DOUBLE_BITS = 53;
  private static final int MICRO_DIGITS = 6;

  Stream<SystemRow> of(String table) {
    String database = catalog.viewer().database();
    return withoutDatabase(table)
        .map(
            row ->
                row.with("catalog_name", database)
                    .with("table_catalog", database)
                    .with("constraint_catalog", database)
                    .with("udt_catalog", database));
  }

  private Stream<SystemRow> withoutDatabase(String table) {
    return switch (table) {
      case "columns" ->
          tablesAndViews()
              .flatMap(
                  relation ->
                      columns(
                          relation,
                          () ->
                              named(relation).with("is_updatable", yesOrNo(isWritable(relation)))));
      case "constraint_column_usage", "key_column_usage" ->
          keys().flatMap(key -> columns(key, () -> constraint(key)));
      case "schemata" ->
          Arrays.stream(PgSchema.values())
              .map(
                  schema ->
                      SystemRow.of("schema_name", schema.toString())
                          .with("schema_owner", catalog.viewer().user()));
      case "table_constraints" -> keys().map(InformationSchemaRows::constraint);
      case "tables" ->
          tablesAndViews()
              .map(
                  relation ->
                      named(relation)
                          .with(
                              "table_type",
                              relation.kind() == PgRelation.VIEW ? "VIEW" : "BASE TABLE")
                          .with("is_insertable_into", yesOrNo(isWritable(relation))));
      case "views" ->
          catalog.views().map(view -> named(view).with("view_definition", view.definition()));
      default -> Stream.empty();
    };
  }

  private Stream<PgRelation> tablesAndViews() {
    return catalog.relations().stream().filter(relation -> relation.index() == null);
  }

  private Stream<PgRelation> keys() {
    return catalog.relations().stream().filter(PgRelation::isPrimaryKey);
  }

  private static boolean isWritable(PgRelation relation) {
    return relation.kind() == PgRelation.TABLE && relation.schema() == PgSchema.PUBLIC;
  }

  private static SystemRow named(PgRelation relation) {
    return SystemRow.of("table_schema", relation.schema().toString())
        .with("table_name", relation.name());
  }

  private static SystemRow constraint(PgRelation key) {
    return named(requireNonNull(key.index()).table())
        .with("constraint_name", key.name())
        .with("constraint_type", "PRIMARY KEY");
  }

  private static Stream<SystemRow> columns(PgRelation relation, Supplier<SystemRow> owner) {
    return IntStream.range(0, relation.columns().size())
        .mapToObj(
            index ->
                column(owner.get(), relation.columns().get(index))
                    .with("ordinal_position", index + 1));
  }

  private static SystemRow column(SystemRow owner, Attribute column) {
    return withSize(owner, column)
        .with("column_name", column.name())
        .with("is_nullable", yesOrNo(!column.notNull()))
        .with("data_type", column.type().element() == null ? column.type().sqlName() : "ARRAY")
        .with("udt_name", column.type().name());
  }

  private static SystemRow withSize(SystemRow row, Attribute column) {
    Type type = column.declared();
    Integer size = PgType.modifierOf(type) < 0 ? null : type.precision();
    return switch (type.kind()) {
      case TINYINT, SMALLINT, INT, BIGINT ->
          row.with("numeric_precision", Byte.SIZE * column.type().length())
              .with("numeric_precision_radix", 2)
              .with("numeric_scale", 0);
      case FLOAT, DOUBLE ->
          row.with("numeric_precision", type.kind() == Type.Kind.FLOAT ? FLOAT_BITS : DOUBLE_BITS)
              .with("numeric_precision_radix", 2);
      case DECIMAL ->
          row.with("numeric_precision", size)
              .with("numeric_precision_radix", 10)
              .with("numeric_scale", size == null ? null : type.scale());
      case VARCHAR -> row.with("character_maximum_length", size);
      case DATE -> row.with("datetime_precision", 0);
      case TIME, TIMESTAMP, INTERVAL -> row.with("datetime_precision", MICRO_DIGITS);
      default -> row;
    };
  }

  private static String yesOrNo(boolean truth) {
    return truth ? "YES" : "NO";
  }
}
