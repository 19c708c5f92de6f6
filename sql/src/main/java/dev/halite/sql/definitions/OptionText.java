package dev.halite.sql.definitions;

import dev.halite.config.catalog.FollowedTopics;
import dev.halite.config.catalog.Table;
import dev.halite.config.catalog.TableOptions;
import dev.halite.config.columns.Family;
import dev.halite.config.indexes.Index;
import dev.halite.config.indexes.IndexLayout;
import dev.halite.config.indexes.TimePartitioning;
import dev.halite.config.sources.SourceOptions;
import dev.halite.config.values.Durations;
import dev.halite.config.values.Type;
import dev.halite.config.values.ValueText;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The options of a definition as {@code name = value}, leaving out those at their defaults. */
final class OptionText {
  private final List<String> options = new ArrayList<>();

  private OptionText() {}

  static List<String> of(Table table) {
    TableOptions given = table.options();
    TableOptions usual = TableOptions.DEFAULT;
    OptionText text = new OptionText();
    text.duration(TableOptionsReader.TTL, given.ttlMillis());
    if (given.ttlColumn() != null) {
      text.quoted(TableOptionsReader.TTL, given.ttlMillis() == null ? "none" : null);
      text.quoted(TableOptionsReader.TTL_COLUMN, table.nameOf(given.ttlColumn()));
    }
    if (given.versions() != usual.versions()) {
      text.plain(TableOptionsReader.VERSIONS, given.versions());
    }
    if (given.versionColumn() != null) {
      text.quoted(TableOptionsReader.VERSION_COLUMN, table.nameOf(given.versionColumn()));
    }
    if (given.tombstoneTtlMillis() != usual.tombstoneTtlMillis()) {
      text.duration(TableOptionsReader.TOMBSTONE_TTL, given.tombstoneTtlMillis());
    }
    if (given.changeTopic() != null) {
      text.quoted(TableOptionsReader.CHANGE_TOPIC, given.changeTopic());
      text.choice(TableOptionsReader.CHANGE_FORMAT, given.changeFormat(), usual.changeFormat());
    }
    text.choice(PoolChoice.OPTION, PoolChoice.of(given.ownPool()), PoolChoice.SHARED);
    return text.options;
  }

  static List<String> of(FollowedTopics followed) {
    OptionText text = new OptionText();
    text.quoted(DatabaseStatements.KAFKA_TOPIC_PREFIX, followed.prefix());
    new TreeMap<>(followed.options()).forEach(text::quoted);
    return text.options;
  }

  static List<String> of(Family family) {
    OptionText text = new OptionText();
    text.plain(FieldDefinitions.TYPE, family.type());
    text.plain(FieldDefinitions.VERSIONS, family.versions());
    text.duration(FieldDefinitions.TTL, family.ttlMillis());
    return text.options;
  }

  static List<String> of(Table table, SourceOptions given) {
    SourceOptions usual = SourceOptionsReader.defaults(given.topic(), given.valueFormat());
    OptionText text = new OptionText();
    text.quoted(SourceOptionsReader.KAFKA_TOPIC, given.topic());
    text.choice(SourceOptionsReader.VALUE_FORMAT, given.valueFormat(), SourceOptions.Format.JSON);
    text.choice(SourceOptionsReader.KEY_FORMAT, given.keyFormat(), usual.keyFormat());
    text.quoted(SourceOptionsReader.VALUE_PATH, given.valuePath());
    text.choice(SourceOptionsReader.ENVELOPE, given.envelope(), usual.envelope());
    text.quoted(SourceOptionsReader.VERSION_FIELD, given.versionField());
    text.choice(SourceOptionsReader.ON_ERROR, given.onError(), usual.onError());
    text.choice(
        SourceOptionsReader.ON_UNKNOWN_FIELD, given.onUnknownField(), usual.onUnknownField());
    text.choice(SourceOptionsReader.WRITE_MODE, given.writeMode(), usual.writeMode());
    text.choice(SourceOptionsReader.START_FROM, given.startFrom(), usual.startFrom());
    text.quoted(SourceOptionsReader.TIMESTAMP_FIELD, given.timestampField());
    text.quoted(
        SourceOptionsReader.EPOCH_UNIT,
        EpochUnitsText.of(given.epochUnits(), table, given.timestampField()));
    text.choice(PoolChoice.OPTION, PoolChoice.of(given.ownPool()), PoolChoice.SHARED);
    return text.options;
  }

  static List<String> of(Table table, Index index) {
    OptionText text = new OptionText();
    text.choice(IndexClauses.INDEX_STATE, index.goal(), Index.State.ACTIVE);
    text.choice(PoolChoice.OPTION, PoolChoice.of(index.ownPool()), PoolChoice.SHARED);
    if (index.layout() instanceof IndexLayout.Search search && !search.synonyms().isEmpty()) {
      text.quoted(SearchLayouts.SYNONYMS, search.synonyms());
    }
    TimePartitioning time = index.layout().time();
    if (time != null) {
      text.duration(TimePartitioningReader.START, time.startMillis());
      text.duration(TimePartitioningReader.INTERVAL, time.intervalMillis());
      text.duration(TimePartitioningReader.TTL, time.ttlMillis());
      if (time.overlapMillis() != Durations.DAY_MILLIS) {
        text.duration(TimePartitioningReader.MAX_OVERLAP, time.overlapMillis());
      }
      if (table.typeOf(time.field()).equals(Type.BIGINT)) {
        text.quoted(
            TimePartitioningReader.FIELD_TIMEUNIT,
            TimePartitioningReader.UNITS.inverse().get(time.unit()));
      }
    }
    return text.options;
  }

  private void plain(String name, @Nullable Object value) {
    if (value != null) {
      options.add(name + " = " + value);
    }
  }

  private void quoted(String name, @Nullable String value) {
    plain(name, value == null ? null : ValueText.quoted(value));
  }

  private void duration(String name, @Nullable Long millis) {
    quoted(name, millis == null ? null : Durations.format(millis));
  }

  private <E extends Enum<E>> void choice(String name, E value, E usual) {
    plain(name, value.equals(usual) ? null : Options.spelling(value));
  }
}
