package dev.halite.postgres.session;

import com.google.common.base.Strings;
import dev.halite.config.catalog.Catalog;
import dev.halite.config.errors.SqlState;
import dev.halite.postgres.settings.ConnectionSettings;
import dev.halite.postgres.wire.ClientChannel;
import dev.halite.postgres.wire.Message;
import dev.halite.postgres.wire.MessageFramer;
import dev.halite.postgres.wire.ProtocolViolation;
import dev.halite.sql.requests.Permissions;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Takes a connection through TLS, its startup message and its password, or passes on its cancel
 * request.
 */
final class Login {
  /** The longest message of a client that has not logged in. */
  static final int MOST_BYTES = 10_000;

  private static final int VERSION = 3 << Short.SIZE;
  private static final int CANCEL_REQUEST = 80_877_102;
  private static final int TLS_REQUEST = 80_877_103;
  private static final int GSS_REQUEST = 80_877_104;
  private static final int CLEARTEXT_PASSWORD = 3;
  private static final String EXTENSION_PREFIX = "_pq_.";
  private static final Pattern OPTION =
      Pattern.compile("\\s*+(?:-c\\s*+|--)([\\w.-]++)=((?:[^\\s\\\\]++|\\\\.)*+)\\s*+");

  private final NodeServices node;
  private final Connections connections;
  private final ClientChannel channel;
  private final MessageFramer in;
  private final ServerMessages reply;
  private final Set<Integer> requests = new HashSet<>();
  private final Map<String, String> fields = new LinkedHashMap<>();
  private Step step = Step.STARTUP;

  enum Step {
    STARTUP,
    PASSWORD,
    CANCELLED
  }

  /** What a client may do, once it has logged in. */
  record Granted(
      String user, String database, Permissions permissions, ConnectionSettings settings) {}

  Login(
      NodeServices node,
      Connections connections,
      ClientChannel channel,
      MessageFramer in,
      ServerMessages reply) {
    this.node = node;
    this.connections = connections;
    this.channel = channel;
    this.in = in;
    this.reply = reply;
  }

  Step step() {
    return step;
  }

  /** Returns null until the client has logged in. Any error ends the connection. */
  @Nullable Granted accept(Message message) {
    if (step == Step.PASSWORD) {
      return password(message);
    }
    int code = message.int32();
    if (code == CANCEL_REQUEST) {
      connections.cancel(new Connections.CancelKey(message.int32(), message.int32()));
      step = Step.CANCELLED;
      return null;
    } else if (code == TLS_REQUEST || code == GSS_REQUEST) {
      message.requireEnd();
      negotiate(code);
      return null;
    }
    return startup(code, message);
  }

  /**
   * Bytes that came with the request were not encrypted, so they must not count as if they were.
   */
  private void negotiate(int request) {
    if (!requests.add(request) || in.hasUnreadBytes()) {
      throw new ProtocolViolation(
          "A request for encryption was repeated, or did not wait for its answer. Check the"
              + " driver.");
    }
    boolean agreed = request == TLS_REQUEST && channel.awaitsTls();
    reply.out().answer(agreed ? 'S' : 'N');
    if (agreed) {
      channel.startTls();
    }
  }

  private @Nullable Granted startup(int version, Message message) {
    if (version >>> Short.SIZE != VERSION >>> Short.SIZE) {
      throw SqlState.FEATURE_NOT_SUPPORTED.error(
          "Halite speaks version 3 of the protocol, not %d. Use another driver.",
          version >>> Short.SIZE);
    } else if (channel.awaitsTls()) {
      throw SqlState.INVALID_AUTHORIZATION.error(
          "This node takes logins only over TLS. Connect with sslmode=verify-full.");
    }
    List<String> extensions = new ArrayList<>();
    for (String name = message.text(); !name.isEmpty(); name = message.text()) {
      String value = message.text();
      if (name.startsWith(EXTENSION_PREFIX)) {
        extensions.add(name);
      } else {
        fields.put(name, value);
      }
    }
    message.requireEnd();
    if (version != VERSION || !extensions.isEmpty()) {
      reply.out().begin('v').int32(VERSION).int32(extensions.size());
      extensions.forEach(reply.out()::text);
      reply.out().end();
    }
    if (node.tokens().isEmpty()) {
      return grant(Permissions.EVERYTHING);
    }
    step = Step.PASSWORD;
    reply.authentication(CLEARTEXT_PASSWORD);
    reply.out().flush();
    return null;
  }

  private Granted password(Message message) {
    if (message.type() != 'p') {
      throw new ProtocolViolation("This node needs a token. Send it as the password.");
    }
    return grant(
        node.tokens()
            .orElseThrow()
            .apply(message.text())
            .orElseThrow(
                () ->
                    SqlState.INVALID_PASSWORD.error(
                        "The password is not one of this node's tokens. Ask its operator for"
                            + " one.")));
  }

  /** The rights are checked first, so that no error reveals whether a forbidden database exists. */
  private Granted grant(Permissions permissions) {
    String user = Objects.requireNonNullElse(fields.remove("user"), "");
    String named =
        Objects.requireNonNullElse(
            Strings.emptyToNull(fields.remove("database")), Catalog.DEFAULT_DATABASE);
    permissions.require(Permissions.Role.READ, named);
    String database =
        node.backend()
            .definitions()
            .lastKnown()
            .findDatabase(named)
            .or(() -> node.backend().definitions().current().findDatabase(named))
            .orElseThrow(
                () ->
                    SqlState.INVALID_CATALOG_NAME.error(
                        "There is no database %s. Connect to the database default, where SHOW"
                            + " DATABASES lists the others.",
                        named));
    Map<String, String> settings =
        optionsOf(Objects.requireNonNullElse(fields.remove("options"), "").strip());
    settings.putAll(fields);
    return new Granted(user, database, permissions, ConnectionSettings.of(settings));
  }

  private static Map<String, String> optionsOf(String text) {
    Map<String, String> options = new LinkedHashMap<>();
    Matcher option = OPTION.matcher(text);
    for (int at = 0; at < text.length(); at = option.end()) {
      if (!option.region(at, text.length()).lookingAt()) {
        throw SqlState.INVALID_PARAMETER_VALUE.error(
            "The connection's options cannot be read from '%s' on. Write each as -c name=value.",
            text.substring(at));
      }
      options.put(option.group(1).replace('-', '_'), option.group(2).replaceAll("\\\\(.)", "$1"));
    }
    return options;
  }
}
