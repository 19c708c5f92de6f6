package dev.halite.serdes.protobuf;

import com.google.common.base.CharMatcher;
import com.google.protobuf.DescriptorProtos.DescriptorProto;
import com.google.protobuf.DescriptorProtos.EnumDescriptorProto;
import com.google.protobuf.DescriptorProtos.FileDescriptorProto;
import com.google.protobuf.Descriptors.DescriptorValidationException;
import com.google.protobuf.Descriptors.FileDescriptor;
import com.google.protobuf.InvalidProtocolBufferException;
import dev.halite.config.errors.ErrorCode;
import dev.halite.config.errors.HaliteException;
import dev.halite.serdes.registry.SchemaBundle;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Parses a schema and its imports, each of which is text or base64, and resolves their type names.
 */
final class ProtoLinker {
  /** The name that Confluent's registry gives a file that was registered as text. */
  private static final String ROOT = "default";

  /** Every member's descriptor repeats its type's full name. */
  private static final int LONGEST_TYPE_NAME = 512;

  private static final CharMatcher BASE64 =
      CharMatcher.inRange('A', 'Z')
          .or(CharMatcher.inRange('a', 'z'))
          .or(CharMatcher.inRange('0', '9'))
          .or(CharMatcher.anyOf("+/=\r\n"));

  private final Map<String, String> texts;
  private final Map<String, FileDescriptor> linked = new HashMap<>();
  private final Set<String> started = new HashSet<>();

  private ProtoLinker(Map<String, String> texts) {
    this.texts = texts;
  }

  /** Throws INVALID_VALUE or LIMIT_EXCEEDED. */
  static FileDescriptor link(SchemaBundle bundle) {
    try {
      return new ProtoLinker(bundle.referenced()).link(ROOT, bundle.root().text());
    } catch (HaliteException explained) {
      throw explained;
    } catch (InvalidProtocolBufferException | RuntimeException malformed) {
      // The parser and the linker report a bad schema through several unrelated classes.
      throw invalid(malformed.getMessage(), "");
    }
  }

  /** Text that declares anything has a brace or a semicolon, which base64 lacks. */
  static boolean isBase64(String text) {
    return BASE64.matchesAllOf(text);
  }

  private static HaliteException invalid(@Nullable String cause, String remedy) {
    return ErrorCode.INVALID_VALUE.error(
        "Its schema is not valid Protobuf: %.300s%.300s", cause, remedy);
  }

  /** An import that is not to be had is left out, since many only declare options. */
  private FileDescriptor link(String name, String text) throws InvalidProtocolBufferException {
    FileDescriptorProto parsed =
        isBase64(text)
            ? FileDescriptorProto.parseFrom(Base64.getMimeDecoder().decode(text))
            : ProtoText.parse(name, text);
    FileDescriptorProto.Builder file =
        parsed.toBuilder()
            .setName(name)
            .clearDependency()
            .clearPublicDependency()
            .clearWeakDependency()
            .clearService()
            .clearExtension()
            .clearSourceCodeInfo();
    prepare(file.getPackage().length(), file.getMessageTypeBuilderList(), file.getEnumTypeList());
    Set<Integer> publicImports = new HashSet<>(parsed.getPublicDependencyList());
    Set<String> missing = new LinkedHashSet<>();
    List<FileDescriptor> imports = new ArrayList<>();
    for (int i = 0; i < parsed.getDependencyCount(); i++) {
      FileDescriptor imported = imported(parsed.getDependency(i));
      if (imported == null) {
        missing.add(parsed.getDependency(i));
        continue;
      } else if (publicImports.contains(i)) {
        file.addPublicDependency(imports.size());
      }
      file.addDependency(imported.getName());
      imports.add(imported);
    }
    try {
      return FileDescriptor.buildFrom(file.build(), imports.toArray(FileDescriptor[]::new));
    } catch (DescriptorValidationException problem) {
      throw invalid(
          problem.getMessage(),
          missing.isEmpty()
              ? ""
              : " Register it with references for its imports " + String.join(", ", missing) + ".");
    }
  }

  private @Nullable FileDescriptor imported(String name) throws InvalidProtocolBufferException {
    FileDescriptor file = linked.getOrDefault(name, StandardImports.linked(name));
    String text = texts.getOrDefault(name, StandardImports.text(name));
    if (file != null || text == null) {
      return file;
    } else if (!started.add(name)) {
      throw invalid(name + " imports itself.", "");
    }
    file = link(name, text);
    linked.put(name, file);
    return file;
  }

  /** Checks the lengths of names, and removes the extensions that messages declare. */
  private static void prepare(
      int scopeLength, List<DescriptorProto.Builder> messages, List<EnumDescriptorProto> enums) {
    if (scopeLength + enums.stream().mapToInt(each -> each.getName().length()).max().orElse(0)
        > LONGEST_TYPE_NAME) {
      throw ErrorCode.LIMIT_EXCEEDED.error(
          "Its schema has a type whose full name is longer than the limit of %d characters. Shorten"
              + " it.",
          LONGEST_TYPE_NAME);
    }
    for (DescriptorProto.Builder message : messages) {
      message.clearExtension();
      prepare(
          scopeLength + 1 + message.getName().length(),
          message.getNestedTypeBuilderList(),
          message.getEnumTypeList());
    }
  }
}
