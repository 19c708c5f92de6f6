package dev.halite.postgres.syntax;

import dev.halite.config.values.ValueText;
import dev.halite.postgres.syntax.ClientStatement.Assign;
import dev.halite.postgres.syntax.ClientStatement.Begin;
import dev.halite.postgres.syntax.ClientStatement.Effect;
import dev.halite.postgres.syntax.ClientStatement.ForEngine;
import dev.halite.postgres.syntax.ClientStatement.Rollback;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Parses the statements on a connection's settings, transaction and prepared statements. */
final class SessionStatements {
  /** The settings that SHOW cannot tell from its other objects by an underscore or a dot. */
  private static final List<String> PLAIN_NAMES =
      List.of("DateStyle", "IntervalStyle", "TimeZone", "jit");

  private SessionStatements() {}

  /** Returns null if the statement is of another kind. The cursor is after the verb. */
  static @Nullable ClientStatement parse(String verb, TokenCursor in) {
    return switch (verb) {
      case "begin", "start" -> {
        in.skipAny("transaction", "work");
        yield new Begin(modes(in, ""), verb.equals("begin") ? "BEGIN" : "START TRANSACTION");
      }
      case "commit", "end" -> {
        in.skipAny("transaction", "work");
        yield new ClientStatement.Commit();
      }
      case "rollback", "abort" -> {
        in.skipAny("transaction", "work");
        yield new Rollback(in.accept("to") ? savepoint(in) : null);
      }
      case "savepoint" -> new ClientStatement.Savepoint(in.name());
      case "release" -> new ClientStatement.Release(savepoint(in));
      case "set" -> set(in);
      case "reset" ->
          in.accept("all")
              ? new ClientStatement.ResetAll()
              : new Assign(Collections.singletonMap(settingName(in), null), false, "RESET");
      case "show" -> show(in);
      case "discard" -> {
        in.expect("all");
        yield new ClientStatement.DiscardAll();
      }
      case "deallocate" -> {
        in.skipAny("prepare");
        yield new ClientStatement.Deallocate(in.accept("all") ? null : in.name());
      }
      default -> null;
    };
  }

  private static String savepoint(TokenCursor in) {
    in.skipAny("savepoint");
    return in.name();
  }

  private static ClientStatement set(TokenCursor in) {
    if (in.accept("session", "characteristics", "as", "transaction")) {
      return new Assign(modes(in, "default_"), false, "SET");
    } else if (in.accept("transaction")) {
      return new Assign(modes(in, ""), true, "SET");
    }
    boolean local = in.accept("local");
    in.skipAny("session");
    String name =
        in.accept("names")
            ? "client_encoding"
            : in.accept("schema") ? "search_path" : settingName(in);
    in.skipAny("to", "=");
    if (in.acceptAny("default", "local")) {
      return new Assign(Collections.singletonMap(name, null), local, "SET");
    }
    StringJoiner values = new StringJoiner(", ");
    do {
      values.add(in.value());
    } while (in.accept(","));
    return new Assign(Collections.singletonMap(name, values.toString()), local, "SET");
  }

  /** SHOW reads what {@code current_setting} does. */
  private static @Nullable ClientStatement show(TokenCursor in) {
    if (in.accept("all")) {
      return shown("SELECT name, setting, short_desc AS description FROM pg_catalog.pg_settings");
    }
    String written = settingName(in);
    String name =
        PLAIN_NAMES.stream().filter(written::equalsIgnoreCase).findFirst().orElse(written);
    return PLAIN_NAMES.contains(name) || name.contains("_") || name.contains(".")
        ? shown(
            "SELECT current_setting("
                + ValueText.quoted(name)
                + ") AS \""
                + name.replace("\"", "\"\"")
                + '"')
        : null;
  }

  private static ClientStatement shown(String query) {
    return new ForEngine(EngineSql.generated(query), Effect.READ, "SHOW");
  }

  private static String settingName(TokenCursor in) {
    if (in.accept("time", "zone")) {
      return "timezone";
    }
    return in.accept("transaction", "isolation", "level")
        ? "transaction_isolation"
        : in.path().toLowerCase(Locale.ROOT);
  }

  /** A transaction's modes, as values of the settings whose names start with the prefix. */
  private static Map<String, @Nullable String> modes(TokenCursor in, String prefix) {
    Map<String, @Nullable String> modes = new LinkedHashMap<>();
    while (in.hasNext()) {
      if (in.accept("isolation", "level")) {
        modes.put(
            prefix + "transaction_isolation",
            in.accept("serializable") ? "serializable" : in.name() + " " + in.name());
      } else if (in.accept("read", "only")) {
        modes.put(prefix + "transaction_read_only", "on");
      } else if (in.accept("read", "write")) {
        modes.put(prefix + "transaction_read_only", "off");
      } else if (!in.accept("not", "deferrable") && !in.acceptAny(",", "deferrable")) {
        throw in.expected("ISOLATION LEVEL, READ ONLY or READ WRITE");
      }
    }
    return modes;
  }
}
