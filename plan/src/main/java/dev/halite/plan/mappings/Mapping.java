package dev.halite.plan.mappings;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.halite.config.values.Type;
import dev.halite.plan.expressions.Expression;
import dev.halite.plan.expressions.Expressions;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The bound {@code AS SELECT} of a source. Its expressions read the event through slots.
 *
 * @param inputs what each slot reads
 * @param keepsFields whether the select list has {@code *}, which keeps the event's fields that no
 *     output replaces
 */
public record Mapping(
    @JsonProperty("inputs") List<EventInput> inputs,
    @JsonProperty("keepsFields") boolean keepsFields,
    @JsonProperty("outputs") List<NamedValue> outputs,
    @JsonProperty("filter") Expression filter) {
  /** The mapping of a source that has none: {@code SELECT *}. */
  public static final Mapping IDENTITY = new Mapping(List.of(), true, List.of(), Expression.TRUE);

  /** An item of the select list. Its name is matched with a column as an event's field is. */
  public record NamedValue(
      @JsonProperty("name") String name, @JsonProperty("value") Expression value) {}

  /**
   * A part of a record.
   *
   * @param field the name of a FIELD, or its path with dots; otherwise empty
   */
  public record EventInput(
      @JsonProperty("part") RecordPart part, @JsonProperty("field") String field) {}

  /** The parts of a record. In SQL each but FIELD is its name after an underscore. */
  public enum RecordPart {
    /** A field of the event's row. */
    @JsonProperty("FIELD")
    FIELD,
    @JsonProperty("VALUE")
    VALUE,
    @JsonProperty("KEY")
    KEY,
    @JsonProperty("HEADERS")
    HEADERS,
    @JsonProperty("PARTITION")
    PARTITION,
    @JsonProperty("OFFSET")
    OFFSET,
    @JsonProperty("TIMESTAMP")
    TIMESTAMP;

    /** An event's values have no types before they are read, so they count as JSON. */
    public Type type() {
      return switch (this) {
        case FIELD, VALUE, KEY, HEADERS -> Type.JSON;
        case PARTITION -> Type.INT;
        case OFFSET -> Type.BIGINT;
        case TIMESTAMP -> Type.TIMESTAMP;
      };
    }
  }

  public boolean isIdentity() {
    return keepsFields && outputs.isEmpty() && filter.equals(Expression.TRUE);
  }

  /** The names of the event's fields that an expression reads. */
  public List<String> fieldsIn(Expression expression) {
    return Expressions.inputs(expression).stream()
        .map(slot -> inputs.get(((Expression.Slot) slot).position()))
        .filter(input -> input.part() == RecordPart.FIELD)
        .map(EventInput::field)
        .toList();
  }

  /** The field that an output copies unchanged, or null if the output is computed. */
  public @Nullable String fieldCopiedBy(NamedValue output) {
    return output.value() instanceof Expression.Slot slot
            && inputs.get(slot.position()).part() == RecordPart.FIELD
        ? inputs.get(slot.position()).field()
        : null;
  }
}
