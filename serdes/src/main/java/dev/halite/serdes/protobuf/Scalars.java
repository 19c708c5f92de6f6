package dev.halite.serdes.protobuf;

import com.google.protobuf.ByteString;
import com.google.protobuf.CodedInputStream;
import com.google.protobuf.Descriptors.EnumDescriptor;
import com.google.protobuf.Descriptors.EnumValueDescriptor;
import com.google.protobuf.Descriptors.FieldDescriptor;
import dev.halite.config.values.Binary;
import dev.halite.config.values.Type;
import java.io.IOException;
import java.math.BigDecimal;

/** Protobuf's types other than messages, as columns and as the nodes of trees. */
final class Scalars {
  static final Type UNSIGNED_LONG = Type.decimal(20, 0);

  private Scalars() {}

  static Type columnOf(FieldDescriptor field) {
    return switch (field.getType()) {
      case BOOL -> Type.BOOLEAN;
      case INT32, SINT32, SFIXED32 -> Type.INT;
      case UINT32, FIXED32, INT64, SINT64, SFIXED64 -> Type.BIGINT;
      case UINT64, FIXED64 -> UNSIGNED_LONG;
      case FLOAT -> Type.FLOAT;
      case DOUBLE -> Type.DOUBLE;
      case STRING, ENUM -> Type.VARCHAR;
      case BYTES -> Type.VARBINARY;
      case MESSAGE, GROUP -> throw new IllegalArgumentException(field.getFullName());
    };
  }

  static Object read(FieldDescriptor.Type type, CodedInputStream in) throws IOException {
    return switch (type) {
      case BOOL -> in.readBool();
      case INT32 -> (long) in.readInt32();
      case SINT32 -> (long) in.readSInt32();
      case SFIXED32 -> (long) in.readSFixed32();
      case UINT32 -> Integer.toUnsignedLong(in.readUInt32());
      case FIXED32 -> Integer.toUnsignedLong(in.readFixed32());
      case INT64 -> in.readInt64();
      case SINT64 -> in.readSInt64();
      case SFIXED64 -> in.readSFixed64();
      case UINT64 -> unsigned(in.readUInt64());
      case FIXED64 -> unsigned(in.readFixed64());
      case FLOAT -> in.readFloat();
      case DOUBLE -> in.readDouble();
      case STRING -> in.readStringRequireUtf8();
      case BYTES -> new Binary(in.readByteArray());
      case ENUM, MESSAGE, GROUP -> throw new IllegalArgumentException(type.name());
    };
  }

  /** The name of an enum's value. A number that the schema does not list is kept, as text. */
  static String nameOf(EnumDescriptor type, int number) {
    EnumValueDescriptor value = type.findValueByNumber(number);
    return value == null ? Integer.toString(number) : value.getName();
  }

  /** The default that the field declares, or else the zero of its type. */
  static Object defaultOf(FieldDescriptor field) {
    Object value = field.getDefaultValue();
    return switch (field.getType()) {
      case INT32, SINT32, SFIXED32 -> ((Integer) value).longValue();
      case UINT32, FIXED32 -> Integer.toUnsignedLong((Integer) value);
      case UINT64, FIXED64 -> unsigned((Long) value);
      case BYTES -> new Binary(((ByteString) value).toByteArray());
      case ENUM -> ((EnumValueDescriptor) value).getName();
      default -> value;
    };
  }

  private static Object unsigned(long bits) {
    return bits >= 0 ? (Object) bits : new BigDecimal(Long.toUnsignedString(bits));
  }
}
