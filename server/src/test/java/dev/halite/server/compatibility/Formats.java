package dev.halite.server.compatibility;

import static dev.halite.server.testing.ProductClasses.HALITE;

import com.tngtech.archunit.core.domain.JavaField;
import dev.halite.serdes.bytes.Format;
import dev.halite.serdes.records.RecordCodec;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.stream.Stream;

/** Finds the formats that the product's classes declare. */
final class Formats {

  private Formats() {}

  /** The constants of a type. */
  static Stream<JavaField> constants(Class<?> type) {
    return HALITE.stream()
        .flatMap(owner -> owner.getFields().stream())
        .filter(field -> field.getRawType().isEquivalentTo(type))
        .filter(field -> Modifier.isStatic(field.reflect().getModifiers()))
        .filter(field -> !field.getOwner().isEquivalentTo(RecordCodec.class));
  }

  static Object valueOf(JavaField field) {
    try {
      Field constant = field.reflect();
      constant.setAccessible(true);
      return constant.get(null);
    } catch (IllegalAccessException e) {
      throw new LinkageError(e.getMessage(), e);
    }
  }

  static Format formatOf(JavaField field) {
    return valueOf(field) instanceof RecordCodec<?> codec
        ? codec.format()
        : (Format) valueOf(field);
  }
}
