package dev.halite.serdes.protobuf;

import com.google.protobuf.ByteString;
import com.google.protobuf.DescriptorProtos.DescriptorProto;
import com.google.protobuf.DescriptorProtos.FieldDescriptorProto;
import com.google.protobuf.DescriptorProtos.FileDescriptorProto;
import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Descriptors.DescriptorValidationException;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.Descriptors.FileDescriptor;
import com.google.protobuf.DynamicMessage;
import java.util.List;
import java.util.Locale;
import java.util.Random;

/** A random file of messages, built twice: as a descriptor, and as text. */
final class RandomProtos {
  private static final int MESSAGES = 3;
  private static final List<String> KEYS =
      List.of(
          "string",
          "bool",
          "int32",
          "int64",
          "uint32",
          "uint64",
          "sint32",
          "sint64",
          "fixed32",
          "fixed64",
          "sfixed32",
          "sfixed64");
  private static final List<String> OTHERS =
      List.of("float", "double", "bytes", "Color", "M0", "M1", "M2");

  final FileDescriptor file;
  final StringBuilder text = new StringBuilder();
  private final Random random;
  private final boolean proto3;

  RandomProtos(Random random) throws DescriptorValidationException {
    this.random = random;
    proto3 = random.nextInt(4) > 0;
    FileDescriptorProto.Builder proto =
        FileDescriptorProto.newBuilder()
            .setName("r.proto")
            .setPackage("a.b")
            .setSyntax(proto3 ? "proto3" : "proto2");
    text.append("syntax = '")
        .append(proto.getSyntax())
        .append("'; package a.b;\nenum Color { RED = 0; BLUE = -3; }\n");
    proto.addEnumTypeBuilder().setName("Color").addValueBuilder().setName("RED").setNumber(0);
    proto.getEnumTypeBuilder(0).addValueBuilder().setName("BLUE").setNumber(-3);
    for (int i = 0; i < MESSAGES; i++) {
      addMessage(proto.addMessageTypeBuilder().setName("M" + i));
    }
    file = FileDescriptor.buildFrom(proto.build(), new FileDescriptor[0]);
  }

  private <T> T any(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  private String anyType() {
    return any(random.nextBoolean() ? KEYS : OTHERS);
  }

  private void addMessage(DescriptorProto.Builder message) {
    text.append("message ").append(message.getName()).append(" { // }\n oneof choice {\n");
    message.addOneofDeclBuilder().setName("choice");
    for (int number = 1; number <= 3; number++) {
      String type = anyType();
      message.addField(field("f" + number, number, type).setOneofIndex(0));
      text.append("%s f%d = %d;\n".formatted(type, number, number));
    }
    text.append("}\n");
    for (int number = 4; number < 19_000; number += 1 + random.nextInt(number * 3)) {
      String type = anyType();
      FieldDescriptorProto.Builder field = field("f" + number, number, type);
      String declared = declare(message, field, type);
      message.addField(field);
      text.append("%s f%d = %d;\n".formatted(declared, number, number));
    }
    text.append("}\n");
  }

  /** Gives a field a random label, and returns its text before the name. */
  private String declare(
      DescriptorProto.Builder message, FieldDescriptorProto.Builder field, String type) {
    int form = random.nextInt(4);
    if (form == 0) {
      String key = any(KEYS);
      String entry = "F" + field.getNumber() + "Entry";
      message
          .addNestedTypeBuilder()
          .setName(entry)
          .addField(field("key", 1, key))
          .addField(field("value", 2, type))
          .getOptionsBuilder()
          .setMapEntry(true);
      field.setLabel(FieldDescriptorProto.Label.LABEL_REPEATED).clearType().setTypeName(entry);
      return "map<%s, %s>".formatted(key, type);
    } else if (form == 1) {
      field.setLabel(FieldDescriptorProto.Label.LABEL_REPEATED);
      return "repeated " + type;
    } else if (form == 2 && proto3) {
      field.setProto3Optional(true).setOneofIndex(message.getOneofDeclCount());
      message.addOneofDeclBuilder().setName("_" + field.getName());
    }
    return form == 2 || !proto3 ? "optional " + type : type;
  }

  private static FieldDescriptorProto.Builder field(String name, int number, String type) {
    FieldDescriptorProto.Builder field =
        FieldDescriptorProto.newBuilder().setName(name).setNumber(number);
    return Character.isUpperCase(type.charAt(0))
        ? field.setTypeName(".a.b." + type)
        : field.setType(FieldDescriptorProto.Type.valueOf("TYPE_" + type.toUpperCase(Locale.ROOT)));
  }

  DynamicMessage message(Descriptor type, int depth) {
    DynamicMessage.Builder message = DynamicMessage.newBuilder(type);
    for (FieldDescriptor field : type.getFields()) {
      if (random.nextInt(3) == 0
          || (depth == 0 && field.getType() == FieldDescriptor.Type.MESSAGE)) {
        continue;
      } else if (!field.isRepeated()) {
        message.setField(field, value(field, depth));
        continue;
      }
      for (int count = random.nextInt(4); count > 0; count--) {
        message.addRepeatedField(field, value(field, depth));
      }
    }
    return message.build();
  }

  private Object value(FieldDescriptor field, int depth) {
    long bits = any(List.of(0L, 1L, -1L, Long.MIN_VALUE, Long.MAX_VALUE, random.nextLong()));
    return switch (field.getJavaType()) {
      case INT -> (Object) (int) bits;
      case LONG -> (Object) bits;
      case FLOAT -> (Object) Float.intBitsToFloat((int) bits);
      case DOUBLE -> (Object) Double.longBitsToDouble(bits);
      case BOOLEAN -> random.nextBoolean();
      case STRING -> any(List.of("", "a", "Tromsø \"😀\"\n"));
      case BYTE_STRING -> ByteString.copyFromUtf8(Long.toString(bits).substring(1));
      case ENUM -> any(field.getEnumType().getValues());
      case MESSAGE -> message(field.getMessageType(), depth - 1);
    };
  }
}
