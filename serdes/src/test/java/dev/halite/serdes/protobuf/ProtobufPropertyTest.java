package dev.halite.serdes.protobuf;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.primitives.Bytes;
import com.google.protobuf.ByteString;
import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Descriptors.EnumValueDescriptor;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.DynamicMessage;
import com.google.protobuf.Message;
import dev.halite.config.errors.ErrorCode;
import dev.halite.config.errors.HaliteException;
import dev.halite.config.events.ObjectFields;
import dev.halite.config.events.TreeJson;
import dev.halite.config.values.Binary;
import dev.halite.serdes.registry.SchemaBundle;
import dev.halite.serdes.registry.SchemaText;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import org.junit.jupiter.api.Test;

/**
 * Random schemas and messages. protobuf-java writes the bytes, and its own reading of them is the
 * answer.
 */
class ProtobufPropertyTest {
  private static ProtobufSchema compile(String text) {
    return new ProtobufSchema(
        SchemaBundle.of(
            new SchemaText(SchemaText.PROTOBUF, text, List.of()), reference -> Optional.empty()));
  }

  private static Object read(ProtobufSchema schema, int index, byte[] body) {
    ByteBuffer bytes = ByteBuffer.wrap(Bytes.concat(new byte[] {2, (byte) (2 * index)}, body));
    return schema.read(bytes, bytes);
  }

  @Test
  void everyFormOfASchemaReadsWhatTheLibraryReads() throws Exception {
    for (int seed = 0; seed < 60; seed++) {
      Random random = new Random(seed);
      RandomProtos protos = new RandomProtos(random);
      ProtobufSchema fromText = compile(protos.text.toString());
      List<ProtobufSchema> forms =
          List.of(
              fromText,
              compile(fromText.serialized()),
              compile(Base64.getEncoder().encodeToString(protos.file.toProto().toByteArray())));
      for (int round = 0; round < 10; round++) {
        Descriptor type = protos.file.getMessageTypes().get(round % 3);
        // Two messages in a row are one: they merge.
        byte[] body =
            Bytes.concat(
                protos.message(type, 2).toByteArray(),
                round % 2 == 0 ? new byte[0] : protos.message(type, 2).toByteArray());
        String expected = TreeJson.print(treeOf(DynamicMessage.parseFrom(type, body)));
        for (ProtobufSchema form : forms) {
          assertThat(TreeJson.print(read(form, type.getIndex(), body)))
              .as("seed %d", seed)
              .isEqualTo(expected);
        }
      }
    }
  }

  @Test
  void damagedRecordsAndSchemasAreReadOrRefused() throws Exception {
    for (int seed = 0; seed < 30; seed++) {
      Random random = new Random(seed);
      RandomProtos protos = new RandomProtos(random);
      ProtobufSchema schema = compile(protos.text.toString());
      byte[] body = protos.message(protos.file.getMessageTypes().get(0), 2).toByteArray();
      for (int round = 0; round < 20; round++) {
        succeedsOrIsRefused(() -> read(schema, 0, damaged(body, random)));
        succeedsOrIsRefused(
            () ->
                compile(
                    new String(damaged(protos.text.toString().getBytes(UTF_8), random), UTF_8)));
        succeedsOrIsRefused(
            () ->
                compile(
                    Base64.getEncoder()
                        .encodeToString(damaged(protos.file.toProto().toByteArray(), random))));
      }
    }
  }

  private static void succeedsOrIsRefused(Runnable action) {
    try {
      action.run();
    } catch (HaliteException refusal) {
      assertThat(refusal.code()).isEqualTo(ErrorCode.INVALID_VALUE);
    }
  }

  private static byte[] damaged(byte[] bytes, Random random) {
    byte[] copy =
        Arrays.copyOf(
            bytes, random.nextInt(4) == 0 ? random.nextInt(bytes.length + 1) : bytes.length);
    if (copy.length > 0) {
      copy[random.nextInt(copy.length)] ^= (byte) (1 << random.nextInt(8));
    }
    return copy;
  }

  private static ObjectFields treeOf(Message message) {
    ObjectFields tree = new ObjectFields();
    for (FieldDescriptor field : message.getDescriptorForType().getFields()) {
      Object value = message.getField(field);
      if (field.isMapField()) {
        tree.add(field.getName(), mapOf((List<?>) value, field.getMessageType().getFields()));
      } else if (field.isRepeated()) {
        tree.add(
            field.getName(), ((List<?>) value).stream().map(item -> nodeOf(field, item)).toList());
      } else {
        tree.add(
            field.getName(),
            field.hasPresence() && !message.hasField(field) ? null : nodeOf(field, value));
      }
    }
    return tree;
  }

  private static ObjectFields mapOf(List<?> entries, List<FieldDescriptor> parts) {
    Map<String, Object> last = new LinkedHashMap<>();
    for (Object each : entries) {
      Message entry = (Message) each;
      last.put(
          nodeOf(parts.get(0), entry.getField(parts.get(0))).toString(),
          nodeOf(parts.get(1), entry.getField(parts.get(1))));
    }
    ObjectFields map = new ObjectFields();
    last.forEach(map::add);
    return map;
  }

  private static Object nodeOf(FieldDescriptor field, Object value) {
    boolean unsigned = field.getType().name().matches("(UINT|FIXED)..");
    if (value instanceof Integer number) {
      return unsigned ? Integer.toUnsignedLong(number) : number.longValue();
    } else if (value instanceof Long number && unsigned) {
      return new BigDecimal(Long.toUnsignedString(number));
    } else if (value instanceof ByteString bytes) {
      return new Binary(bytes.toByteArray());
    } else if (value instanceof EnumValueDescriptor choice) {
      return choice.getName();
    }
    return value instanceof Message nested ? treeOf(nested) : value;
  }
}
