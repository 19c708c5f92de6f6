package dev.halite.serdes.protobuf;

import com.google.protobuf.CodedInputStream;
import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.Descriptors.OneofDescriptor;
import com.google.protobuf.WireFormat;
import dev.halite.config.errors.ErrorCode;
import dev.halite.config.events.ObjectFields;
import dev.halite.config.events.TreeJson;
import dev.halite.config.values.Type;
import dev.halite.serdes.events.TreeBudget;
import dev.halite.serdes.registry.WriterSchema.RowShape;
import java.io.IOException;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One type of message, compiled into a reader of trees. Thread-safe once {@link #compile} has run.
 *
 * <p>A message is first gathered in an array of slots: one for each field, and then one for each
 * {@code oneof}, which holds the position of its member that is set. A message that occurs twice in
 * a field is merged, as Protobuf requires.
 */
final class MessageReader {
  private final Descriptor type;
  private final String[] names;
  private final ProtoFieldReader[] fields;
  private final int slots;

  /** For each field, the slot of its {@code oneof}, or -1. */
  private final int[] oneofSlots;

  /** The positions of the fields with low numbers, by number, or -1. */
  private final int[] positions;

  private final Map<String, Type> columns = new LinkedHashMap<>();
  private final WellKnownTypes.@Nullable Conversion conversion;
  private long fixedBytes = TreeJson.CONTAINER_BYTES;

  MessageReader(Descriptor type) {
    this.type = type;
    names = type.getFields().stream().map(FieldDescriptor::getName).toArray(String[]::new);
    fields = new ProtoFieldReader[names.length];
    slots = names.length + type.getOneofs().size();
    oneofSlots = new int[names.length];
    positions = new int[2 * names.length + 16];
    Arrays.setAll(positions, this::search);
    conversion = WellKnownTypes.conversionOf(type);
  }

  /** A second step after construction, since a message may hold itself. */
  void compile(Function<Descriptor, MessageReader> readers) {
    for (FieldDescriptor field : type.getFields()) {
      ProtoFieldReader reader = new ProtoFieldReader(field, readers);
      OneofDescriptor oneof = field.getRealContainingOneof();
      fields[field.getIndex()] = reader;
      oneofSlots[field.getIndex()] = oneof == null ? -1 : names.length + oneof.getIndex();
      columns.put(field.getName(), reader.column());
      fixedBytes += reader.fixedBytes();
    }
  }

  private int search(int number) {
    FieldDescriptor field = type.findFieldByNumber(number);
    return field == null ? -1 : field.getIndex();
  }

  ProtoFieldReader field(int position) {
    return fields[position];
  }

  Optional<RowShape> shape() {
    return conversion != null
        ? Optional.empty()
        : Optional.of(new RowShape(columns, this::shapeOf));
  }

  private Optional<RowShape> shapeOf(String name) {
    FieldDescriptor field = type.findFieldByName(name);
    return field == null ? Optional.empty() : fields[field.getIndex()].shape();
  }

  /** Reads a message that takes the rest of the input. */
  @Nullable Object read(CodedInputStream in, TreeBudget budget) throws IOException {
    return finish(gather(null, in, budget), budget);
  }

  /** Reads a length and a message, into the slots of an earlier occurrence if there was one. */
  @Nullable Object[] readNested(
      @Nullable Object @Nullable [] earlier, CodedInputStream in, TreeBudget budget)
      throws IOException {
    int outer = in.pushLimit(in.readRawVarint32());
    @Nullable Object[] values = gather(earlier, in, budget);
    in.popLimit(outer);
    return values;
  }

  @Nullable Object[] emptySlots(TreeBudget budget) {
    budget.claim(fixedBytes);
    return new Object[slots];
  }

  private @Nullable Object[] gather(
      @Nullable Object @Nullable [] earlier, CodedInputStream in, TreeBudget budget)
      throws IOException {
    budget.descend();

    @Nullable Object[] values = earlier == null ? emptySlots(budget) : earlier;
    for (int tag = in.readTag(); tag != 0; tag = in.readTag()) {
      int number = WireFormat.getTagFieldNumber(tag);
      int position = number < positions.length ? positions[number] : search(number);
      if (position < 0) {
        skip(tag, in);
        continue;
      }
      int oneof = oneofSlots[position];
      if (oneof >= 0) {
        if (values[oneof] instanceof Integer former && former != position) {
          values[former] = null;
        }
        values[oneof] = position;
      }
      values[position] = fields[position].read(values[position], tag, in, budget);
    }
    budget.ascend();
    return values;
  }

  /** Skips a field that the schema lacks, as every reader of Protobuf does. */
  private void skip(int tag, CodedInputStream in) throws IOException {
    int number = WireFormat.getTagFieldNumber(tag);
    if (type.isExtensionNumber(number)) {
      throw ErrorCode.INVALID_VALUE.error(
          "Its field %d extends message %s, and extensions are not read. Make it an ordinary"
              + " field.",
          number, type.getName());
    } else if (WireFormat.getTagWireType(tag) == WireFormat.WIRETYPE_END_GROUP
        || !in.skipField(tag)) {
      throw new IOException("a group ends that has not begun");
    }
  }

  /** The node for a message's slots. */
  @Nullable Object finish(@Nullable Object[] values, TreeBudget budget) {
    ObjectFields struct = new ObjectFields(names.length, columns);
    for (int i = 0; i < names.length; i++) {
      struct.add(names[i], fields[i].finish(values[i], budget));
    }
    return conversion == null ? struct : conversion.apply(struct, budget);
  }
}
