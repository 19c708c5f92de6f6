package dev.halite.serdes.protobuf;

import com.google.common.base.CaseFormat;
import com.google.protobuf.ByteString;
import com.google.protobuf.DescriptorProtos.DescriptorProto;
import com.google.protobuf.DescriptorProtos.EnumDescriptorProto;
import com.google.protobuf.DescriptorProtos.FieldDescriptorProto;
import com.google.protobuf.DescriptorProtos.FileDescriptorProto;
import com.google.protobuf.DescriptorProtos.MessageOptions;
import com.google.protobuf.TextFormat;
import com.squareup.wire.Syntax;
import com.squareup.wire.schema.Field.Label;
import com.squareup.wire.schema.Location;
import com.squareup.wire.schema.internal.parser.EnumElement;
import com.squareup.wire.schema.internal.parser.ExtensionsElement;
import com.squareup.wire.schema.internal.parser.FieldElement;
import com.squareup.wire.schema.internal.parser.MessageElement;
import com.squareup.wire.schema.internal.parser.OneOfElement;
import com.squareup.wire.schema.internal.parser.ProtoFileElement;
import com.squareup.wire.schema.internal.parser.ProtoParser;
import com.squareup.wire.schema.internal.parser.TypeElement;
import dev.halite.config.errors.ErrorCode;
import dev.halite.config.errors.HaliteException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import kotlin.ranges.IntRange;
import org.jspecify.annotations.Nullable;

/**
 * Turns {@code .proto} text into a file's descriptor, with type names as they were written.
 * Services, extensions and most options are left out.
 */
final class ProtoText {
  private static final int MOST_DEPTH = 64;

  private static final Set<String> SCALARS =
      Set.of(
          "double",
          "float",
          "int32",
          "int64",
          "uint32",
          "uint64",
          "sint32",
          "sint64",
          "fixed32",
          "fixed64",
          "sfixed32",
          "sfixed64",
          "bool",
          "string",
          "bytes");

  private static final Pattern MAP = Pattern.compile("map<([^,]+), *(.+)>");

  private final boolean proto3;

  private ProtoText(boolean proto3) {
    this.proto3 = proto3;
  }

  /** Throws a {@code RuntimeException} that says what is wrong with the text. */
  static FileDescriptorProto parse(String name, String text) {
    requireShallow(text);
    ProtoFileElement file = ProtoParser.Companion.parse(Location.get(name), text);
    ProtoText converter = new ProtoText(file.getSyntax() == Syntax.PROTO_3);
    FileDescriptorProto.Builder proto =
        FileDescriptorProto.newBuilder()
            .setName(name)
            .setSyntax(converter.proto3 ? "proto3" : "proto2");
    if (file.getPackageName() != null) {
      proto.setPackage(file.getPackageName());
    }
    proto.addAllDependency(file.getImports()).addAllDependency(file.getWeakImports());
    for (String imported : file.getPublicImports()) {
      proto.addPublicDependency(proto.getDependencyCount()).addDependency(imported);
    }
    converter.addTypes(file.getTypes(), proto::addMessageType, proto::addEnumType);
    return proto.build();
  }

  /** The parser recurses at each bracket, so their depth is checked first. */
  private static void requireShallow(String text) {
    int depth = 0;
    for (int at = 0; at < text.length(); at = endOfToken(text, at)) {
      if ("{[<(".indexOf(text.charAt(at)) >= 0 && ++depth > MOST_DEPTH) {
        throw ErrorCode.LIMIT_EXCEEDED.error(
            "Its schema nests deeper than the limit of %d levels. Declare its types side by side.",
            MOST_DEPTH);
      } else if ("}]>)".indexOf(text.charAt(at)) >= 0) {
        depth--;
      }
    }
  }

  /** The position after the comment, the string or the single character that starts here. */
  private static int endOfToken(String text, int start) {
    char first = text.charAt(start);
    if (text.startsWith("//", start) || text.startsWith("/*", start)) {
      String close = text.charAt(start + 1) == '/' ? "\n" : "*/";
      int end = text.indexOf(close, start + 2);
      return end < 0 ? text.length() : end + close.length();
    } else if (first != '"' && first != '\'') {
      return start + 1;
    }
    int at = start + 1;
    while (at < text.length() && text.charAt(at) != first) {
      at += text.charAt(at) == '\\' ? 2 : 1;
    }
    return at + 1;
  }

  private void addTypes(
      List<TypeElement> types,
      Consumer<DescriptorProto> messages,
      Consumer<EnumDescriptorProto> enums) {
    for (TypeElement type : types) {
      if (type instanceof MessageElement message) {
        messages.accept(message(message));
      } else if (type instanceof EnumElement choices) {
        EnumDescriptorProto.Builder proto =
            EnumDescriptorProto.newBuilder().setName(type.getName());
        choices
            .getConstants()
            .forEach(
                constant ->
                    proto
                        .addValueBuilder()
                        .setName(constant.getName())
                        .setNumber(constant.getTag()));
        enums.accept(proto.build());
      }
    }
  }

