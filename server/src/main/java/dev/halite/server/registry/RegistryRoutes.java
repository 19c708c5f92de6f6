package dev.halite.server.registry;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.primitives.Ints;
import dev.halite.serdes.schemas.WriterSchemas;
import dev.halite.server.http.Routes;
import dev.halite.server.registry.Subjects.Stored;
import dev.halite.server.registry.Subjects.Version;
import io.javalin.config.RoutesConfig;
import io.javalin.http.ContentType;
import io.javalin.http.Context;
import io.javalin.http.Handler;
import io.javalin.http.HandlerType;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The routes that Confluent's serializers, clients and tools call. */
final class RegistryRoutes implements Routes {
  private static final String SUBJECT = "/subjects/{subject}";
  private static final String VERSION = SUBJECT + "/versions/{version}";

  private final Subjects subjects;

  RegistryRoutes(Subjects subjects) {
    this.subjects = subjects;
  }

  @Override
  public void addTo(RoutesConfig routes) {
    routes.exception(RegistryException.class, RegistryRoutes::refuse);
    routes.get("/", json(request -> Map.of()));
    routes.get("/mode", json(request -> Map.of("mode", "READWRITE")));
    routes.get(
        "/schemas",
        json(
            request -> all(request).stream().map(each -> RegistryJson.of(each, request)).toList()));
    routes.get("/schemas/types", json(request -> WriterSchemas.TYPES));
    routes.get("/schemas/guids/{guid}", json(request -> RegistryJson.of(byGuid(request), request)));
    routes.get("/schemas/ids/{id}", json(request -> RegistryJson.of(byId(request), request)));
    routes.get("/schemas/ids/{id}/schema", request -> sendText(request, byId(request)));
    routes.get("/schemas/ids/{id}/subjects", json(request -> namesOf(usesOf(request))));
    routes.get("/schemas/ids/{id}/versions", json(request -> placesOf(usesOf(request))));

    routes.get("/subjects", json(request -> namesOf(all(request))));
    routes.post(SUBJECT, json(this::lookUp));
    routes.delete(SUBJECT, json(this::deleteSubject));
    routes.get(SUBJECT + "/versions", json(request -> numbersOf(versions(request))));
    routes.post(SUBJECT + "/versions", json(this::register));
    routes.get(VERSION, json(request -> RegistryJson.of(version(request), request)));
    routes.delete(VERSION, json(this::deleteVersion));
    routes.get(VERSION + "/schema", request -> sendText(request, version(request).schema()));
    routes.get(VERSION + "/referencedby", json(request -> subjects.referrers(version(request))));

    routes.post("/compatibility" + VERSION, json(this::checkAgainstOne));
    routes.post("/compatibility" + SUBJECT + "/versions", json(this::checkAgainstAll));
    for (String path : List.of("/config", "/config/{subject}")) {
      routes.get(path, json(this::getRule));
      routes.put(path, json(this::putRule));
      routes.delete(path, json(this::deleteRule));
    }
    for (HandlerType method :
        List.of(HandlerType.GET, HandlerType.POST, HandlerType.PUT, HandlerType.DELETE)) {
      routes.addHttpHandler(method, "/*", RegistryRoutes::noRoute);
    }
  }

  private static Handler json(Function<Context, Object> answer) {
    return request -> RegistryJson.send(request, answer.apply(request));
  }

  private static void refuse(RegistryException refusal, Context request) {
    RegistryJson.send(
        request.status(refusal.status()),
        Map.of("error_code", refusal.code(), "message", String.valueOf(refusal.getMessage())));
  }

  /** Newer clients ask for associations, and take this error to mean that there are none. */
  private static void noRoute(Context request) {
    throw new RegistryException(
        RegistryException.NO_ROUTE, "The development registry has no such route.");
  }

  private static void sendText(Context request, Stored schema) {
    request
        .contentType(ContentType.JSON)
        .result(RegistryJson.textOf(schema, request).getBytes(UTF_8));
  }

  private static boolean flag(Context request, String name) {
    return Boolean.parseBoolean(request.queryParam(name));
  }

  private static String subject(Context request) {
    return request.pathParam("subject");
  }

  private static @Nullable String scope(Context request) {
    return request.pathParamMap().get("subject");
  }

  private Stored byId(Context request) {
    return subjects.schema(schema -> String.valueOf(schema.id()).equals(request.pathParam("id")));
  }

  private Stored byGuid(Context request) {
    String guid = request.pathParam("guid");
    return subjects.schema(schema -> schema.guid().toString().equalsIgnoreCase(guid));
  }

