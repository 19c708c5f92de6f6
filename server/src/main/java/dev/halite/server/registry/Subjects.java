package dev.halite.server.registry;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.halite.config.errors.HaliteException;
import dev.halite.serdes.avro.AvroSchemas;
import dev.halite.serdes.protobuf.ProtobufSchema;
import dev.halite.serdes.registry.SchemaBundle;
import dev.halite.serdes.registry.SchemaContexts;
import dev.halite.serdes.registry.SchemaText;
import dev.halite.serdes.schemas.WriterSchemas;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** The registry's schemas, subjects and rules. A change is logged first. Thread-safe. */
final class Subjects {
  /**
   * A schema. Its GUID is a hash of its content; whitespace does not change that of an Avro schema.
   *
   * @param avro null if the schema is of another type
   * @param serialized what a client gets that asks for the format {@code serialized}
   */
  record Stored(int id, UUID guid, SchemaText text, @Nullable Schema avro, String serialized) {}

  record Version(String subject, int number, Stored schema, boolean deleted) {}

  private final Consumer<RegistryChange> log;
  private final Map<Integer, Stored> schemas = new TreeMap<>();
  private final Map<String, List<Version>> subjects = new TreeMap<>();
  private final Map<@Nullable String, Compatibility> rules = new HashMap<>();

  Subjects(List<RegistryChange> history, Consumer<RegistryChange> log) {
    this.log = log;
    history.forEach(this::apply);
  }

  synchronized Stored schema(Predicate<Stored> wanted) {
    return schemas.values().stream()
        .filter(wanted)
        .findAny()
        .orElseThrow(() -> new RegistryException(RegistryException.NO_SCHEMA, "Schema not found."));
  }

  /** The versions of all subjects, in order. */
  synchronized List<Version> all(boolean deletedToo) {
    return subjects.keySet().stream()
        .flatMap(subject -> versionsOrNone(subject, deletedToo).stream())
        .toList();
  }

  /** The versions of a subject, oldest first; at least one. */
  synchronized List<Version> versions(String subject, boolean deletedToo) {
    List<Version> versions = versionsOrNone(subject, deletedToo);
    if (versions.isEmpty()) {
      throw new RegistryException(
          RegistryException.NO_SUBJECT, "Subject '" + subject + "' not found.");
    }
    return versions;
  }

  synchronized List<Version> versionsOrNone(String subject, boolean deletedToo) {
    return subjects.getOrDefault(subject, List.of()).stream()
        .filter(version -> deletedToo || !version.deleted())
        .toList();
  }

  /** Returns the subject if it has versions, or else the same name in any context that has it. */
  synchronized String inAnyContext(String subject, boolean deletedToo) {
    return Stream.concat(
            Stream.of(subject),
            subjects.keySet().stream()
                .filter(name -> SchemaContexts.unqualified(name).equals(subject)))
        .filter(name -> !versionsOrNone(name, deletedToo).isEmpty())
        .findFirst()
        .orElse(subject);
  }

  /** The version of a subject that has this schema. */
  synchronized Version lookUp(String subject, SchemaText text, boolean deletedToo) {
    UUID guid = parse(0, text).guid();
    return versions(subject, deletedToo).stream()
        .filter(version -> version.schema().guid().equals(guid))
        .reduce((older, newer) -> newer)
        .orElseThrow(() -> new RegistryException(RegistryException.NO_SCHEMA, "Schema not found."));
  }

  synchronized Version register(String subject, SchemaText text) {
    Stored fresh = parse(schemas.size() + 1, text);
    List<Version> live = versionsOrNone(subject, false);
    if (live.stream().noneMatch(version -> version.schema().guid().equals(fresh.guid()))) {
      List<String> incompatibilities = ruleFor(subject).incompatibilities(subject, fresh, live);
      if (!incompatibilities.isEmpty()) {
        throw new RegistryException(
            RegistryException.INCOMPATIBLE,
            "The schema is incompatible with an earlier one of subject '%s', whose rule is %s. %s"
                .formatted(subject, ruleFor(subject), String.join(" ", incompatibilities)));
      }
      Stored schema =
          schemas.values().stream()
              .filter(known -> known.guid().equals(fresh.guid()))
              .findAny()
              .orElse(fresh);
      int last = versionsOrNone(subject, true).stream().mapToInt(Version::number).max().orElse(0);
      change(new RegistryChange.Registered(subject, last + 1, schema.id(), schema.text()));
    }
    return lookUp(subject, text, false);
  }

