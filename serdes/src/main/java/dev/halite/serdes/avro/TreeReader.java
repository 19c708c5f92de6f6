package dev.halite.serdes.avro;

import dev.halite.config.errors.ErrorCode;
import dev.halite.config.errors.HaliteException;
import dev.halite.config.events.LogicalType;
import dev.halite.config.events.ObjectFields;
import dev.halite.config.values.Binary;
import dev.halite.config.values.Type;
import dev.halite.serdes.events.TreeBudget;
import java.io.EOFException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** A schema, compiled into a reader of trees. A union reads as its branch. Thread-safe. */
final class TreeReader {

  private interface Step {
    @Nullable Object read(AvroInput in) throws IOException;
  }

  /** Lets a recursive schema use a record's step while it is being compiled. */
  private final IdentityHashMap<Schema, Step> records = new IdentityHashMap<>();

  private final Step root;

  TreeReader(Schema schema) {
    root = compile(schema);
  }

  /** The one value from the offset to the end, or a {@code HaliteException}. */
  @Nullable Object read(byte[] bytes, int offset) {
    try {
      AvroInput in = new AvroInput(bytes, offset);
      Object tree = root.read(in);
      if (in.remaining() > 0) {
        throw mismatch(in.remaining() + " bytes follow its end");
      }
      return tree;
    } catch (HaliteException explained) {
      throw explained;
    } catch (EOFException cutOff) {
      throw mismatch("it is cut off");
    } catch (IOException | RuntimeException malformed) {
      throw mismatch(String.valueOf(malformed.getMessage()));
    }
  }

  private static HaliteException mismatch(String cause) {
    return ErrorCode.INVALID_VALUE.error("It does not match its Avro schema: %s.", cause);
  }

  private Step compile(Schema schema) {
    Step plain = compilePlain(schema);
    LogicalType logical = AvroTypes.logicalType(schema);
    if (logical.conversion() == null) {
      return plain;
    }
    long bytes =
        TreeBudget.logicalValueBytes(
            schema.getObjectProp("scale") instanceof Integer scale ? scale : 0);
    return in -> {
      in.claim(bytes);
      return logical.convert(plain.read(in));
    };
  }

  private Step compilePlain(Schema schema) {
    return switch (schema.getType()) {
      case NULL -> in -> null;
      case BOOLEAN -> in -> in.decoder().readBoolean();
      case INT -> in -> (long) in.decoder().readInt();
      case LONG -> in -> in.decoder().readLong();
      case FLOAT -> in -> in.decoder().readFloat();
      case DOUBLE -> in -> in.decoder().readDouble();
      case STRING -> AvroInput::readText;
      case BYTES -> in -> new Binary(in.readFixed(in.decoder().readLong()));
      case FIXED -> in -> new Binary(in.readFixed(schema.getFixedSize()));
      case ENUM -> symbol(schema.getEnumSymbols());
      case UNION -> union(schema.getTypes().stream().map(this::compile).toArray(Step[]::new));
      case ARRAY -> array(compile(schema.getElementType()));
      case MAP -> map(compile(schema.getValueType()));
      case RECORD -> record(schema);
    };
  }

  private static Step symbol(List<String> symbols) {
    long[] bytes = symbols.stream().mapToLong(TreeBudget::printedBytes).toArray();
    return in -> {
      int position = in.decoder().readEnum();
      in.claim(bytes[position]);
      return symbols.get(position);
    };
  }

  private static Step union(Step[] branches) {
    return in -> branches[in.decoder().readIndex()].read(in);
  }

  private static Step array(Step item) {
    return in -> {
      in.descend();
      List<@Nullable Object> items = new ArrayList<>();
      for (long count = in.decoder().readArrayStart();
          in.spend(count) > 0;
          count = in.decoder().arrayNext()) {
        for (long i = 0; i < count; i++) {
          items.add(item.read(in));
        }
      }
      in.ascend();
      return items;
    };
  }

  private static Step map(Step value) {
    return in -> {
      in.descend();
      ObjectFields entries = new ObjectFields(0, Map.of());
      for (long count = in.decoder().readMapStart();
          in.spend(count) > 0;
          count = in.decoder().mapNext()) {
        for (long i = 0; i < count; i++) {
          entries.add(in.readText(), value.read(in));
        }
      }
      in.ascend();
      return entries;
    };
  }

  private Step record(Schema schema) {
    Step known = records.get(schema);
    if (known != null) {
      return known;
    }
    Map<String, Type> types = AvroTypes.columnsOf(schema);
    String[] names = types.keySet().toArray(String[]::new);
    long namesBytes = types.keySet().stream().mapToLong(TreeBudget::printedBytes).sum();
    Step[] fields = new Step[names.length];
    Step record =
        in -> {
          in.descend();
          in.spend(names.length);
          in.claim(namesBytes);
          ObjectFields struct = new ObjectFields(names.length, types);
          for (int i = 0; i < names.length; i++) {
            struct.add(names[i], fields[i].read(in));
          }
          in.ascend();
          return struct;
        };
    records.put(schema, record);
    schema.getFields().forEach(field -> fields[field.pos()] = compile(field.schema()));
    return record;
  }
}
