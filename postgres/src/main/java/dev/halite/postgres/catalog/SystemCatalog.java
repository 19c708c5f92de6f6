package dev.halite.postgres.catalog;

import com.google.common.base.Enums;
import com.google.common.base.Suppliers;
import dev.halite.config.catalog.Catalog;
import dev.halite.config.catalog.StoredView;
import dev.halite.config.errors.SqlState;
import dev.halite.postgres.types.ObjectNames;
import dev.halite.postgres.types.PgType;
import dev.halite.sql.parsing.Names;
import dev.halite.sql.requests.Permissions;
import dev.halite.sql.requests.StatementResult.Heading;
import dev.halite.sql.session.VirtualTable;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What one statement sees of its database and connection. Nothing is looked up until it is needed.
 */
public final class SystemCatalog implements ObjectNames {
  private static final Pattern QUALIFIED =
      Pattern.compile(
          "\\s*(?:\"?(public|pg_catalog|information_schema)\"?\\.)?(\"?)(.*?)\\2\\s*",
          Pattern.CASE_INSENSITIVE | Pattern.DOTALL);

  private final Viewer viewer;
  private final Supplier<Catalog> catalog;
  private final Supplier<List<PgRelation>> relations;
  private final Supplier<List<ShownSetting>> settings;
  private final Map<Integer, Map<Long, String>> names = new HashMap<>();

  /** A row of {@code pg_settings}. */
  public record ShownSetting(String name, String value, String meaning) {}

  public SystemCatalog(
      Viewer viewer,
      Supplier<Catalog> catalog,
      Function<StoredView, List<Heading>> viewColumns,
      Supplier<List<ShownSetting>> settings) {
    this.viewer = viewer;
    this.catalog = Suppliers.memoize(catalog::get);
    this.relations =
        Suppliers.memoize(() -> Relations.of(this.catalog.get(), viewer.database(), viewColumns));
    this.settings = settings;
  }

  public Viewer viewer() {
    return viewer;
  }

  public List<PgRelation> relations() {
    return relations.get();
  }

  public List<ShownSetting> settings() {
    return settings.get();
  }

  /**
   * As in PostgreSQL, a table of {@code pg_catalog} needs no schema. Returns null for a name
   * outside both schemas.
   */
  public @Nullable VirtualTable findTable(@Nullable String prefix, String name) {
    if (prefix == null) {
      return name.regionMatches(true, 0, "pg_", 0, "pg_".length())
          ? SystemTable.find(PgSchema.PG_CATALOG, name).map(this::filled).orElse(null)
          : null;
    }
    PgSchema schema = Enums.getIfPresent(PgSchema.class, prefix.toUpperCase(Locale.ROOT)).orNull();
    return schema == null || schema == PgSchema.PUBLIC
        ? null
        : filled(
            SystemTable.find(schema, name)
                .orElseThrow(
                    () ->
                        SqlState.UNDEFINED_TABLE.error(
                            "Halite's %s has no table %s. information_schema.tables lists those"
                                + " that it has.",
                            schema, name)));
  }

  @Override
  public Map<Long, String> namesOf(PgType type) {
    return names.computeIfAbsent(type.oid(), oid -> listNames(type));
  }

  @Override
  public Optional<Long> find(PgType type, String written) {
    Matcher parts = QUALIFIED.matcher(written);
    if (!parts.matches()) {
      return Optional.empty();
    }
    String schema = parts.group(1);
    String name = parts.group(3).replace("\"\"", "\"");
    if (type.is(PgType.REGTYPE)) {
      return PgType.named(name).map(found -> (long) found.oid());
    } else if (type.is(PgType.REGCLASS)) {
      return relations().stream()
          .filter(
              relation ->
                  relation.name().equalsIgnoreCase(name)
                      && (schema == null
                          ? relation.schema().isOnSearchPath()
                          : schema.equalsIgnoreCase(relation.schema().toString())))
          .map(PgRelation::oid)
          .findFirst();
    }
    return namesOf(type).entrySet().stream()
        .filter(entry -> entry.getValue().equalsIgnoreCase(name))
        .map(Map.Entry::getKey)
        .findFirst();
  }

  /** Those that the token may read. */
  public Stream<String> databases() {
    return catalog.get().databases().stream()
        .filter(name -> viewer.permissions().allows(Permissions.Role.READ, name));
  }

  Stream<PgRelation> views() {
    return relations().stream()
        .filter(
            relation -> relation.kind() == PgRelation.VIEW && relation.schema() == PgSchema.PUBLIC);
  }

  private VirtualTable filled(SystemTable table) {
    return table.with(
        table.schema() == PgSchema.PG_CATALOG
            ? new PgCatalogRows(this).of(table.name())
            : new InformationSchemaRows(this).of(table.name()));
  }

  private Map<Long, String> listNames(PgType type) {
    Map<Long, String> listed = new LinkedHashMap<>(Map.of(0L, "-"));
    if (type.is(PgType.REGCLASS)) {
      relations()
          .forEach(
              relation ->
                  listed.put(
                      relation.oid(),
                      (relation.schema().isOnSearchPath() ? "" : relation.schema() + ".")
                          + Names.quoted(relation.name())));
    } else if (type.is(PgType.REGTYPE)) {
      PgType.all().forEach(each -> listed.put((long) each.oid(), each.sqlName()));
    } else if (type.is(PgType.REGNAMESPACE)) {
      Arrays.stream(PgSchema.values())
          .forEach(schema -> listed.put(schema.oid(), schema.toString()));
    } else {
      listed.put(PgCatalogRows.ARRAY_INPUT_OID, "array_in");
    }
    return listed;
  }
}
