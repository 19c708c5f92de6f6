package dev.halite.server.api;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.halite.config.errors.ErrorCode;
import dev.halite.config.limits.Deadline;
import dev.halite.server.http.Authentication;
import dev.halite.server.http.Replies;
import dev.halite.server.http.Routes;
import dev.halite.sql.requests.Permissions;
import dev.halite.topology.node.Node;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;

/** Health and {@code /v1/cluster}. They bypass admission control, so they answer under overload. */
public final class StatusRoutes implements Routes {
  private static final Duration CLUSTER_TIMEOUT = Duration.ofSeconds(10);

  private final ObjectMapper json = new ObjectMapper();
  private final Node node;
  private final BooleanSupplier started;

  /** The node reports ready only once {@code started} returns true. */
  public StatusRoutes(Node node, BooleanSupplier started) {
    this.node = node;
    this.started = started;
  }

  @Override
  public void addTo(RoutesConfig routes) {
    routes.get("/health/live", context -> report(context, "live"), Authentication.OPEN);
    routes.get("/health/ready", this::ready, Authentication.OPEN);
    // Without a route of its own, Javalin would answer HEAD with 200 whatever the state.
    routes.head("/health/ready", this::ready, Authentication.OPEN);
    routes.get("/v1/cluster", this::cluster);
  }

  private void ready(Context context) {
    boolean caughtUp =
        RequestFields.ofQuery(context.queryParamMap(), List.of("caughtUp")).flag("caughtUp");
    if (!started.getAsBoolean() || !node.isReady()) {
      throw ErrorCode.UNAVAILABLE.error(
          "This node does not take queries yet. If that lasts, see its log.");
    }
    if (caughtUp && !node.isCaughtUp()) {
      throw ErrorCode.UNAVAILABLE.error(
          "This node's partitions are still catching up. /v1/cluster shows how far.");
    }
    report(context, "ready");
  }

  private void cluster(Context context) throws IOException {
    Authentication.of(context).require(Permissions.Role.READ, null);
    Replies.json(
        context,
        json.writeValueAsBytes(
            Map.of("nodes", node.describeCluster(Deadline.after(CLUSTER_TIMEOUT)))));
  }

  private static void report(Context context, String status) {
    Replies.json(context, Replies.object(out -> out.writeStringField("status", status)));
  }
}
