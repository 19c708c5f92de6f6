package dev.halite.serdes.protobuf;

import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import com.google.protobuf.CodedInputStream;
import com.google.protobuf.DescriptorProtos.DescriptorProto;
import com.google.protobuf.DescriptorProtos.FieldDescriptorProto;
import com.google.protobuf.DescriptorProtos.FileDescriptorProto;
import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.Descriptors.FileDescriptor;
import dev.halite.config.errors.ErrorCode;
import dev.halite.serdes.events.TreeBudget;
import dev.halite.serdes.registry.SchemaBundle;
import dev.halite.serdes.registry.WriterSchema;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A registered {@code .proto} file. Each record says which of the file's messages it is, after the
 * schema's id:
 *
 * <pre>
 * message indexes = a count, and that many positions from the top level inwards, as zigzag varints
 *                 | 00, for the first message
 * </pre>
 *
 * <p>The first message inside the file's second one is {@code 04 02 00}.
 */
public final class ProtobufSchema implements WriterSchema {
  private final String text;
  private final FileDescriptor file;
  private final Map<Descriptor, MessageReader> readers = new HashMap<>();

  /** Throws INVALID_VALUE or LIMIT_EXCEEDED. */
  public ProtobufSchema(SchemaBundle bundle) {
    text = bundle.root().text();
    file = ProtoLinker.link(bundle);
    // A queue, since a chain of messages that hold each other may be of any length.
    Deque<MessageReader> pending = new ArrayDeque<>();
    for (Descriptor message : withNested(file.getMessageTypes())) {
      readerOf(message, pending);
    }
    while (!pending.isEmpty()) {
      pending.remove().compile(message -> readerOf(message, pending));
    }
  }

  @CanIgnoreReturnValue
  private MessageReader readerOf(Descriptor message, Deque<MessageReader> pending) {
    MessageReader reader = readers.get(message);
    if (reader == null) {
      reader = new MessageReader(message);
      readers.put(message, reader);
      pending.add(reader);
    }
    return reader;
  }

  private static List<Descriptor> withNested(List<Descriptor> messages) {
    List<Descriptor> all = new ArrayList<>(messages);
    for (int i = 0; i < all.size(); i++) {
      all.addAll(all.get(i).getNestedTypes());
    }
    return all;
  }

  @Override
  public @Nullable Object read(ByteBuffer afterId, ByteBuffer payload) {
    try {
      CodedInputStream indexes = streamOf(afterId);
      MessageReader reader = requireNonNull(readers.get(takeMessageType(indexes)));
      afterId.position(afterId.position() + indexes.getTotalBytesRead());
      return reader.read(streamOf(payload), new TreeBudget());
    } catch (IOException malformed) {
      throw ErrorCode.INVALID_VALUE.error(
          "It does not match its Protobuf schema: %.300s", malformed.getMessage());
    }
  }

  private static CodedInputStream streamOf(ByteBuffer bytes) {
    return CodedInputStream.newInstance(
        bytes.array(), bytes.arrayOffset() + bytes.position(), bytes.remaining());
  }

  private Descriptor takeMessageType(CodedInputStream in) throws IOException {
    int count = in.readSInt32();
    Descriptor message =
        messageAt(file.getMessageTypes(), count == 0 ? 0 : count < 0 ? -1 : in.readSInt32());
    for (int level = 1; level < count; level++) {
      message = messageAt(message.getNestedTypes(), in.readSInt32());
    }
    return message;
  }

  /**
   * Confluent's JavaScript client, unlike its others, does not count the types of maps' entries.
   */
  private static Descriptor messageAt(List<Descriptor> messages, int index) throws IOException {
    List<Descriptor> counted = messages;
    if (index >= 0 && index < messages.size() && isEntry(messages.get(index))) {
      counted = messages.stream().filter(message -> !isEntry(message)).toList();
    }
    if (index < 0 || index >= counted.size()) {
      throw new IOException(
          "the message indexes after its schema's id name no message. Write it with a serializer"
              + " for Confluent's wire format.");
    }
    return counted.get(index);
  }

  private static boolean isEntry(Descriptor message) {
    return message.toProto().getOptions().getMapEntry();
  }

  /** The shape of the one top-level message that no other holds. */
  @Override
  public Optional<RowShape> shape() {
    Set<Descriptor> outermost = new LinkedHashSet<>(file.getMessageTypes());
    for (Descriptor top : file.getMessageTypes()) {
      withNested(List.of(top)).stream()
          .flatMap(message -> message.getFields().stream())
          .filter(field -> field.getType() == FieldDescriptor.Type.MESSAGE)
          .map(FieldDescriptor::getMessageType)
          .filter(held -> !held.equals(top))
          .forEach(outermost::remove);
    }
    if (file.getMessageTypes().isEmpty()) {
      return Optional.empty();
    } else if (outermost.size() != 1) {
      throw ErrorCode.INVALID_VALUE.error(
          "Its schema does not show which of these messages the records are: %.300s. Declare the"
              + " columns.",
          file.getMessageTypes().stream()
              .map(Descriptor::getName)
              .collect(Collectors.joining(", ")));
    }
    return requireNonNull(readers.get(outermost.iterator().next())).shape();
  }

  /** The schema as a base64 {@code FileDescriptorProto}, for clients that cannot parse text. */
  public String serialized() {
    if (ProtoLinker.isBase64(text)) {
      return text;
    }
    FileDescriptorProto.Builder proto = file.toProto().toBuilder();
    qualify(proto.getMessageTypeBuilderList(), file.getMessageTypes());
    return Base64.getEncoder().encodeToString(proto.build().toByteArray());
  }

  /** Gives each field its kind of type and the type's full name, which text leaves open. */
  private static void qualify(List<DescriptorProto.Builder> protos, List<Descriptor> messages) {
    for (Descriptor message : messages) {
      DescriptorProto.Builder proto = protos.get(message.getIndex());
      for (FieldDescriptor field : message.getFields()) {
        FieldDescriptorProto.Builder target =
            proto
                .getFieldBuilder(field.getIndex())
                .setType(field.getType().toProto())
                .setJsonName(field.getJsonName());
        if (field.getType() == FieldDescriptor.Type.MESSAGE) {
          target.setTypeName("." + field.getMessageType().getFullName());
        } else if (field.getType() == FieldDescriptor.Type.ENUM) {
          target.setTypeName("." + field.getEnumType().getFullName());
        }
      }
      qualify(proto.getNestedTypeBuilderList(), message.getNestedTypes());
    }
  }
}