  private List<Version> all(Context request) {
    String prefix = Objects.requireNonNullElse(request.queryParam("subjectPrefix"), "");
    return subjects.all(flag(request, "deleted")).stream()
        .filter(version -> version.subject().startsWith(prefix))
        .toList();
  }

  private List<Version> usesOf(Context request) {
    int id = byId(request).id();
    return all(request).stream().filter(version -> version.schema().id() == id).toList();
  }

  private static List<String> namesOf(List<Version> versions) {
    return versions.stream().map(Version::subject).distinct().toList();
  }

  private static List<Integer> numbersOf(List<Version> versions) {
    return versions.stream().map(Version::number).toList();
  }

  private static List<Map<String, Object>> placesOf(List<Version> versions) {
    return versions.stream()
        .map(at -> Map.<String, Object>of("subject", at.subject(), "version", at.number()))
        .toList();
  }

  /** A read finds a subject in any context. A delete must name the context. */
  private List<Version> versions(Context request) {
    boolean deletedToo = flag(request, "deleted") || flag(request, "permanent");
    boolean reads = request.method().equals(HandlerType.GET);
    return subjects.versions(
        reads ? subjects.inAnyContext(subject(request), deletedToo) : subject(request), deletedToo);
  }

  private static boolean wantsLatest(Context request) {
    return List.of("latest", "-1").contains(request.pathParam("version"));
  }

  private Version version(Context request) {
    Integer number = Ints.tryParse(request.pathParam("version"));
    if (!wantsLatest(request) && (number == null || number < 1)) {
      throw new RegistryException(
          RegistryException.INVALID_VERSION, "A version is 'latest' or a number from 1.");
    }
    return versions(request).stream()
        .filter(version -> wantsLatest(request) || Objects.equals(version.number(), number))
        .reduce((older, newer) -> newer)
        .orElseThrow(
            () ->
                new RegistryException(
                    RegistryException.NO_VERSION, "Version " + number + " not found."));
  }

  private Object register(Context request) {
    if (RegistryJson.bodyOf(request).path("id").asInt() > 0) {
      throw new RegistryException(
          RegistryException.NOT_PERMITTED, "This registry chooses ids itself.");
    }
    return RegistryJson.of(
        subjects.register(subject(request), RegistryJson.schemaIn(request)), request);
  }

  private Object lookUp(Context request) {
    return RegistryJson.of(
        subjects.lookUp(subject(request), RegistryJson.schemaIn(request), flag(request, "deleted")),
        request);
  }

  private Object deleteSubject(Context request) {
    return numbersOf(
        delete(request, versions(request), RegistryException.SUBJECT_NOT_SOFT_DELETED));
  }

  private Object deleteVersion(Context request) {
    return delete(request, List.of(version(request)), RegistryException.VERSION_NOT_SOFT_DELETED)
        .get(0)
        .number();
  }

  private List<Version> delete(Context request, List<Version> versions, int codeIfLive) {
    boolean permanent = flag(request, "permanent");
    if (permanent && !versions.stream().allMatch(Version::deleted)) {
      throw new RegistryException(codeIfLive, "Delete it once without permanent=true first.");
    }
    subjects.delete(subject(request), versions, permanent);
    return versions;
  }

  /** A subject with no versions accepts any schema. */
  private Object checkAgainstOne(Context request) {
    boolean first =
        wantsLatest(request) && subjects.versionsOrNone(subject(request), false).isEmpty();
    return check(request, first ? List.of() : List.of(version(request)));
  }

  private Object checkAgainstAll(Context request) {
    return check(request, subjects.versionsOrNone(subject(request), false));
  }

  private Object check(Context request, List<Version> earlier) {
    List<String> incompatibilities =
        subjects.incompatibilities(subject(request), RegistryJson.schemaIn(request), earlier);
    return Map.of("is_compatible", incompatibilities.isEmpty(), "messages", incompatibilities);
  }

  private Object getRule(Context request) {
    String subject = scope(request);
    if (subject != null
        && subjects.ownRule(subject).isEmpty()
        && !flag(request, "defaultToGlobal")) {
      throw new RegistryException(
          RegistryException.NO_SUBJECT_CONFIG,
          "Subject '" + subject + "' has no compatibility of its own.");
    }
    return Map.of("compatibilityLevel", subjects.ruleFor(subject));
  }

  private Object putRule(Context request) {
    Compatibility rule =
        Compatibility.named(RegistryJson.bodyOf(request).path("compatibility").asText());
    subjects.configure(scope(request), rule);
    return Map.of("compatibility", rule);
  }

  private Object deleteRule(Context request) {
    Object previous = getRule(request);
    subjects.configure(scope(request), null);
    return previous;
  }
}
