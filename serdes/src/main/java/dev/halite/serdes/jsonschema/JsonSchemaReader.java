package dev.halite.serdes.jsonschema;

import com.fasterxml.jackson.databind.JsonNode;
import dev.halite.config.errors.ErrorCode;
import dev.halite.config.events.LogicalType;
import dev.halite.config.events.ObjectFields;
import dev.halite.config.events.TreeJson;
import dev.halite.config.values.Type;
import dev.halite.serdes.jsonschema.SchemaDocuments.Part;
import dev.halite.serdes.registry.SchemaBundle;
import dev.halite.serdes.registry.WriterSchema;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A JSON Schema, compiled into what it says about each place in a record. A place is described by
 * all the schemas that {@code $ref}, {@code allOf}, {@code anyOf} and {@code oneOf} lead to, so an
 * object has the properties of all its alternatives.
 */
public final class JsonSchemaReader implements WriterSchema {
  /** Alternatives that refer to each other can combine in exponentially many ways. */
  private static final int MOST_STEPS = 1_000_000;

  private static final List<String> COMBINERS = List.of("allOf", "anyOf", "oneOf");

  private final Place root;

  /** Throws INVALID_VALUE or LIMIT_EXCEEDED. */
  public JsonSchemaReader(SchemaBundle bundle) {
    root = new Compilation(new SchemaDocuments(bundle)).run();
  }

  @Override
  public @Nullable Object read(ByteBuffer afterId, ByteBuffer payload) {
    return root.convert(
        TreeJson.parse(
            payload.array(), payload.arrayOffset() + payload.position(), payload.remaining()));
  }

  @Override
  public @Nullable Object readValue(ByteBuffer afterId, ByteBuffer payload) {
    return TreeJson.parseLines(
        payload.array(),
        payload.arrayOffset() + payload.position(),
        payload.remaining(),
        root::convert);
  }

  @Override
  public Optional<RowShape> shape() {
    return root.shape();
  }

  private static final class Place {
    final LogicalType logical;
    final Map<String, Place> properties = new HashMap<>();
    final Map<String, Type> columns = new LinkedHashMap<>();
    @Nullable Place items;
    @Nullable Place otherProperties;

    Place(LogicalType logical) {
      this.logical = logical;
    }

    Optional<RowShape> shape() {
      return columns.isEmpty() && items != null
          ? items.objectShape().flatMap(RowShape::inArray)
          : objectShape();
    }

    private Optional<RowShape> objectShape() {
      return columns.isEmpty()
          ? Optional.empty()
          : Optional.of(
              new RowShape(
                  columns,
                  name -> Optional.ofNullable(properties.get(name)).flatMap(Place::shape)));
    }

    /** Applies the logical types to a node. An object is changed in place. */
    @Nullable Object convert(@Nullable Object node) {
      if (node instanceof ObjectFields struct) {
        struct.declare(columns);
        for (int i = 0; i < struct.size(); i++) {
          Place place = properties.getOrDefault(struct.name(i), otherProperties);
          if (place != null) {
            struct.set(i, place.convert(struct.value(i)));
          }
        }
      } else if (node instanceof List<?> given && items != null) {
        List<@Nullable Object> converted = new ArrayList<>(given.size());
        for (Object item : given) {
          converted.add(items.convert(item));
        }
        return converted;
      }
      return logical.convert(node);
    }
  }

  /** Works through a queue, since a schema may hold itself, or a chain of any length. */
  private static final class Compilation {
    private record Pending(Place place, Set<Part> parts) {}

    private final SchemaDocuments documents;
    private final Map<Set<Part>, Place> places = new HashMap<>();
    private final Deque<Pending> pending = new ArrayDeque<>();
    private int steps;

    Compilation(SchemaDocuments documents) {
      this.documents = documents;
    }

    Place run() {
      Place root = placeOf(List.of(documents.root()));
      while (!pending.isEmpty()) {
        Pending next = pending.remove();
        addChildren(next.place(), next.parts());
      }
      return root;
    }

    private Place placeOf(List<Part> given) {
      Set<Part> parts = new LinkedHashSet<>();
      Deque<Part> open = new ArrayDeque<>(given);
      while (!open.isEmpty()) {
        Part part = open.remove();
        count(part.schema());
        if (!parts.add(part)) {
          continue;
        } else if (part.schema().path("$ref").isTextual()) {
          open.add(documents.targetOf(part));
        }
        COMBINERS.forEach(
            keyword -> part.schema().path(keyword).forEach(inner -> open.add(part.at(inner))));
      }
      // A bare reference adds nothing, and all references to one definition then share a place.
      parts.removeIf(
          part ->
              part.schema().has("$ref")
                  && !part.schema().has("properties")
                  && !part.schema().has("type"));
      Place place = places.get(parts);
      if (place == null) {
        place = new Place(JsonTypes.of(parts));
        places.put(parts, place);
        pending.add(new Pending(place, parts));
      }
      return place;
    }

    private void count(JsonNode schema) {
      steps +=
          1 + (schema.has("type") ? schema.path("type").size() : schema.path("enum").size() / 100);
      if (steps > MOST_STEPS) {
        throw ErrorCode.LIMIT_EXCEEDED.error(
            "Its schema expands to more than %,d parts. Use fewer alternatives.", MOST_STEPS);
      }
    }

    private void addChildren(Place place, Set<Part> parts) {
      Map<String, List<Part>> properties = new LinkedHashMap<>();
      for (Part part : parts) {
        part.schema().path("properties").properties().stream()
            .sorted(Comparator.comparingInt(each -> each.getValue().path("connect.index").asInt()))
            .forEach(
                each ->
                    properties
                        .computeIfAbsent(each.getKey(), name -> new ArrayList<>())
                        .add(part.at(each.getValue())));
      }
      properties.forEach(
          (name, schemas) -> {
            Place property = placeOf(schemas);
            place.properties.put(name, property);
            place.columns.put(name, property.logical.column());
          });
      place.items = placeUnder("items", parts);
      place.otherProperties = placeUnder("additionalProperties", parts);
    }

    private @Nullable Place placeUnder(String keyword, Set<Part> parts) {
      List<Part> inner =
          parts.stream()
              .map(part -> part.at(part.schema().path(keyword)))
              .filter(part -> part.schema().isObject())
              .toList();
      return inner.isEmpty() ? null : placeOf(inner);
    }
  }
}
