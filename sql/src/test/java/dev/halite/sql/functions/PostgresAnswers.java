package dev.halite.sql.functions;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.io.Resources;
import dev.halite.config.errors.ErrorCode;
import dev.halite.config.errors.HaliteException;
import dev.halite.config.values.ValueJson;
import dev.halite.sql.statements.TestEngine;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.MathContext;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.regex.Pattern;

/**
 * The values of expressions in Halite and in PostgreSQL, in one form: JSON with rounded numbers and
 * times without a zone.
 */
final class PostgresAnswers {
  static final String ERROR = "ERROR";

  private static final ObjectMapper JSON = new ObjectMapper();
  private static final Pattern ZONE =
      Pattern.compile("(T\\d\\d:\\d\\d:\\d\\d(?:\\.\\d*[1-9])?)0*(?:Z|\\+00:00)\"");

  /** An expression, which may be followed by FROM, and PostgreSQL's answer. */
  record Recorded(String query, String answer) {
    @Override
    public String toString() {
      return query;
    }
  }

  private PostgresAnswers() {}

  static List<Recorded> recorded() throws IOException {
    return Resources.readLines(
            Resources.getResource("postgres-answers.txt"), StandardCharsets.UTF_8)
        .stream()
        .filter(line -> !line.isEmpty() && !line.startsWith("#"))
        .map(line -> line.split(" => ", 2))
        .map(parts -> new Recorded(parts[0], parts[1]))
        .toList();
  }

  static String of(TestEngine halite, String query) {
    try {
      return plain(ValueJson.of(halite.run("SELECT " + query).rows().get(0).get(0)).text());
    } catch (HaliteException refusal) {
      assertThat(refusal.code())
          .as(refusal.getMessage())
          .isIn(ErrorCode.INVALID_VALUE, ErrorCode.INVALID_QUERY);
      return ERROR;
    }
  }

  static String of(Connection postgres, String query) {
    try (Statement statement = postgres.createStatement();
        ResultSet result =
            statement.executeQuery(
                "SELECT COALESCE(to_json(answer), 'null') FROM (SELECT "
                    + query
                    + ") AS answers (answer)")) {
      assertThat(result.next()).isTrue();
      return plain(result.getString(1));
    } catch (SQLException refusal) {
      assertThat(refusal.getSQLState()).as(refusal.getMessage()).doesNotStartWith("08");
      return ERROR;
    }
  }

  private static String plain(String json) {
    try {
      return plain(JSON.readTree(ZONE.matcher(json).replaceAll("$1\"")));
    } catch (IOException malformed) {
      throw new UncheckedIOException(malformed);
    }
  }

  private static String plain(JsonNode node) {
    if (node.isArray()) {
      return node.valueStream().map(PostgresAnswers::plain).collect(joining(",", "[", "]"));
    }
    return node.isNumber()
        ? node.decimalValue().round(new MathContext(12)).stripTrailingZeros().toPlainString()
        : node.toString();
  }
}
