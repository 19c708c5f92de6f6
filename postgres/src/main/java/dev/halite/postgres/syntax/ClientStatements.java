package dev.halite.postgres.syntax;

import dev.halite.config.errors.SqlState;
import dev.halite.config.limits.MemoryAccount;
import dev.halite.postgres.syntax.ClientStatement.Effect;
import dev.halite.postgres.syntax.ClientStatement.ForEngine;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Parses a client's text. A statement for the engine is only respelled, and named by its first
 * words.
 */
public final class ClientStatements {
  private static final long STATEMENT_BYTES = 256;
  private static final long MARK_BYTES = 96;
  private static final Set<String> DEFINITION_MODIFIERS = Set.of("or", "replace", "unique");

  private ClientStatements() {}

  /** The memory of the statements stays claimed. */
  public static List<ClientStatement> parse(String text, MemoryAccount memory) {
    MemoryAccount passing = memory.child();
    StatementScanner splitter = new StatementScanner(text, passing);
    List<ClientStatement> statements = new ArrayList<>();
    for (List<Lexeme> tokens = splitter.next(); !tokens.isEmpty(); tokens = splitter.next()) {
      ClientStatement statement = statementOf(tokens);
      statements.add(statement);
      passing.release();
      memory.claim(
          STATEMENT_BYTES
              + (statement instanceof ForEngine engine
                  ? MARK_BYTES * engine.sql().origins().size()
                  : 0));
    }
    return statements.isEmpty() ? List.of(new ClientStatement.Empty()) : statements;
  }

  private static ClientStatement statementOf(List<Lexeme> tokens) {
    Lexeme first = tokens.get(0);
    String verb = first.kind() == Lexeme.Kind.WORD ? first.value() : "";
    String tag = verb.toUpperCase(Locale.ROOT);
    TokenCursor rest = new TokenCursor(tokens);
    rest.skipAny(verb);
    ClientStatement own =
        verb.equals("copy") ? CopyStatements.parse(rest) : SessionStatements.parse(verb, rest);
    if (own != null) {
      rest.expectEnd();
      return own;
    }
    String remedy = remedyFor(verb);
    if (remedy != null) {
      throw first.locate(SqlState.FEATURE_NOT_SUPPORTED.error("Halite has no %s. %s", tag, remedy));
    }
    EngineSql sql = Respelling.of(tokens);
    return switch (verb) {
      case "insert", "upsert" -> new ForEngine(sql, Effect.INSERT, "INSERT 0");
      case "update", "delete" -> new ForEngine(sql, Effect.CHANGE_ROWS, tag);
      case "create", "alter", "drop" ->
          new ForEngine(sql, Effect.DEFINE, tag + " " + objectOf(tokens));
      default -> new ForEngine(sql, Effect.READ, verb.equals("explain") ? tag : "SELECT");
    };
  }

  private static String objectOf(List<Lexeme> tokens) {
    return tokens.stream()
        .skip(1)
        .map(Lexeme::value)
        .filter(word -> !DEFINITION_MODIFIERS.contains(word))
        .findFirst()
        .orElse("")
        .toUpperCase(Locale.ROOT);
  }

  /** For a statement that only PostgreSQL has. */
  private static @Nullable String remedyFor(String verb) {
    return switch (verb) {
      case "declare", "fetch", "move", "close" ->
          "Results stream without a cursor; set the driver's fetch size.";
      case "prepare", "execute" -> "Use the driver's prepared statements.";
      case "listen", "unlisten", "notify" -> "A table's CHANGE_TOPIC publishes its changes.";
      case "grant", "revoke" -> "The tokens file gives roles.";
      case "truncate" -> "Use DELETE.";
      case "merge" -> "Use UPSERT, or INSERT with ON CONFLICT.";
      case "lock", "vacuum", "analyze", "cluster", "checkpoint", "comment", "do", "call" ->
          "Leave it out.";
      default -> null;
    };
  }
}
