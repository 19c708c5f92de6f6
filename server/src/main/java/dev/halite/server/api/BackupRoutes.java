package dev.halite.server.api;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.halite.config.errors.ErrorCode;
import dev.halite.config.limits.Deadline;
import dev.halite.config.settings.Setting;
import dev.halite.config.settings.Settings;
import dev.halite.server.http.Authentication;
import dev.halite.server.http.Routes;
import dev.halite.server.limits.AdmissionControl;
import dev.halite.server.limits.RequestBodies;
import dev.halite.sql.requests.Permissions;
import dev.halite.topology.backups.Backups;
import dev.halite.topology.backups.Restores;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Handler;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.RecordComponent;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The steps that {@code halite backup} and {@code halite restore} take. Bodies and replies are
 * JSON, with bytes in base64 that only a node can read.
 */
public final class BackupRoutes implements Routes {
  private static final Duration STEP_LIMIT = Duration.ofMinutes(5);

  /** An estimate of the memory that a step takes beyond its body. */
  private static final long STEP_BYTES = 16 << 20;

  private static final long BODY_GROWTH = 4;

  record Next(@JsonSetter(nulls = Nulls.SET) byte @Nullable [] cursor) {}

  record Begin(byte[] databases, List<byte[]> definitions) {}

  record Create(byte[] definition) {}

  record Rows(long tableId, byte[] batch) {}

  record Finish(byte[] databases, List<Restores.Staged> tables) {}

  private final ObjectMapper json =
      JsonMapper.builder()
          .defaultSetterInfo(JsonSetter.Value.construct(Nulls.FAIL, Nulls.FAIL))
          .build();
  private final Backups backups;
  private final Restores restores;
  private final AdmissionControl admission;
  private final RequestBodies bodies;

  public BackupRoutes(
      Backups backups, Restores restores, AdmissionControl admission, Settings settings) {
    this.backups = backups;
    this.restores = restores;
    this.admission = admission;
    this.bodies = new RequestBodies(settings.get(Setting.BODY_MAX_BYTES));
  }

  @Override
  public void addTo(RoutesConfig routes) {
    routes.post("/v1/backup", step(Next.class, next -> backups.next(next.cursor(), limit())));
    routes.post("/v1/restore/begin", step(Begin.class, this::begin));
    routes.post("/v1/restore/table", step(Create.class, this::create));
    routes.post("/v1/restore/rows", step(Rows.class, this::write));
    routes.post("/v1/restore/indexes", step(Restores.Staged.class, this::index));
    routes.post("/v1/restore/finish", step(Finish.class, this::finish));
  }

  private Map<String, Object> begin(Begin begin) {
    restores.begin(begin.databases(), begin.definitions(), limit());
    return Map.of();
  }

  private Map<String, Object> create(Create create) {
    return Map.of("tableId", String.valueOf(restores.createTable(create.definition(), limit())));
  }

  private Map<String, Object> write(Rows rows) {
    restores.writeRows(rows.tableId(), rows.batch(), limit());
    return Map.of();
  }

  private Map<String, Object> index(Restores.Staged table) {
    return Map.of("built", restores.buildIndexes(table, limit()));
  }

  private Map<String, Object> finish(Finish finish) {
    restores.finish(finish.databases(), finish.tables(), STEP_LIMIT);
    return Map.of();
  }

  private <T> Handler step(Class<T> type, Function<T, Object> action) {
    return context -> {
      Authentication.of(context).require(Permissions.Role.ADMIN, null);
      admission.serve(
          context,
          ticket -> {
            byte[] body = bodies.read(context, ticket);
            ticket.reserve(STEP_BYTES + BODY_GROWTH * body.length);
            return bytesOf(action.apply(parse(body, type)));
          });
    };
  }

  private <T> T parse(byte[] body, Class<T> type) {
    try {
      return Optional.ofNullable(json.readValue(body, type)).orElseThrow(IOException::new);
    } catch (IOException malformed) {
      throw ErrorCode.BAD_REQUEST.error(
          "The body must be a JSON object with the fields %s. Use halite backup and halite"
              + " restore.",
          Arrays.stream(type.getRecordComponents()).map(RecordComponent::getName).toList());
    }
  }

  private byte[] bytesOf(Object reply) {
    try {
      return json.writeValueAsBytes(reply);
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Deadline limit() {
    return Deadline.after(STEP_LIMIT);
  }
}
