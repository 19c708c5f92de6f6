package dev.halite.postgres.session;

import dev.halite.config.errors.HaliteException;
import dev.halite.config.values.Type;
import dev.halite.postgres.syntax.ErrorPositions;
import dev.halite.postgres.types.PgType;
import dev.halite.postgres.wire.MessageWriter;
import dev.halite.sql.requests.StatementResult.Heading;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** Writes the messages that have more than a type. */
record ServerMessages(MessageWriter out) {
  /** The engine's messages name the fields of an HTTP request. */
  private static final Map<String, String> SETTING_NAMES =
      Map.of("timeoutMs", "statement_timeout", "allowStale", "halite.allow_stale");

  void authentication(int kind) {
    out.begin('R').int32(kind).end();
  }

  void parameterStatus(String name, String value) {
    out.begin('S').text(name).text(value).end();
  }

  void complete(String tag) {
    out.begin('C').text(tag).end();
  }

  void rowDescription(List<Heading> columns, IntPredicate binary) {
    out.begin('T').int16(columns.size());
    for (int i = 0; i < columns.size(); i++) {
      Type declared = columns.get(i).type();
      PgType type = PgType.of(declared);
      out.text(columns.get(i).name())
          .int32(0)
          .int16(0)
          .int32(type.oid())
          .int16(type.length())
          .int32(PgType.modifierOf(declared))
          .int16(binary.test(i) ? 1 : 0);
    }
    out.end();
  }

  /** Starts a COPY in text format. */
  void copyResponse(char direction, int columns) {
    out.begin(direction).int8(0).int16(columns).bytes(new byte[Short.BYTES * columns]).end();
  }

  void warning(String state, String message) {
    report('N', "WARNING", state, message).int8(0).end();
  }

  void fatal(HaliteException error) {
    report('E', "FATAL", error.state().text(), error.getMessage()).int8(0).end();
    out.flush();
  }

  /** {@code source} is the text in which the error has its position. */
  void error(HaliteException error, String source, @Nullable String detail) {
    report('E', "ERROR", error.state().text(), error.getMessage());
    if (detail != null) {
      out.int8('D').text(detail);
    }
    if (error.position() != null) {
      out.int8('P').text(String.valueOf(ErrorPositions.characterOf(error.position(), source)));
    }
    if (error.getMessage().equals(PreparedQuery.CHANGED_COLUMNS)) {
      // Drivers prepare the statement again when they see the name of this routine of PostgreSQL.
      out.int8('R').text("RevalidateCachedQuery");
    }
    out.int8(0).end();
  }

  private MessageWriter report(char type, String severity, String state, String message) {
    String text = message;
    for (Map.Entry<String, String> name : SETTING_NAMES.entrySet()) {
      text = text.replace(name.getKey(), name.getValue());
    }
    return out.begin(type)
        .int8('S')
        .text(severity)
        .int8('V')
        .text(severity)
        .int8('C')
        .text(state)
        .int8('M')
        .text(text);
  }
}
