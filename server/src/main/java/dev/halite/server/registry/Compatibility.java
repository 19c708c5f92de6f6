package dev.halite.server.registry;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.avro.Schema;
import org.apache.avro.SchemaCompatibility;

/**
 * The rules for a subject's next schema. Avro itself decides who can read whom; other types of
 * schema cannot be checked.
 */
enum Compatibility {
  NONE(false, false, false),
  BACKWARD(true, false, false),
  BACKWARD_TRANSITIVE(true, false, true),
  FORWARD(false, true, false),
  FORWARD_TRANSITIVE(false, true, true),
  FULL(true, true, false),
  FULL_TRANSITIVE(true, true, true);

  private final boolean readsOlder;
  private final boolean readByOlder;
  private final boolean transitive;

  Compatibility(boolean readsOlder, boolean readByOlder, boolean transitive) {
    this.readsOlder = readsOlder;
    this.readByOlder = readByOlder;
    this.transitive = transitive;
  }

  static Compatibility named(String name) {
    return Arrays.stream(values())
        .filter(level -> level.name().equalsIgnoreCase(name))
        .findAny()
        .orElseThrow(
            () ->
                new RegistryException(
                    RegistryException.INVALID_COMPATIBILITY,
                    "The compatibility must be one of " + Arrays.toString(values()) + "."));
  }

  /** Returns the incompatibilities of a schema with the earlier ones, which come oldest first. */
  List<String> incompatibilities(
      String subject, Subjects.Stored candidate, List<Subjects.Version> earlier) {
    if (this == NONE) {
      return List.of();
    }
    List<String> incompatibilities = new ArrayList<>();
    int first = transitive ? 0 : Math.max(0, earlier.size() - 1);
    for (Subjects.Version version : earlier.subList(first, earlier.size())) {
      String type = version.schema().text().type();
      Schema older = version.schema().avro();
      Schema next = candidate.avro();
      if (!type.equals(candidate.text().type())) {
        incompatibilities.add("Version %d is of type %s.".formatted(version.number(), type));
        continue;
      } else if (older == null || next == null) {
        throw new RegistryException(
            RegistryException.NOT_PERMITTED,
            "This registry cannot check %s schemas for %s compatibility. Set the compatibility of subject '%s' to NONE."
                .formatted(type, this, subject));
      }
      if (readsOlder) {
        incompatibilities.addAll(
            incompatibilities("The new schema cannot read old data", next, older));
      }
      if (readByOlder) {
        incompatibilities.addAll(
            incompatibilities("An old schema cannot read new data", older, next));
      }
    }
    return incompatibilities;
  }

  private static List<String> incompatibilities(String problem, Schema reader, Schema writer) {
    return SchemaCompatibility.checkReaderWriterCompatibility(reader, writer)
        .getResult()
        .getIncompatibilities()
        .stream()
        .map(
            found ->
                "%s: %s at %s (%s)."
                    .formatted(problem, found.getType(), found.getLocation(), found.getMessage()))
        .toList();
  }
}
