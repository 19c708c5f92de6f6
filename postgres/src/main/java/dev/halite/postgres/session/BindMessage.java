package dev.halite.postgres.session;

import dev.halite.config.errors.HaliteException;
import dev.halite.config.errors.SqlState;
import dev.halite.plan.expressions.Expression.Literal;
import dev.halite.postgres.types.BinaryFormat;
import dev.halite.postgres.types.PgType;
import dev.halite.postgres.types.TextFormat;
import dev.halite.postgres.wire.Message;
import dev.halite.postgres.wire.ProtocolViolation;
import dev.halite.postgres.wire.Utf8Text;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;

/** The values and the result's formats in a Bind message. */
record BindMessage(List<Literal> parameters, IntPredicate binaryColumns) {
  /** The message is at the formats of the parameters. */
  static BindMessage read(Message message, PreparedQuery query, TextFormat format) {
    List<PgType> types = query.parameterTypes();
    boolean[] formats = formats(message);
    int count = message.uint16();
    if (count != types.size() || (formats.length > 1 && formats.length != count)) {
      throw SqlState.PROTOCOL_VIOLATION.error(
          "The statement has %d parameters, but %d values in %d formats were sent. Send one value"
              + " for each.",
          types.size(), count, formats.length);
    }
    List<Literal> parameters = new ArrayList<>(count);
    for (PgType type : types) {
      byte[] bytes = message.value();
      try {
        parameters.add(
            new Literal(
                bytes == null
                    ? null
                    : isBinary(formats, parameters.size())
                        ? BinaryFormat.decode(bytes, type)
                        : format.parse(Utf8Text.of(bytes), type),
                type.type()));
      } catch (HaliteException invalid) {
        throw invalid.about("Parameter $" + (parameters.size() + 1));
      }
    }
    boolean[] results = formats(message);
    message.requireEnd();
    if (results.length > 1 && results.length != query.columns().size()) {
      query.requireAnnounced();
      throw SqlState.PROTOCOL_VIOLATION.error(
          "The result has %d columns, but %d formats were sent. Send one for all, or one for each.",
          query.columns().size(), results.length);
    }
    return new BindMessage(parameters, column -> isBinary(results, column));
  }

  private static boolean[] formats(Message message) {
    boolean[] binary = new boolean[message.uint16()];
    for (int i = 0; i < binary.length; i++) {
      int code = message.uint16();
      if (code > 1) {
        throw new ProtocolViolation("There is no format %d. Use 0 for text or 1 for binary.", code);
      }
      binary[i] = code == 1;
    }
    return binary;
  }

  /** No formats mean text, and a single one holds for all. */
  private static boolean isBinary(boolean[] formats, int position) {
    return formats.length > 0 && formats[formats.length == 1 ? 0 : position];
  }
}
