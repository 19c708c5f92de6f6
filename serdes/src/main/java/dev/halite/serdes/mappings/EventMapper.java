package dev.halite.serdes.mappings;

import dev.halite.config.catalog.Table;
import dev.halite.config.errors.ErrorCode;
import dev.halite.config.errors.HaliteException;
import dev.halite.config.events.EventPath;
import dev.halite.config.events.EventValueReader;
import dev.halite.config.events.ObjectFields;
import dev.halite.config.events.UnchangedValue;
import dev.halite.config.limits.Budget;
import dev.halite.config.sources.SourceOptions;
import dev.halite.config.values.Type;
import dev.halite.plan.expressions.ValueReader;
import dev.halite.plan.mappings.Mapping;
import dev.halite.plan.mappings.Mapping.NamedValue;
import dev.halite.serdes.mappings.CurrentEvent.UnchangedValueException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Applies a source's mapping to the rows of its events. The result is again a row of fields, which
 * fill columns as any event's do. For one thread.
 */
public final class EventMapper {
  private final Table table;
  private final Mapping mapping;
  private final boolean isIdentity;
  private final Budget budget = Budget.ofRecord();
  private final CurrentEvent event = new CurrentEvent(budget);
  private final ValueReader filter;
  private final TombstoneFilter tombstoneFilter;
  private final List<CompiledOutput> outputs = new ArrayList<>();
  private final Set<String> outputNames = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);

  /** For each field that an output copies, the output's name. A key column is preferred. */
  private final Map<String, String> copies = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

  /**
   * An output that is ready to run.
   *
   * @param fields the event's fields that it reads
   * @param copied the field that it copies unchanged, if any
   * @param keyPosition the place of its column in the primary key, or -1
   */
  private record CompiledOutput(
      String name,
      ValueReader reader,
      List<String> fields,
      @Nullable String copied,
      int keyPosition) {}

  public EventMapper(Table table, SourceOptions options) {
    this.table = table;
    mapping = MappingCodec.decode(options.mapping());
    isIdentity = mapping.isIdentity();
    EventExpressions expressions =
        new EventExpressions(mapping, options.epochUnits(), event, budget);
    filter = expressions.compile(mapping.filter());
    tombstoneFilter = new TombstoneFilter(mapping, expressions, event);
    for (NamedValue output : mapping.outputs()) {
      String copied = mapping.fieldCopiedBy(output);
      int keyPosition =
          table
              .findColumnOfField(output.name())
              .map(column -> table.key().positionOf(column.field()))
              .orElse(-1);
      outputs.add(
          new CompiledOutput(
              output.name(),
              expressions.compile(output.value()),
              mapping.fieldsIn(output.value()),
              copied,
              keyPosition));
      outputNames.add(output.name());
      if (copied != null && (keyPosition >= 0 || !copies.containsKey(copied))) {
        copies.put(copied, output.name());
      }
    }
  }

  public boolean isIdentity() {
    return isIdentity;
  }

  /** Whether a field of this name is read as data, by an expression or for a column. */
  public boolean readsField(String name) {
    return mapping.inputs().stream().anyMatch(input -> EventPath.startsAt(input.field(), name))
        || (mapping.keepsFields()
            && !outputNames.contains(name)
            && (table.findColumn(name).isPresent() || table.findFamily(name).isPresent()));
  }

  /** Whether an output fills a key column, so that a record's key must pass {@link #keyOf}. */
  public boolean mapsKey() {
    return outputs.stream()
        .anyMatch(
            output ->
                output.keyPosition() >= 0 && !output.name().equalsIgnoreCase(output.copied()));
  }

  /** Begins a record, whose rows share one budget. */
  public void start(RecordParts record) {
    budget.renew(Budget.RECORD_STEPS);
    event.moveTo(record);
  }

  /**
   * The mapped row, or null if the filter drops it. An output is absent if all of its fields are,
   * and is Debezium's placeholder if it needs an unchanged value. Throws if an expression fails.
   *
   * @param value what {@code _value} reads: the object that holds the row, or the row itself
   */
  public @Nullable ObjectFields apply(
      ObjectFields row, ObjectFields value, EventValueReader reader) {
    if (isIdentity) {
      return row;
    }
    budget.releaseTo(0);
    event.moveTo(row, value, reader);
    if (!passesFilter()) {
      return null;
    }
    ObjectFields mapped = new ObjectFields(outputs.size(), Map.of());
    Map<String, Type> types = Map.of();
    for (int i = 0; mapping.keepsFields() && i < row.size(); i++) {
      if (!outputNames.contains(row.name(i))) {
        mapped.add(row.name(i), row.value(i));
        types = plus(types, row.name(i), row.declaredType(row.name(i)));
      }
    }
    for (CompiledOutput output : outputs) {
      Object node = evaluate(output);
      if (node != null
          || output.fields().isEmpty()
          || output.fields().stream().anyMatch(event::has)) {
        mapped.add(output.name(), node);
        types =
            plus(
                types,
                output.name(),
                output.copied() == null ? null : row.declaredType(output.copied()));
      }
    }
    mapped.declare(types);
    return mapped;
  }

  /**
   * A record's key, or an old row, with its fields named after the columns that copy them. Nothing
   * is computed, and the fields keep their positions. A field gets an empty name if its own is that
   * of an output which does not copy it.
   */
  public Object renamed(Object tree) {
    if (outputs.isEmpty()) {
      return tree;
    } else if (tree instanceof ObjectFields struct) {
      return renamed(struct);
    }
    return outputs.stream().anyMatch(output -> output.keyPosition() == 0 && output.copied() == null)
        ? new ObjectFields()
        : tree;
  }

  /** As {@link #renamed(Object)}, for a key or a row that has fields. */
  public ObjectFields renamed(ObjectFields struct) {
    if (outputs.isEmpty()) {
      return struct;
    }
    ObjectFields renamed = new ObjectFields(struct.size(), Map.of());
    for (int i = 0; i < struct.size(); i++) {
      String name = struct.name(i);
      renamed.add(
          copies.getOrDefault(name, outputNames.contains(name) ? "" : name), struct.value(i));
    }
    return renamed;
  }

  /**
   * The key columns, computed from a record's key or an old row alone. A key that is a single value
   * stands for the one field that the first key column is made from.
   */
  public ObjectFields keyOf(Object tree, EventValueReader reader) {
    ObjectFields fields = tree instanceof ObjectFields struct ? struct : asFirstKeyField(tree);
    budget.releaseTo(0);
    event.moveTo(fields, null, reader);
    ObjectFields key = new ObjectFields();
    ObjectFields others = renamed(fields);
    for (int i = 0; i < others.size(); i++) {
      key.add(others.name(i), others.value(i));
    }
    for (CompiledOutput output : outputs) {
      if (output.keyPosition() >= 0 && key.positionOf(output.name()) < 0) {
        key.add(output.name(), evaluate(output));
      }
    }
    return key;
  }

  /** Whether the filter leaves out every record that has the current one's key. */
  public boolean excludesKey(EventValueReader reader) {
    budget.releaseTo(0);
    return tombstoneFilter.excludesKey(reader);
  }

  private ObjectFields asFirstKeyField(Object value) {
    List<String> names =
        outputs.stream()
            .filter(output -> output.keyPosition() == 0)
            .findFirst()
            .map(CompiledOutput::fields)
            .orElseGet(() -> List.of(table.nameOf(table.key().fields().get(0))));
    ObjectFields fields = new ObjectFields();
    if (names.size() == 1) {
      fields.add(names.get(0), value);
    }
    return fields;
  }

  private boolean passesFilter() {
    try {
      return filter.read() instanceof Boolean passes && passes;
    } catch (UnchangedValueException unchanged) {
      throw lackOfValue("The mapping's WHERE");
    } catch (HaliteException failure) {
      throw failure.code() == ErrorCode.UNAVAILABLE
          ? failure
          : failure.about("The mapping's WHERE");
    }
  }

  private @Nullable Object evaluate(CompiledOutput output) {
    try {
      return output.reader().read();
    } catch (UnchangedValueException unchanged) {
      if (output.keyPosition() >= 0) {
        throw lackOfValue("Key column " + output.name());
      }
      return UnchangedValue.TEXT;
    } catch (HaliteException failure) {
      throw failure.code() == ErrorCode.UNAVAILABLE
          ? failure
          : failure.about("The mapping of " + output.name());
    }
  }

  private static HaliteException lackOfValue(String subject) {
    return ErrorCode.INVALID_VALUE.error(
        "%s needs a large value that the event leaves out as unchanged. Set REPLICA IDENTITY FULL"
            + " on the database's table. Then skip the record, and have Debezium take an"
            + " incremental snapshot.",
        subject);
  }

  private static Map<String, Type> plus(Map<String, Type> types, String name, @Nullable Type type) {
    if (type == null) {
      return types;
    }
    Map<String, Type> more = types.isEmpty() ? new HashMap<>() : types;
    more.put(name, type);
    return more;
  }
}
