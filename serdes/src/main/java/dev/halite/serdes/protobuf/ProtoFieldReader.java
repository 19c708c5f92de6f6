package dev.halite.serdes.protobuf;

import static java.util.Objects.requireNonNull;

import com.google.protobuf.CodedInputStream;
import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Descriptors.EnumDescriptor;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.WireFormat;
import dev.halite.config.events.ObjectFields;
import dev.halite.config.events.TreeJson;
import dev.halite.config.values.Binary;
import dev.halite.config.values.Type;
import dev.halite.serdes.events.TreeBudget;
import dev.halite.serdes.registry.WriterSchema.RowShape;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Reads one field of a message. The field may occur any number of times, so it gathers its value in
 * a slot, which {@link #finish} turns into a node.
 *
 * <p>A slot is null until the field occurs. Then it holds a scalar, the slots of a nested message,
 * an {@link Items} or an {@link Entries}.
 */
final class ProtoFieldReader {
  /** The additional heap for an entry while its map is being read. */
  private static final long ENTRY_BYTES = 64;

  private enum Kind {
    SINGLE,
    REPEATED,
    MAP
  }

  private record Items(List<@Nullable Object> nodes) {}

  private record Entries(Map<String, @Nullable Object> nodes) {}

  private final FieldDescriptor field;
  private final FieldDescriptor.Type type;
  private final Kind kind;
  private final int wireType;
  private final @Nullable MessageReader message;
  private final @Nullable EnumDescriptor choices;
  private final @Nullable Object absent;

  /** Takes the readers of messages, which need not be complete yet. */
  ProtoFieldReader(FieldDescriptor field, Function<Descriptor, MessageReader> readers) {
    this.field = field;
    type = field.getType();
    if (type == FieldDescriptor.Type.GROUP) {
      throw ProtoText.groupIn(field.getContainingType().getName());
    }
    kind = !field.isRepeated() ? Kind.SINGLE : isMap(field) ? Kind.MAP : Kind.REPEATED;
    wireType = field.getLiteType().getWireType();
    message = type == FieldDescriptor.Type.MESSAGE ? readers.apply(field.getMessageType()) : null;
    choices = type == FieldDescriptor.Type.ENUM ? field.getEnumType() : null;
    boolean hasDefault =
        !field.hasPresence()
            || (field.hasDefaultValue() && field.getContainingOneof() == null)
            || field.getContainingType().getOptions().getMapEntry();
    absent = kind == Kind.SINGLE && message == null && hasDefault ? Scalars.defaultOf(field) : null;
  }

  private static boolean isMap(FieldDescriptor field) {
    return field.isMapField()
        && field.getMessageType().getFields().stream()
            .map(FieldDescriptor::getName)
            .toList()
            .equals(List.of("key", "value"));
  }

  Type column() {
    if (kind != Kind.SINGLE) {
      return Type.JSON;
    }
    return message != null ? WellKnownTypes.columnOf(field) : Scalars.columnOf(field);
  }

  /** The reader of the one message that the field holds, or null if it holds anything else. */
  @Nullable MessageReader nested() {
    return kind == Kind.SINGLE ? message : null;
  }

  /** The shape of the message or messages that the field holds; empty for a map or a scalar. */
  Optional<RowShape> shape() {
    if (message == null || kind == Kind.MAP) {
      return Optional.empty();
    }
    return kind == Kind.SINGLE ? message.shape() : message.shape().flatMap(RowShape::inArray);
  }

  /** The memory that the field takes in each message, even if it is absent. */
  long fixedBytes() {
    return TreeJson.VALUE_BYTES
        + TreeBudget.printedBytes(field.getName())
        + (absent instanceof String || absent instanceof Binary
            ? TreeBudget.printedBytes(absent.toString())
            : 0);
  }

  /**
   * Reads one occurrence of the field, whose tag has been read, and returns the slot's new content.
   */
  Object read(@Nullable Object slot, int tag, CodedInputStream in, TreeBudget budget)
      throws IOException {
    int given = WireFormat.getTagWireType(tag);
    boolean packed = given != wireType;
    if (packed && !(kind == Kind.REPEATED && given == WireFormat.WIRETYPE_LENGTH_DELIMITED)) {
      throw new IOException("field " + field.getName() + " is not encoded as its type is");
    }
    return switch (kind) {
      case SINGLE ->
          message == null ? scalar(in, budget) : message.readNested((Object[]) slot, in, budget);
      case REPEATED -> addItems((Items) slot, packed, in, budget);
      case MAP -> addEntry((Entries) slot, in, budget);
    };
  }

  private Object scalar(CodedInputStream in, TreeBudget budget) throws IOException {
    if (choices == null) {
      return Scalars.read(type, in);
    }
    String name = Scalars.nameOf(choices, in.readEnum());
    budget.claim((long) Character.BYTES * name.length());
    return name;
  }

  private Items addItems(
      @Nullable Items slot, boolean packed, CodedInputStream in, TreeBudget budget)
      throws IOException {
    Items items = slot;
    if (items == null) {
      budget.claim(TreeJson.CONTAINER_BYTES);
      items = new Items(new ArrayList<>());
    }
    budget.descend();
    if (packed) {
      int outer = in.pushLimit(in.readRawVarint32());
      while (in.getBytesUntilLimit() > 0) {
        items.nodes().add(item(in, budget));
      }
      in.popLimit(outer);
    } else {
      items.nodes().add(item(in, budget));
    }
    budget.ascend();
    return items;
  }

  private @Nullable Object item(CodedInputStream in, TreeBudget budget) throws IOException {
    budget.claim(TreeJson.VALUE_BYTES);
    return message == null
        ? scalar(in, budget)
        : message.finish(message.readNested(null, in, budget), budget);
  }

  /**
   * The last entry of a key wins. An entry without a value has the default, also if that is a
   * message.
   */
  private Entries addEntry(@Nullable Entries slot, CodedInputStream in, TreeBudget budget)
      throws IOException {
    MessageReader entryReader = requireNonNull(message);
    budget.claim(ENTRY_BYTES);
    Entries entries = slot != null ? slot : new Entries(new LinkedHashMap<>());
    @Nullable Object[] entry = entryReader.readNested(null, in, budget);
    MessageReader values = entryReader.field(1).nested();
    if (entry[1] == null && values != null) {
      entry[1] = values.emptySlots(budget);
    }
    entries
        .nodes()
        .put(
            String.valueOf(entryReader.field(0).finish(entry[0], budget)),
            entryReader.field(1).finish(entry[1], budget));
    return entries;
  }

  /**
   * The field's node. An absent field is empty if it repeats, null if its absence can be told, and
   * otherwise its default.
   */
  @Nullable Object finish(@Nullable Object slot, TreeBudget budget) {
    if (slot == null) {
      return kind == Kind.SINGLE
          ? absent
          : kind == Kind.REPEATED ? List.of() : new ObjectFields(0, Map.of());
    } else if (slot instanceof Items items) {
      return items.nodes();
    } else if (slot instanceof Entries entries) {
      ObjectFields map = new ObjectFields(entries.nodes().size(), Map.of());
      entries.nodes().forEach(map::add);
      return map;
    }
    return message == null ? slot : message.finish((Object[]) slot, budget);
  }
}
