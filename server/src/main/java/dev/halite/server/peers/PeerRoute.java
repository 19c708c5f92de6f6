package dev.halite.server.peers;

import dev.halite.config.errors.ErrorCode;
import dev.halite.config.limits.Deadline;
import dev.halite.config.limits.MemoryAccount;
import dev.halite.server.http.Authentication;
import dev.halite.server.http.DisconnectWatcher;
import dev.halite.server.http.Replies;
import dev.halite.server.http.Routes;
import dev.halite.server.limits.AdmissionControl;
import dev.halite.server.security.ClusterSecret;
import io.javalin.config.RoutesConfig;
import io.javalin.http.ContentType;
import io.javalin.http.Context;
import java.io.IOException;
import java.time.Duration;
import java.util.function.BiFunction;
import java.util.function.Function;

/**
 * Answers other nodes. Their calls take no slot: the calling node has already admitted the request,
 * and may be holding up other requests until this call is answered. A call is refused only if there
 * is no memory here for its result.
 */
public final class PeerRoute implements Routes {
  static final String PATH = "/internal/peer";
  static final String PROOF_HEADER = "Halite-Peer";

  private final ClusterSecret secret;
  private final AdmissionControl admission;
  private final BiFunction<byte[], Function<Duration, Deadline>, byte[]> node;

  public PeerRoute(
      ClusterSecret secret,
      AdmissionControl admission,
      BiFunction<byte[], Function<Duration, Deadline>, byte[]> node) {
    this.secret = secret;
    this.admission = admission;
    this.node = node;
  }

  @Override
  public void addTo(RoutesConfig routes) {
    routes.post(
        PATH,
        context -> {
          secret.check(context.header(PROOF_HEADER));
          try (AdmissionControl.Ticket ticket = admission.admitWithoutSlot()) {
            byte[] reply = answer(context, ticket.memory());
            ticket.keepOnly(reply.length);
            Replies.send(context, ContentType.OCTET_STREAM, reply);
          }
        },
        Authentication.OPEN);
  }

  private byte[] answer(Context context, MemoryAccount memory) {
    byte[] request;
    try {
      request = context.bodyInputStream().readAllBytes();
    } catch (IOException peerHasGone) {
      throw ErrorCode.BAD_REQUEST.error("The call was cut short. Nothing was done.");
    }
    try (DisconnectWatcher watcher = DisconnectWatcher.watch(context)) {
      return node.apply(
          request, limit -> Deadline.after(limit, watcher::isDisconnected).with(memory));
    }
  }
}
