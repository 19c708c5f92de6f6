package dev.halite.postgres.session;

import com.google.common.collect.Streams;
import dev.halite.config.errors.ErrorCode;
import dev.halite.config.errors.HaliteException;
import dev.halite.config.errors.SqlState;
import dev.halite.config.values.Type;
import dev.halite.postgres.syntax.ClientStatement;
import dev.halite.postgres.syntax.EngineSql;
import dev.halite.postgres.types.PgType;
import dev.halite.sql.requests.StatementResult.Heading;
import dev.halite.sql.session.UnboundParameter;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A parsed statement, with the types of its parameters and its columns. */
final class PreparedQuery {
  static final String CHANGED_COLUMNS =
      "A table has changed the columns of this prepared statement. Prepare it again.";
  private static final int UNKNOWN_OID = 705;
  private static final int MOST_COLUMNS = 65_535;

  private final String source;
  private final ClientStatement statement;
  private final List<PgType> parameterTypes;
  private List<Heading> columns = List.of();
  private long catalogVersion = -1;
  private boolean unannounced;

  /** A parameter whose OID is missing or 0 gets its type from its use, or else is text. */
  PreparedQuery(
      String source, ClientStatement statement, List<Integer> oids, EngineRequests engine) {
    this.source = source;
    this.statement = statement;
    EngineSql sql = sqlOf(statement);
    List<UnboundParameter> parameters = new ArrayList<>();
    List<Optional<PgType>> declared = new ArrayList<>();
    for (int i = 0; i < Math.max(oids.size(), sql == null ? 0 : sql.parameterCount()); i++) {
      declared.add(i < oids.size() ? typeOf(oids.get(i), i) : Optional.empty());
      parameters.add(new UnboundParameter(declared.get(i).map(PgType::type).orElse(Type.UNKNOWN)));
    }
    if (sql != null && declared.contains(Optional.<PgType>empty())) {
      engine.describe(sql, parameters);
    }
    this.parameterTypes =
        Streams.zip(
                declared.stream(),
                parameters.stream(),
                (given, inferred) -> given.orElseGet(() -> PgType.of(inferred.type())))
            .toList();
    refresh(engine);
    unannounced = false;
  }

  /** What the engine is given, or null if the connection runs the statement itself. */
  static @Nullable EngineSql sqlOf(ClientStatement statement) {
    return statement instanceof ClientStatement.ForEngine own
        ? own.sql()
        : statement instanceof ClientStatement.CopyOut copy ? copy.query() : null;
  }

  static List<Heading> checked(List<Heading> columns) {
    if (columns.size() > MOST_COLUMNS) {
      throw ErrorCode.LIMIT_EXCEEDED.error(
          "The protocol carries at most %d columns. Select fewer.", MOST_COLUMNS);
    }
    return columns;
  }

  String source() {
    return source;
  }

  ClientStatement statement() {
    return statement;
  }

  List<PgType> parameterTypes() {
    return parameterTypes;
  }

  /** Empty if the statement returns no rows. */
  List<Heading> columns() {
    return columns;
  }

  /** Describes the statement again if the catalog has changed. */
  void refresh(EngineRequests engine) {
    long version = engine.catalog().version();
    if (version != catalogVersion && statement instanceof ClientStatement.ForEngine own) {
      List<Heading> now =
          checked(
              engine.describe(
                  own.sql(),
                  parameterTypes.stream().map(type -> new UnboundParameter(type.type())).toList()));
      unannounced |= !now.equals(columns);
      columns = now;
    }
    catalogVersion = version;
  }

  /** Notes that the client has been told the columns. */
  void announce() {
    unannounced = false;
  }

  /** Refuses to send rows that the client would read by an earlier description. */
  void requireAnnounced() {
    if (unannounced) {
      throw changedColumns();
    }
  }

  static HaliteException changedColumns() {
    return SqlState.FEATURE_NOT_SUPPORTED.error("%s", CHANGED_COLUMNS);
  }

  private static Optional<PgType> typeOf(int oid, int index) {
    return oid == 0 || oid == UNKNOWN_OID
        ? Optional.empty()
        : Optional.of(
            PgType.withOid(oid)
                .orElseThrow(
                    () ->
                        SqlState.UNDEFINED_OBJECT.error(
                            "Parameter $%d has the type with OID %d, which Halite lacks. Send it as"
                                + " text.",
                            index + 1, Integer.toUnsignedLong(oid))));
  }
}
