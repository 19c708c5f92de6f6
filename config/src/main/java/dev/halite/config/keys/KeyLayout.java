package dev.halite.config.keys;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.halite.config.columns.Field;
import dev.halite.config.values.ValueHash;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The order of a primary key or a sorted index: an optional hash, then the parts. A key itself is
 * the list of its parts' values, without the hash.
 */
public record KeyLayout(
    @JsonProperty("hash") @Nullable Hash hash, @JsonProperty("parts") List<Part> parts) {
  /** A column of the key. */
  public record Part(
      @JsonProperty("field") Field field, @JsonProperty("descending") boolean descending) {}

  /** A prefix of 8, 32 or 64 bits, computed from some of the key's parts. */
  public record Hash(@JsonProperty("bits") int bits, @JsonProperty("fields") List<Field> fields) {
    /** The signed prefix for the values of {@link #fields}. Keys are stored in its order. */
    public long of(List<? extends @Nullable Object> values) {
      return ValueHash.prefix(bits, values);
    }
  }

  public List<Field> fields() {
    List<Field> fields = new ArrayList<>(parts.size());
    for (Part part : parts) {
      fields.add(part.field());
    }
    return fields;
  }

  /** The fields that pick the partition: the hashed ones, or else all. */
  public List<Field> partitionFields() {
    return hash == null ? fields() : hash.fields();
  }

  /** The position of a field among the parts, or -1. */
  public int positionOf(Field field) {
    for (int position = 0; position < parts.size(); position++) {
      if (parts.get(position).field().equals(field)) {
        return position;
      }
    }
    return -1;
  }
}
