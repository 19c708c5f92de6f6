package dev.halite.serdes.events;

import dev.halite.config.sources.TopicTraits;
import dev.halite.serdes.mappings.EventMapper;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads a plain record's key in terms of the table's columns, through the source's mapping if that
 * fills a key column.
 */
final class MappedKeys {
  private final RecordKeys keys;
  private final EventMapper mapping;
  private final boolean mapsKey;
  private final TopicTraits traits;

  MappedKeys(RecordKeys keys, EventMapper mapping, TopicTraits traits) {
    this.keys = keys;
    this.mapping = mapping;
    this.mapsKey = mapping.mapsKey();
    this.traits = traits;
  }

  /** As {@link RecordKeys#read}. */
  @Nullable Object read(Event event) {
    if (!mapsKey) {
      return keys.read(event);
    }
    Object tree = keys.readAsWritten(event, false);
    return tree == null ? null : mapping.keyOf(tree, TreeValues.EVENTS);
  }

  /** As {@link RecordKeys#doubtfulLiteralOf}. */
  @Nullable String doubtfulLiteralOf(Event event) {
    return mapsKey ? null : keys.doubtfulLiteralOf(event);
  }

  /** As {@link RecordKeys#formOf}. A computed key says nothing about the form of the record's. */
  TopicTraits.KeyForm formOf(Event event, List<Object> rowKey) {
    return mapsKey ? traits.keyForm() : keys.formOf(event, rowKey);
  }
}
