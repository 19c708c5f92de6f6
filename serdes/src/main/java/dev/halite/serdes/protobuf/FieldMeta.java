package dev.halite.serdes.protobuf;

import com.google.protobuf.ByteString;
import com.google.protobuf.DescriptorProtos.FieldDescriptorProto;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.UnknownFieldSet;
import com.squareup.wire.schema.internal.parser.OptionElement;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The {@code params} of the option {@code (confluent.field_meta)}, which give a decimal its
 * precision and scale. A descriptor holds the option as an unknown field.
 */
final class FieldMeta {
  private static final int EXTENSION = 1088;
  private static final int PARAMS = 2;
  private static final int KEY = 1;
  private static final int VALUE = 2;

  private FieldMeta() {}

  /** The parameters of a field, by key. */
  static Map<String, String> of(FieldDescriptor field) {
    Map<String, String> params = new HashMap<>();
    try {
      for (ByteString meta : valuesOf(field.toProto().getOptions().getUnknownFields(), EXTENSION)) {
        for (ByteString param : valuesOf(UnknownFieldSet.parseFrom(meta), PARAMS)) {
          UnknownFieldSet entry = UnknownFieldSet.parseFrom(param);
          params.put(textOf(entry, KEY), textOf(entry, VALUE));
        }
      }
    } catch (InvalidProtocolBufferException anotherOption) {
      params.clear();
    }
    return params;
  }

  private static List<ByteString> valuesOf(UnknownFieldSet message, int number) {
    return message.getField(number).getLengthDelimitedList();
  }

  private static String textOf(UnknownFieldSet message, int number) {
    List<ByteString> values = valuesOf(message, number);
    return values.isEmpty() ? "" : values.get(values.size() - 1).toStringUtf8();
  }

  /** Copies the parameters from the options of parsed text to the field's descriptor. */
  static void copy(List<OptionElement> options, FieldDescriptorProto.Builder field) {
    UnknownFieldSet.Builder meta = UnknownFieldSet.newBuilder();
    for (OptionElement option : options) {
      if (option.getName().endsWith("confluent.field_meta")) {
        addParams(option.getValue(), meta);
      }
    }
    if (meta.hasField(PARAMS)) {
      field
          .getOptionsBuilder()
          .setUnknownFields(
              UnknownFieldSet.newBuilder()
                  .mergeLengthDelimitedField(EXTENSION, meta.build().toByteString())
                  .build());
    }
  }

  /** Text may give the parameters as a list, one by one, or as {@code (...).params = {...}}. */
  private static void addParams(@Nullable Object node, UnknownFieldSet.Builder meta) {
    if (node instanceof OptionElement option && option.getName().equals("params")) {
      addParams(option.getValue(), meta);
    } else if (node instanceof List<?> items) {
      items.forEach(item -> addParams(item, meta));
    } else if (node instanceof Map<?, ?> members) {
      addParams(members.get("params"), meta);
      if (members.get("key") instanceof String key
          && members.get("value") instanceof String value) {
        meta.mergeLengthDelimitedField(
            PARAMS,
            UnknownFieldSet.newBuilder()
                .mergeLengthDelimitedField(KEY, ByteString.copyFromUtf8(key))
                .mergeLengthDelimitedField(VALUE, ByteString.copyFromUtf8(value))
                .build()
                .toByteString());
      }
    }
  }
}