  /** The types of maps' entries come last, so that the declared messages keep their indexes. */
  private DescriptorProto message(MessageElement message) {
    if (!message.getGroups().isEmpty()
        || message.getOneOfs().stream().anyMatch(oneof -> !oneof.getGroups().isEmpty())) {
      throw groupIn(message.getName());
    }
    DescriptorProto.Builder proto = DescriptorProto.newBuilder().setName(message.getName());
    addTypes(message.getNestedTypes(), proto::addNestedType, proto::addEnumType);
    if (message.getOptions().stream()
        .anyMatch(
            option -> option.getName().equals("map_entry") && "true".equals(option.getValue()))) {
      proto.getOptionsBuilder().setMapEntry(true);
    }
    List<FieldElement> fields = new ArrayList<>(message.getFields());
    Map<String, Integer> oneofs = new HashMap<>();
    for (OneOfElement oneof : message.getOneOfs()) {
      oneof.getFields().forEach(member -> oneofs.put(member.getName(), proto.getOneofDeclCount()));
      fields.addAll(oneof.getFields());
      proto.addOneofDeclBuilder().setName(oneof.getName());
    }
    fields.sort(
        Comparator.comparing(
            FieldElement::getLocation,
            Comparator.comparingInt(Location::getLine).thenComparingInt(Location::getColumn)));
    fields.forEach(field -> addField(proto, field, oneofs.get(field.getName())));
    message.getExtensions().forEach(ranges -> addExtensionRanges(proto, ranges));
    return proto.build();
  }

  static HaliteException groupIn(String message) {
    return ErrorCode.INVALID_VALUE.error(
        "Its schema's message %.100s has a group, and groups are not read. Use a nested message.",
        message);
  }

  private void addField(
      DescriptorProto.Builder message, FieldElement field, @Nullable Integer oneof) {
    Matcher map = MAP.matcher(field.getType());
    boolean isMap = map.matches();
    String type =
        isMap
            ? CaseFormat.LOWER_UNDERSCORE.to(CaseFormat.UPPER_CAMEL, field.getName()) + "Entry"
            : field.getType();
    FieldDescriptorProto.Builder proto = field(field.getName(), field.getTag(), type);
    if (isMap) {
      message.addNestedType(
          DescriptorProto.newBuilder()
              .setName(type)
              .setOptions(MessageOptions.newBuilder().setMapEntry(true))
              .addField(field("key", 1, map.group(1)))
              .addField(field("value", 2, map.group(2))));
    }
    if (isMap || field.getLabel() == Label.REPEATED) {
      proto.setLabel(FieldDescriptorProto.Label.LABEL_REPEATED);
    } else if (oneof != null) {
      proto.setOneofIndex(oneof);
    } else if (field.getLabel() == Label.REQUIRED) {
      proto.setLabel(FieldDescriptorProto.Label.LABEL_REQUIRED);
    } else if (proto3 && field.getLabel() == Label.OPTIONAL) {
      proto.setProto3Optional(true).setOneofIndex(message.getOneofDeclCount());
      message.addOneofDeclBuilder().setName("_" + field.getName());
    }
    String fallback = field.getDefaultValue();
    if (fallback != null) {
      proto.setDefaultValue(
          type.equals("bytes")
              ? TextFormat.escapeBytes(ByteString.copyFrom(fallback, StandardCharsets.ISO_8859_1))
              : fallback);
    }
    FieldMeta.copy(field.getOptions(), proto);
    message.addField(proto);
  }

  private static FieldDescriptorProto.Builder field(String name, int number, String type) {
    FieldDescriptorProto.Builder field =
        FieldDescriptorProto.newBuilder()
            .setName(name)
            .setNumber(number)
            .setLabel(FieldDescriptorProto.Label.LABEL_OPTIONAL);
    return SCALARS.contains(type)
        ? field.setType(FieldDescriptorProto.Type.valueOf("TYPE_" + type.toUpperCase(Locale.ROOT)))
        : field.setTypeName(type);
  }

  private static void addExtensionRanges(
      DescriptorProto.Builder message, ExtensionsElement ranges) {
    for (Object range : ranges.getValues()) {
      if (range instanceof IntRange numbers) {
        message
            .addExtensionRangeBuilder()
            .setStart(numbers.getFirst())
            .setEnd(numbers.getLast() + 1);
      } else if (range instanceof Integer number) {
        message.addExtensionRangeBuilder().setStart(number).setEnd(number + 1);
      }
    }
  }
}
