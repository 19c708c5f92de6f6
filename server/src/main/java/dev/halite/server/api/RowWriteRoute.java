package dev.halite.server.api;

import com.google.common.base.Suppliers;
import dev.halite.config.catalog.Table;
import dev.halite.config.errors.ErrorCode;
import dev.halite.config.keys.RowIds;
import dev.halite.config.limits.Budget;
import dev.halite.config.limits.Deadline;
import dev.halite.config.settings.Setting;
import dev.halite.config.settings.Settings;
import dev.halite.plan.backend.Backend;
import dev.halite.plan.backend.Writes.Ack;
import dev.halite.serdes.events.LineDecoder;
import dev.halite.server.http.Authentication;
import dev.halite.server.http.Routes;
import dev.halite.server.limits.AdmissionControl;
import dev.halite.server.limits.RequestBodies;
import dev.halite.sql.requests.Permissions;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import java.time.Clock;
import java.util.List;
import java.util.function.Supplier;

/** {@code POST /v1/tables/{table}/rows}. A line that cannot be written is rejected alone. */
public final class RowWriteRoute implements Routes {
  static final List<String> FIELDS = List.of("database", "ack", "requestId", "timeoutMs");

  /** The memory for a rejected line's reason, which is held in the list and again in the reply. */
  private static final long REASON_BYTES = 512;

  /** The most memory that one byte of a line takes once it is parsed into a tree. */
  private static final long TREE_GROWTH = 56;

  private final Backend backend;
  private final AdmissionControl admission;
  private final Clock clock;
  private final RequestBodies bodies;
  private final RequestDefaults defaults;
  private final int mostRows;

  public RowWriteRoute(
      Backend backend, AdmissionControl admission, Settings settings, Clock clock) {
    this.backend = backend;
    this.admission = admission;
    this.clock = clock;
    this.bodies = new RequestBodies(settings.get(Setting.BODY_MAX_BYTES));
    this.defaults = new RequestDefaults(settings, admission);
    this.mostRows = settings.get(Setting.WRITE_ROWS_MAX);
  }

  @Override
  public void addTo(RoutesConfig routes) {
    routes.post(
        "/v1/tables/{table}/rows",
        context -> admission.serve(context, ticket -> answer(context, ticket)));
  }

  private byte[] answer(Context context, AdmissionControl.Ticket ticket) {
    RequestFields fields = RequestFields.ofQuery(context.queryParamMap(), FIELDS);
    String database = RequestDefaults.database(fields);
    Ack ack = RequestDefaults.ack(fields);
    Authentication.of(context).require(Permissions.Role.WRITE, database);
    byte[] body = bodies.read(context, ticket);
    BodyLines.Size size = BodyLines.sizeOf(body);
    int rows = checked(size.count());
    ticket.reserve(Math.min(TREE_GROWTH * size.longest(), Budget.RECORD_BYTES));
    ticket.reserve(REASON_BYTES * Math.min(rows, RowUpload.MOST_LISTED));
    Deadline deadline = defaults.deadline(fields);
    Table named = backend.definitions().open(database, context.pathParam("table"), deadline);
    if (rows == 0 && ack == Ack.VISIBLE) {
      // An empty body lets a client wait once for all its earlier durable writes to be visible.
      backend.partitions().awaitFresh(named, deadline);
    }
    String requestId = RequestDefaults.requestId(fields);
    Table table = backend.writes().tableOfRequest(named, requestId, deadline);
    Supplier<RowIds> ids =
        Suppliers.memoize(() -> RowIds.ofRequest(requestId, () -> body, clock.millis()));
    return new RowUpload(body, new LineDecoder(table, clock), ids, deadline)
        .writeTo(backend.writes().open(table, requestId, deadline), ack);
  }

  private int checked(int rows) {
    if (rows > mostRows) {
      throw ErrorCode.LIMIT_EXCEEDED.error(
          "The body has %d rows, more than the %d of write.rows.max. Nothing was written; send it"
              + " in parts.",
          rows, mostRows);
    }
    return rows;
  }
}