  /**
   * Returns the incompatibilities of a schema with these versions. Whoever asks expects a check, so
   * NONE applies only if it was set.
   */
  synchronized List<String> incompatibilities(
      String subject, SchemaText text, List<Version> earlier) {
    return chosenRule(subject)
        .orElse(Compatibility.BACKWARD)
        .incompatibilities(subject, parse(0, text), earlier);
  }

  /** The ids of the schemas that refer to a version. */
  synchronized List<Integer> referrers(Version target) {
    return all(false).stream()
        .map(Version::schema)
        .filter(schema -> schema.text().references().stream().anyMatch(to -> names(to, target)))
        .map(Stored::id)
        .distinct()
        .toList();
  }

  synchronized void delete(String subject, List<Version> versions, boolean permanent) {
    if (versions.stream().anyMatch(version -> !referrers(version).isEmpty())) {
      throw new RegistryException(
          RegistryException.STILL_REFERENCED, "Other schemas refer to subject '" + subject + "'.");
    }
    change(
        new RegistryChange.Deleted(
            subject, versions.stream().map(Version::number).toList(), permanent));
  }

  /** The rule that was set for a subject or, given null, for the registry. */
  synchronized Optional<Compatibility> ownRule(@Nullable String subject) {
    return Optional.ofNullable(rules.get(subject));
  }

  private Optional<Compatibility> chosenRule(@Nullable String subject) {
    return ownRule(subject).or(() -> ownRule(null));
  }

  /** The default is NONE for a subject whose newest schema is of a type that cannot be checked. */
  synchronized Compatibility ruleFor(@Nullable String subject) {
    List<Version> live = subject == null ? List.of() : versionsOrNone(subject, false);
    boolean checkable = live.isEmpty() || live.get(live.size() - 1).schema().avro() != null;
    return chosenRule(subject).orElse(checkable ? Compatibility.BACKWARD : Compatibility.NONE);
  }

  synchronized void configure(@Nullable String subject, @Nullable Compatibility rule) {
    change(new RegistryChange.Configured(subject, rule == null ? null : rule.name()));
  }

  private void change(RegistryChange change) {
    log.accept(change);
    apply(change);
  }

  private void apply(RegistryChange change) {
    if (change instanceof RegistryChange.Registered added) {
      Stored schema = schemas.computeIfAbsent(added.id(), id -> parse(id, added.schema()));
      subjects
          .computeIfAbsent(added.subject(), subject -> new ArrayList<>())
          .add(new Version(added.subject(), added.version(), schema, false));
    } else if (change instanceof RegistryChange.Deleted gone) {
      List<Version> versions = requireNonNull(subjects.get(gone.subject()));
      versions.removeIf(version -> gone.permanent() && gone.versions().contains(version.number()));
      versions.replaceAll(
          version ->
              gone.versions().contains(version.number())
                  ? new Version(version.subject(), version.number(), version.schema(), true)
                  : version);
    } else if (change instanceof RegistryChange.Configured set) {
      if (set.compatibility() == null) {
        rules.remove(set.subject());
      } else {
        rules.put(set.subject(), Compatibility.named(set.compatibility()));
      }
    }
  }

  private Stored parse(int id, SchemaText text) {
    try {
      SchemaBundle bundle = SchemaBundle.of(text, this::referenced);
      if (text.type().equals(SchemaText.AVRO)) {
        Schema avro = AvroSchemas.parse(bundle);
        return new Stored(id, guidOf(avro.toString(), text), text, avro, text.text());
      }
      String serialized =
          WriterSchemas.compile(bundle) instanceof ProtobufSchema protobuf
              ? protobuf.serialized()
              : text.text();
      return new Stored(
          id, guidOf(text.type() + text.text().strip(), text), text, null, serialized);
    } catch (HaliteException invalid) {
      throw new RegistryException(
          RegistryException.INVALID_SCHEMA, "The request was refused. " + invalid.getMessage());
    }
  }

  private static UUID guidOf(String content, SchemaText text) {
    return UUID.nameUUIDFromBytes((content + text.references()).getBytes(UTF_8));
  }

  private Optional<SchemaText> referenced(SchemaText.Reference reference) {
    return versionsOrNone(reference.subject(), true).stream()
        .filter(version -> names(reference, version))
        .map(version -> version.schema().text())
        .findAny();
  }

  private static boolean names(SchemaText.Reference reference, Version version) {
    return reference.subject().equals(version.subject()) && reference.version() == version.number();
  }
}
