package dev.halite.postgres.syntax;

import dev.halite.config.errors.SqlState;
import dev.halite.postgres.copy.CopyFormat;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** Parses COPY, with its options in parentheses or in the older form without them. */
final class CopyStatements {
  private CopyStatements() {}

  /** The cursor is after the verb. */
  static ClientStatement parse(TokenCursor in) {
    if (in.accept("(")) {
      if (Stream.of("select", "with", "values", "(").noneMatch(in::sees)) {
        throw in.expected("a query");
      }
      EngineSql query = Respelling.of(in.upTo(")"));
      in.expect(")");
      in.expect("to");
      return new ClientStatement.CopyOut(query, format(in, "stdout"));
    }
    String table = Respelling.of(in.upTo("(", "from", "to")).text();
    String columns = "*";
    if (in.accept("(")) {
      columns = Respelling.of(in.upTo(")")).text();
      in.expect(")");
    }
    if (in.accept("from")) {
      return new ClientStatement.CopyIn(table, columns, format(in, "stdin"));
    }
    in.expect("to");
    return new ClientStatement.CopyOut(
        EngineSql.generated("SELECT " + columns + " FROM " + table), format(in, "stdout"));
  }

  private static CopyFormat format(TokenCursor in, String stream) {
    if (!in.accept(stream)) {
      throw SqlState.FEATURE_NOT_SUPPORTED.error(
          "COPY reaches no file or program of the node. Write %s, or use psql's \\copy.",
          stream.toUpperCase(Locale.ROOT));
    }
    in.skipAny("with");
    Map<String, String> options = new LinkedHashMap<>();
    if (in.accept("(")) {
      do {
        String name = in.name();
        if (name.startsWith("force_")) {
          in.upTo(",", ")");
        }
        options.put(name, in.sees(",") || in.sees(")") ? "true" : in.value());
      } while (in.accept(","));
      in.expect(")");
    } else {
      while (in.hasNext()) {
        addBareOption(in, options);
      }
    }
    return CopyFormat.of(options);
  }

  private static void addBareOption(TokenCursor in, Map<String, String> options) {
    String name = in.name();
    switch (name) {
      case "csv", "binary" -> options.put("format", name);
      case "delimiter", "null", "quote", "escape", "encoding" -> {
        in.skipAny("as");
        options.put(name, in.value());
      }
      default -> options.put(name, "true");
    }
  }
}
