package dev.halite.postgres.dialect;

import static dev.halite.postgres.dialect.Snippets.text;
import static dev.halite.postgres.dialect.Snippets.truth;

import com.google.common.base.Splitter;
import dev.halite.config.errors.SqlState;
import dev.halite.config.values.Type;
import dev.halite.plan.expressions.Expression;
import dev.halite.plan.expressions.Expression.Literal;
import dev.halite.postgres.catalog.SystemCatalog;
import dev.halite.postgres.catalog.Viewer;
import dev.halite.postgres.types.JsonArrays;
import dev.halite.postgres.types.PgType;
import dev.halite.sql.requests.Permissions;
import dev.halite.sql.session.SessionCalls;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The functions that describe the server, the connection and its rights. */
record ConnectionFunctions(SystemCatalog catalog, SessionCalls calls) {
  @Nullable Expression bind(Arguments arguments) {
    Viewer viewer = catalog.viewer();
    return switch (arguments.function()) {
      case "VERSION" ->
          arguments.none(text("PostgreSQL " + setting("server_version").orElseThrow()));
      case "CURRENT_DATABASE", "CURRENT_CATALOG" -> arguments.none(text(viewer.database()));
      case "CURRENT_USER", "CURRENT_ROLE", "SESSION_USER" -> arguments.none(text(viewer.user()));
      case "CURRENT_SCHEMA" -> arguments.none(text("public"));
      case "CURRENT_SCHEMAS" ->
          calls.choice(
              List.of(arguments.only()), List.of(names("pg_catalog", "public"), names("public")));
      case "CURRENT_SETTING" -> currentSetting(arguments.count(1, 2));
      case "SET_CONFIG" ->
          throw SqlState.FEATURE_NOT_SUPPORTED.error("A query cannot change a setting. Use SET.");
      case "PG_BACKEND_PID" -> arguments.none(new Literal((long) viewer.processId(), Type.INT));
      case "PG_IS_IN_RECOVERY" -> arguments.none(truth(false));
      case "HAS_TABLE_PRIVILEGE", "HAS_ANY_COLUMN_PRIVILEGE", "HAS_SCHEMA_PRIVILEGE" ->
          privilege(arguments.count(2, 3), viewer.database());
      case "HAS_COLUMN_PRIVILEGE" -> privilege(arguments.count(3, 4), viewer.database());
      case "HAS_DATABASE_PRIVILEGE" -> databasePrivilege(arguments.count(2, 3));
      default -> null;
    };
  }

  private Expression currentSetting(Arguments arguments) {
    if (!(arguments.constant(0, Type.VARCHAR) instanceof String name)) {
      return Snippets.NO_TEXT;
    }
    Optional<String> value = setting(name);
    if (value.isEmpty()
        && (arguments.values().size() == 1
            || Objects.equals(arguments.constant(1, Type.BOOLEAN), false))) {
      throw SqlState.UNDEFINED_OBJECT.error("There is no setting %s. SHOW ALL lists them.", name);
    }
    return text(value.orElse(null));
  }

  private Optional<String> setting(String name) {
    return catalog.settings().stream()
        .filter(setting -> setting.name().equalsIgnoreCase(name))
        .map(SystemCatalog.ShownSetting::value)
        .findFirst();
  }

  /** A role holds for a whole database, so the object does not matter. */
  private Literal privilege(Arguments arguments, String database) {
    return truth(
        arguments.constant(arguments.values().size() - 1, Type.VARCHAR) instanceof String listed
            ? Splitter.on(',')
                .trimResults()
                .splitToStream(listed)
                .anyMatch(name -> catalog.viewer().permissions().allows(roleFor(name), database))
            : null);
  }

  private Expression databasePrivilege(Arguments arguments) {
    Expression name = arguments.get(arguments.values().size() - 2);
    return calls.in(
        name,
        catalog
            .databases()
            .filter(database -> Objects.equals(privilege(arguments, database).value(), true))
            .<Expression>map(Snippets::text)
            .toList());
  }

  private static Permissions.Role roleFor(String privilege) {
    return switch (privilege.toUpperCase(Locale.ROOT)) {
      case "SELECT", "USAGE", "CONNECT" -> Permissions.Role.READ;
      case "INSERT", "UPDATE", "DELETE" -> Permissions.Role.WRITE;
      default -> Permissions.Role.ADMIN;
    };
  }

  private static Literal names(String... names) {
    return new Literal(JsonArrays.of(List.of(names)), PgType.NAME.array().type());
  }
}
